"""All that one faction's lists can draw on: its catalogue, its libraries and the game system."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple
from xml.etree.ElementTree import Element

from builder.model import input_bounds
from builder.model.values import Number
from builder.rules.bsdata.data.elements import flag, listed, local, name_of, number_in
from builder.rules.bsdata.data.entries import (
    FORCE_CONTAINERS,
    KINDS_IN,
    OPTION_CONTAINERS,
    Child,
    Entry,
    Linked,
    Route,
    routes_through,
)
from builder.rules.bsdata.data.files import DataFile, too_big
from builder.rules.bsdata.data.logic_reader import Written
from builder.rules.bsdata.data.vocabulary import ENTRY_TAGS, INFO_TAGS, Unknown, unknown_in_root


class CostType(NamedTuple):
    id: str
    name: str
    hidden: bool
    default_limit: Number
    element: Element


class Source(NamedTuple):
    file: DataFile
    offers_roots: bool  # whether its top entries can be added to the faction's forces


class Book:
    def __init__(
        self, sources: Sequence[Source], missing: Sequence[str], catalogue_names: Mapping[str, str]
    ) -> None:
        """`sources` runs from the faction's own catalogue to the system. `missing` names the
        libraries that are linked to and are not at hand."""
        self.sources, self.missing, self._catalogue_names = sources, missing, catalogue_names
        self.roots_of_files = [source.file.root for source in sources]
        self.root, self.system = self.roots_of_files[0], self.roots_of_files[-1]
        self.id, self.name = self.root.get("id", ""), name_of(self.root)
        self.by_id: dict[str, Element] = {}
        for source in reversed(sources):
            self.by_id |= source.file.by_id
        self.link_loops: dict[Element, None] = {}
        self._entries: dict[Element, Entry | None] = {}
        self._info: dict[Element, Linked | None] = {}
        self._written: dict[Element, Written] = {}
        self._charged = 0

    def charge(self, values: int) -> None:
        """A thousand links to a thousand rules are a small file, and a million rules to hold."""
        self._charged += values
        if self._charged > input_bounds.DATA_VALUES:
            raise self.past(f"{input_bounds.DATA_VALUES:,} values, with its links followed")

    def past(self, what: str) -> Exception:
        return too_big(self.sources[0].file.name, what)

    def written(self, element: Element) -> Written:
        if element not in self._written:
            self._written[element] = Written(element, self.by_id)
        return self._written[element]

    @property
    def is_from_new_recruit(self) -> bool:
        """Its editor gives a game system a type, and BattleScribe's does not."""
        return "type" in self.system.attrib

    def followed(self, element: Element) -> tuple[Element, ...]:
        """From a link to what it stands for. Empty for one that dangles or goes round."""
        chain = [element]
        while target_id := chain[-1].get("targetId"):
            target = self.by_id.get(target_id)
            if target is None:
                return ()
            if target in chain or len(chain) > input_bounds.OPTION_DEPTH:
                self.link_loops[element] = None
                return ()
            chain.append(target)
        return tuple(chain)

    def entry(self, element: Element) -> Entry | None:
        if element not in self._entries:
            chain = self.followed(element)
            is_entry = chain and local(chain[-1].tag) in ENTRY_TAGS
            self._entries[element] = Entry(self, chain) if is_entry else None
        return self._entries[element]

    def entries(self, elements: Sequence[Element], kinds: Sequence[str]) -> list[Entry]:
        """A link to the wrong kind of thing is as good as a dangling one."""
        if len(elements) > input_bounds.OPTIONS:
            raise self.past(f"{input_bounds.OPTIONS:,} options in one place")
        return [entry for entry in map(self.entry, elements) if entry and entry.kind in kinds]

    def adopted(self, entry: Entry) -> Entry:
        """An entry that another faction's book has read, which this one may not even have."""
        own = self._entries.get(entry.chain[0]) or Entry(self, entry.chain)
        self._entries[entry.chain[0]] = own
        return own

    def linked(self, cost_type: CostType) -> Linked:
        """For its modifiers."""
        own = self._info.get(cost_type.element) or Linked(self, (cost_type.element,))
        self._info[cost_type.element] = own
        return own

    def info(self, element: Element) -> Linked | None:
        if element not in self._info:
            chain = self.followed(element)
            is_info = chain and local(chain[-1].tag) in INFO_TAGS
            self._info[element] = Linked(self, chain) if is_info else None
        return self._info[element]

    def category(self, id_: str) -> Entry | None:
        element = self.by_id.get(id_)
        is_category = element is not None and local(element.tag) == "categoryEntry"
        return self.entry(element) if element is not None and is_category else None

    def name_of(self, id_: str) -> str:
        """Empty for an id that the data does not have."""
        element = self.by_id.get(id_)
        chain = () if element is None else self.followed(element) or (element,)
        return name_of(chain[-1]) if chain else self._catalogue_names.get(id_, "")

    @cached_property
    def roots(self) -> list[Child]:
        """The units and army-wide choices that can be added to a force."""
        return list(self._offered(OPTION_CONTAINERS))

    @cached_property
    def root_routes(self) -> list[Route]:
        return routes_through(self.roots)

    @cached_property
    def forces(self) -> list[Child]:
        """The faction's own before the system's, and by their sortIndex."""
        from_system = set(listed(self.system, *FORCE_CONTAINERS))
        return sorted(
            self._offered(FORCE_CONTAINERS),
            key=lambda child: (child.entry.chain[0] in from_system, child.entry.sort_index),
        )

    @cached_property
    def army_rules(self) -> list[Linked]:
        """The rules and profiles that stand at the top of its files."""
        roots = (source.file.root for source in self.sources if source.offers_roots)
        found = (self.info(each) for root in roots for each in listed(root, "rules", "infoLinks"))
        return [each for each in found if each]

    @cached_property
    def ruled_categories(self) -> list[Entry]:
        """Those with limits or messages, which hold whether or not a force links to them."""
        every = (each for root in self.roots_of_files for each in listed(root, "categoryEntries"))
        ruled = (
            each for each in every if listed(each, "constraints", "modifiers", "modifierGroups")
        )
        return list(filter(None, map(self.entry, ruled)))

    @cached_property
    def cost_types(self) -> dict[str, CostType]:
        return cost_types_in(self.roots_of_files[::-1])

    @cached_property
    def unknown(self) -> list[Unknown]:
        return [each for root in self.roots_of_files for each in unknown_in_root(root)]

    def _offered(self, containers: tuple[str, ...]) -> Iterator[Child]:
        for (_, offers_roots), root in zip(self.sources, self.roots_of_files, strict=True):
            is_imported = root is not self.root and root is not self.system
            elements = listed(root, *containers) if offers_roots else []
            for entry in self.entries(elements, KINDS_IN[containers]):
                if not is_imported or flag(entry.chain[0], "import", default=True):
                    yield Child(entry)


def cost_types_in(roots: Sequence[Element]) -> dict[str, CostType]:
    types: dict[str, CostType] = {}
    for element in (each for root in roots for each in listed(root, "costTypes")):
        id_, limit = element.get("id", ""), number_in(element.get("defaultCostLimit", ""))
        name, hidden = name_of(element) or id_, flag(element, "hidden")
        types.setdefault(id_, CostType(id_, name, hidden, -1 if limit is None else limit, element))
    return types
