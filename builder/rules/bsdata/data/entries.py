"""What can be taken: an entry, a group, a force or a category, with its links followed."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar
from xml.etree.ElementTree import Element

from builder.model import input_bounds
from builder.model.memo import Memo
from builder.model.values import Number
from builder.model.words import digest, fold, shorten
from builder.rules.bsdata.data.elements import first, flag, listed, local, name_of, number_in
from builder.rules.bsdata.data.logic import Association, Constraint, Modifier
from builder.rules.bsdata.data.logic_reader import Read, Written
from builder.rules.bsdata.data.vocabulary import ENTRY_KINDS, KINDS_IN_SCOPE, Unknown, unknown_parts

if TYPE_CHECKING:
    from builder.rules.bsdata.data.book import Book

GROUP, FORCE, CATEGORY = "group", "force", "category"
OPTION_CONTAINERS = ("selectionEntries", "entryLinks", "selectionEntryGroups")
FORCE_CONTAINERS = ("forceEntries", "forceEntryLinks")
KINDS_IN = {OPTION_CONTAINERS: (GROUP, *ENTRY_KINDS), FORCE_CONTAINERS: (FORCE,)}
_INFO_CONTAINERS = ("profiles", "rules", "infoGroups", "infoLinks")
_KIND_OF_TAG = {"selectionEntryGroup": GROUP, "forceEntry": FORCE, "categoryEntry": CATEGORY}
_ROSTER_KINDS = {"unit": "unit", "unit-group": "unit"} | dict.fromkeys(
    ("model", "mount", "crew"), "model"
)
_Item = TypeVar("_Item")
_HEFT = 10  # of one Linked in memory, beside that of a value in a file
_NAMES_KEPT = 500
_UNSORTED = 10_000  # where an entry with no sortIndex goes


class Child(NamedTuple):
    entry: "Entry"
    via: tuple[str, ...] = ()  # the links of its holder that it was reached through

    def under(self, book: "Book") -> "Child":
        """The same force, with another faction's units on offer in it."""
        return Child(book.adopted(self.entry), self.via)


Route = tuple[Child, ...]
"""Groups from the outermost in, and last the option."""


class Linked:
    """An element together with any links that led to it. Each part is read when first asked for."""

    def __init__(self, book: "Book", chain: tuple[Element, ...]) -> None:
        """`chain` runs from the outermost link to the element itself."""
        self.book, self.chain, self.target = book, chain, chain[-1]
        self.ids = tuple(element.get("id", "") for element in chain)
        self.id, self.target_id = self.ids[0], self.ids[-1]
        self.name = name_of(self.target) or name_of(chain[0])
        self.as_printed: Any = None  # a profile or a rule with no modifier, kept by the engine
        book.charge(_HEFT + sum(len(container) for element in chain for container in element))

    @cached_property
    def hidden(self) -> bool:
        return any(flag(element, "hidden") for element in self.chain)

    @cached_property
    def _all_modifiers(self) -> list[Modifier]:
        return self._joined(each.modifiers.rules for each in self._written)

    @cached_property
    def _written(self) -> list[Written]:
        return list(map(self.book.written, self.chain[::-1]))

    def _joined(self, lists: Iterable[list[_Item]]) -> list[_Item]:
        items = [each for one in lists for each in one]
        self.book.charge(len(items))
        return items

    @cached_property
    def modifiers(self) -> dict[str, list[Modifier]]:
        """Those that change only this, by the field that they change."""
        by_field: dict[str, list[Modifier]] = {}
        for modifier in self._all_modifiers:
            if modifier.reach is None:
                by_field.setdefault(modifier.field, []).append(modifier)
        return by_field

    @cached_property
    def far_reaching(self) -> list[Modifier]:
        return [modifier for modifier in self._all_modifiers if modifier.reach]

    @cached_property
    def info(self) -> list["Linked"]:
        """Its profiles, rules and groups of them."""
        found = map(self.book.info, self.listed(*_INFO_CONTAINERS))
        return [each for each in found if each]

    @cached_property
    def unknown(self) -> list[Unknown]:
        parts = [each for element in self.chain for each in unknown_parts(element)]
        return self._joined([parts, *self._unknown_in_rules()])

    @property
    def has_looping_link(self) -> bool:
        links = self.listed(*OPTION_CONTAINERS, *_INFO_CONTAINERS, "categoryLinks")
        return any(link in self.book.link_loops for link in links)

    @cached_property
    def fields(self) -> frozenset[str]:
        """All of a profile's that a modifier could change."""
        stats = listed(self.target, "characteristics")
        ids = (first(each, "typeId", "characteristicTypeId") for each in stats)
        return frozenset(("name", "annotation", "hidden", *ids))

    def _unknown_in_rules(self) -> Iterator[list[Unknown]]:
        yield from (each.modifiers.unknown for each in self._written)

    def get(self, key: str) -> str:
        """A link's own value wins."""
        return next((value for element in self.chain if (value := element.get(key))), "")

    def listed(self, *containers: str) -> list[Element]:
        return [each for element in self.chain[::-1] for each in listed(element, *containers)]


class Entry(Linked):
    def __init__(self, book: "Book", chain: tuple[Element, ...]) -> None:
        super().__init__(book, chain)
        written = self.target.get("type", "")
        kind = written if written in ENTRY_KINDS else "upgrade"
        self.kind = _KIND_OF_TAG.get(local(self.target.tag), kind)
        # Worked out by the engine, once.
        self.demanding: bool | None = None
        self.army_wide: bool | None = None
        self.demanding_options: list[Child] | None = None

    @property
    def roster_kind(self) -> str:
        """A roster knows only units, models and upgrades."""
        return _ROSTER_KINDS.get(self.kind, "upgrade")

    @cached_property
    def sort_index(self) -> Number:
        index = number_in(self.get("sortIndex"))
        return _UNSORTED if index is None else index

    @cached_property
    def kinds(self) -> frozenset[str]:
        """Each word that a rule may count it by. A model can be a mount as well."""
        wider = (word for word, kinds in KINDS_IN_SCOPE.items() if self.kind in kinds)
        return frozenset(filter(None, (self.kind, self.get("subType"), *wider)))

    @cached_property
    def costs(self) -> dict[str, Number]:
        """By cost type. A link's price replaces that of what it links to."""
        costs: dict[str, Number] = {}
        for cost in self.listed("costs"):
            id_, amount = first(cost, "typeId", "costTypeId"), number_in(cost.get("value", ""))
            costs[id_] = amount or 0
        return costs

    @cached_property
    def constraints(self) -> list[Constraint]:
        return self._joined(each.constraints.rules for each in self._written)

    @property
    def constraints_of_links(self) -> list[Constraint]:
        ids = {each.get("id") for link in self.chain[:-1] for each in listed(link, "constraints")}
        return [constraint for constraint in self.constraints if constraint.id in ids]

    @property
    def has_unread_constraint(self) -> bool:
        return any(each.constraints.unknown for each in self._written)

    def may_change(self, fields: tuple[str, ...]) -> bool:
        return bool(self.values_for(fields))

    def values_for(self, fields: tuple[str, ...]) -> list[str]:
        """Those of its modifiers for any of these fields, found without reading any condition."""
        return [m.get("value", "") for m in self._written_modifiers if m.get("field") in fields]

    @cached_property
    def _written_modifiers(self) -> list[Element]:
        return self._joined(each.modifier_elements for each in self._written)

    @cached_property
    def routes(self) -> "list[Route]":
        """To each of its options, through any groups."""
        return self.book.root_routes if self.kind == FORCE else routes_through(self.options)

    @cached_property
    def routes_by_id(self) -> "dict[str, list[Route]]":
        by_id: dict[str, list[Route]] = {}
        for route in self.routes:
            for id_ in route[-1].entry.ids:
                by_id.setdefault(id_, []).append(route)
        return by_id

    @cached_property
    def routes_by_key(self) -> "dict[str, Route]":
        return {key_of(route): route for route in reversed(self.routes)}

    @cached_property
    def routes_by_name(self) -> "dict[str, list[Route]]":
        """By their own names, folded."""
        by_name: dict[str, list[Route]] = {}
        for route in self.routes:
            by_name.setdefault(fold(route[-1].entry.name), []).append(route)
        return by_name

    @cached_property
    def starts_taken(self) -> bool:
        """Editors also write a starting amount of 0, which is none."""
        return any(map(number_in, self.get("defaultAmount").split(",")))

    @cached_property
    def has_starting_amounts(self) -> bool:
        options = (route[-1].entry for route in self.routes)
        return any(e.starts_taken or e.may_change(("defaultAmount",)) for e in options)

    @cached_property
    def routes_by_keyword(self) -> "dict[str, list[Route]]":
        """By each keyword that they or their groups have, or that their own modifiers can give."""
        by_keyword: dict[str, list[Route]] = {}
        for route in self.routes:
            linked = (id_ for child in route for id_ in child.entry.categories)
            for id_ in dict.fromkeys((*linked, *route[-1].entry.values_for(("category",)))):
                by_keyword.setdefault(id_, []).append(route)
        return by_keyword

    @cached_property
    def renamed_routes(self) -> "list[Route]":
        return [route for route in self.routes if route[-1].entry.name_stems]

    @cached_property
    def name_stems(self) -> tuple[str, ...]:
        """Folded. Any other name that its modifiers give it has one of these in it."""
        if not self.may_change(("name", "annotation")):
            return ()
        return tuple(map(fold, (self.name, *self.values_for(("name",)))))

    def may_be_called(self, name: str) -> bool:
        """By one of its modifiers."""
        return any(stem in fold(name) for stem in self.name_stems)

    def routes_renamed_like(self, name: str) -> "list[Route]":
        if (found := self._renamed_like.get(name)) is None:
            found = [route for route in self.renamed_routes if route[-1].entry.may_be_called(name)]
            self._renamed_like.keep(name, found)
        return found

    @cached_property
    def _renamed_like(self) -> "Memo[list[Route]]":
        return Memo(_NAMES_KEPT)

    @cached_property
    def spellings(self) -> frozenset[str]:
        """Folded: what a list can call a force, whatever else it holds."""
        return frozenset((*map(fold, (self.name, self.id, "::".join(self.ids))), *self.name_stems))

    @cached_property
    def associations(self) -> list[Association]:
        return self._joined(each.rules for each in self._associations())

    def _associations(self) -> Iterator[Read[Association]]:
        chains = map(self.book.followed, self.listed("associations", "associationLinks"))
        return (self.book.written(chain[-1]).as_association for chain in chains if chain)

    @cached_property
    def category_links(self) -> list[Element]:
        return self.listed("categoryLinks")

    @cached_property
    def primary(self) -> str:
        """The id of its role. A link's wins, and of several on one element the first."""
        links = (link for element in self.chain for link in listed(element, "categoryLinks"))
        return next((link.get("targetId", "") for link in links if flag(link, "primary")), "")

    @cached_property
    def categories(self) -> dict[str, "Entry"]:
        """Those that it links to, each with what the link adds."""
        found = self.book.entries(self.category_links, (CATEGORY,))
        return {category.target_id: category for category in found}

    @cached_property
    def options(self) -> list[Child]:
        """Its own entries and groups. Those of a force are its faction's."""
        return self.book.roots if self.kind == FORCE else list(self._children(OPTION_CONTAINERS))

    @cached_property
    def forces(self) -> list[Child]:
        return list(self._children(FORCE_CONTAINERS))

    def _children(self, containers: tuple[str, ...]) -> Iterator[Child]:
        for depth in reversed(range(len(self.chain))):
            found = self.book.entries(listed(self.chain[depth], *containers), KINDS_IN[containers])
            yield from (Child(entry, self.ids[:depth]) for entry in found)

    def _unknown_in_rules(self) -> Iterator[list[Unknown]]:
        yield from super()._unknown_in_rules()
        yield from (each.constraints.unknown for each in self._written)
        yield from (each.unknown for each in self._associations())
        written = self.target.get("type") or "upgrade"
        if local(self.target.tag) == "selectionEntry" and written not in ENTRY_KINDS:
            yield [Unknown("entry type", written, self.target)]
        if self.kind == CATEGORY and self.far_reaching:
            yield [Unknown("category's attribute", "affects", self.chain[0])]
        costs = ((cost.get("value") or "0", cost) for cost in self.listed("costs"))
        yield [Unknown("number", text, cost) for text, cost in costs if number_in(text) is None]


def key_of(route: Route) -> str:
    """A short name for it, in letters that are safe in a page, whatever the data's ids are."""
    return digest(*(child.entry.id for child in route), length=8)


def likeliest(routes: Iterable[Route], ids: set[str]) -> Route | None:
    """Builders differ on which links a path names, so the one with most ids in common wins."""

    def likeness(route: Route) -> tuple[int, int]:
        own = {id_ for child in route for id_ in child.entry.ids}
        return len(own & ids), -len(own - ids)

    return max(routes, key=likeness, default=None)


def routes_through(options: Sequence[Child]) -> list[Route]:
    routes: list[Route] = []
    for steps, route in enumerate(_walk(options, ())):
        if steps > input_bounds.OPTIONS:
            raise too_many_options(route[0].entry)
        if route[-1].entry.kind != GROUP:
            routes.append(route)
    return routes


def _walk(options: Sequence[Child], groups: Route) -> Iterator[Route]:
    for child in options:
        route = (*groups, child)
        yield route
        # A group that holds a link to itself offers nothing more the second time.
        if child.entry.kind == GROUP and all(
            g.entry.target is not child.entry.target for g in groups
        ):
            if len(route) > input_bounds.OPTION_DEPTH:
                raise too_deep(child.entry)
            yield from _walk(child.entry.options, route)


def too_many_options(entry: Entry) -> Exception:
    return entry.book.past(f"{input_bounds.OPTIONS:,} options in one list")


def too_deep(entry: Entry) -> Exception:
    what = f"{input_bounds.OPTION_DEPTH} options inside one another, at “{shorten(entry.name)}”"
    return entry.book.past(what)
