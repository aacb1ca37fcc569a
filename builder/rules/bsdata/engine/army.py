"""An army as a tree: forces, the selections in them, and the options that were not taken."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from builder.model import input_bounds
from builder.model.findings import Place, unreadable
from builder.model.values import Number, exact
from builder.rules.bsdata.data.entries import (
    CATEGORY,
    FORCE,
    GROUP,
    Child,
    Entry,
    Linked,
    Route,
    too_deep,
    too_many_options,
)
from builder.rules.bsdata.data.logic import ANY, Modifier

Effect = tuple["Pick", Modifier]
"""A modifier, and the selection whose conditions it asks about."""


@dataclass(frozen=True, slots=True)
class Label:
    """What the player said of a selection or a force, besides choosing it."""

    place: Place
    name: str = ""
    notes: str = ""
    id: str = ""
    image: str = ""


class Pick:
    """A force, a group, a category or an entry, at one place in the army.

    An entry that is only on offer is a Pick too, with an amount of 0: its limits and whether it is
    hidden depend on where it stands.
    """

    __slots__ = (
        *("amount", "army", "categories", "category_effects", "child", "depth", "entry", "force"),
        *("forces", "is_category", "is_force", "is_group"),
        *("ids", "index", "joins", "label", "made_up", "members", "number", "offers", "owner"),
        *("parent", "path", "primary", "relayed"),
    )

    def __init__(self, army: "Army", child: Child, parent: "Pick | None") -> None:
        entry = child.entry
        self.army, self.child, self.entry, self.parent = army, child, entry, parent
        self.is_force, self.is_group = entry.kind == FORCE, entry.kind == GROUP
        self.is_category = entry.kind == CATEGORY
        self.depth: int = parent.depth + 1 if parent else 0
        army.admit(self)
        in_group = parent is not None and parent.entry.kind == GROUP
        self.owner: Pick | None = parent.owner if parent and in_group else parent  # never a group
        self.force: Pick = parent.force if parent and entry.kind != FORCE else self
        starts_afresh = parent is None or (parent.is_force and entry.kind != FORCE)
        outer = () if parent is None or starts_afresh else parent.path
        self.path: tuple[str, ...] = (*outer, *child.via)  # the links around it
        self.ids: frozenset[str] = frozenset((*entry.ids, *entry.kinds, ANY))
        if parent and in_group:
            self.ids |= parent.ids - {GROUP}
        self.amount: Number = 0  # for one of its owner
        self.number: Number = 0  # in all
        self.members: list[Pick] = []  # the selections taken in it, through any groups
        self.forces: list[Pick] = []
        self.offers: dict[Entry, Pick] = {}
        self.index: dict[str, dict[Pick, None]] = {}  # a force's selections, at any depth, by id
        self.relayed: dict[tuple[str, bool], list[Effect]] = {}
        self.categories: dict[str, None] | None = None  # None until they are worked out
        self.primary = ""
        self.category_effects: dict[Effect, None] = {}
        self.label: Label | None = None
        self.made_up = False  # by the data's defaults
        self.joins: Pick | None = None

    @property
    def is_top(self) -> bool:
        return self.owner is self.force and not self.is_force

    @property
    def is_repeated(self) -> bool:
        """Two of a unit are two selections, where two of a model are one with an amount."""
        return self.is_top and (self.entry.kind != "upgrade" or bool(self.entry.options))

    @property
    def ref(self) -> str:
        """Its path of ids, as a roster's entryId has it."""
        return "::".join((*self.path, *self.entry.ids))

    @property
    def route(self) -> Route:
        """From its owner to it."""
        return tuple(each.child for each in (*reversed(list(self.groups())), self))

    @property
    def top(self) -> "Pick":
        """The unit that it is part of, or its force if it is part of none."""
        return next((each for each in self.lineage() if each.is_top), self.force)

    @property
    def place(self) -> Place:
        labels = (each.label for each in self.lineage())
        return next((label.place for label in labels if label), self.army.place)

    def is_of(self, offer: "Pick") -> bool:
        return self.entry is offer.entry and self.parent is offer.parent

    def stacks(self) -> list["Pick"]:
        """All that its owner has taken of the same offer, itself included if it is taken."""
        return [each for each in (self.owner.members if self.owner else ()) if each.is_of(self)]

    def lineage(self) -> Iterator["Pick"]:
        """Itself and all that is around it, from the inside out."""
        each: Pick | None = self
        while each:
            yield each
            each = each.parent

    def groups(self) -> Iterator["Pick"]:
        """Those between it and its owner."""
        each = self.parent
        while each and each.is_group:
            yield each
            each = each.parent

    def inside(self) -> Iterator["Pick"]:
        for member in self.members:
            yield member
            yield from member.inside()

    def forces_inside(self) -> Iterator["Pick"]:
        for force in self.forces:
            yield force
            yield from force.forces_inside()

    def offer(self, child: Child) -> "Pick":
        """One of its groups or categories, or an option as it stands before it is taken."""
        if child.entry not in self.offers:
            self.offers[child.entry] = Pick(self.army, child, self)
        return self.offers[child.entry]

    def offer_at(self, route: Route) -> "Pick":
        pick = self
        for child in route:
            pick = pick.offer(child)
        return pick

    def member_at(self, route: Route) -> "Pick":
        """What was taken there or, if nothing was, what is on offer."""
        offer = self.offer_at(route)
        return next((member for member in self.members if member.is_of(offer)), offer)

    def set_amount(self, amount: Number) -> None:
        self.amount = exact(amount)
        for pick in (self, *self.inside()):
            pick.number = exact(pick.amount * (pick.owner.number if pick.owner else 1))
        self.army.changed()


class Army:
    def __init__(self, place: Place, limits: Mapping[str, Number]) -> None:
        """`limits` is by cost type."""
        self.place, self.limits = place, limits
        self.forces: list[Pick] = []
        self.offers: dict[Entry, Pick] = {}
        self.relayed: dict[tuple[str, bool], list[Effect]] = {}  # to the whole army
        self.relayed_fields: set[tuple[str, bool]] = set()  # from anywhere, to anywhere
        self.force_ids: set[str] = set()
        self.known: dict[Hashable, Any] = {}  # what has been worked out since the last change
        self.pricing: list[tuple[Pick, str]] = []  # the costs that are being worked out
        self.touched: dict[Linked, None] = {}  # all that the list's answers rest on
        self.loops: dict[Linked, None] = {}  # what holds itself, or never settles
        self.cost_loops: dict[Pick, None] = {}
        self.lacks_limit = False  # a rule asked for a limit, and the list has none
        self.changes = self._picks = self._steps = 0

    def all_forces(self) -> Iterator[Pick]:
        for force in self.forces:
            yield force
            yield from force.forces_inside()

    def everything(self) -> Iterator[Pick]:
        """Each force, followed by all that is taken in it."""
        for force in self.all_forces():
            yield force
            yield from force.inside()

    def offer(self, child: Child) -> Pick:
        """A force as it stands before it is added."""
        if child.entry not in self.offers:
            self.offers[child.entry] = Pick(self, child, None)
        return self.offers[child.entry]

    def changed(self) -> None:
        self.known = {}
        self.changes += 1

    def set_limits(self, limits: Mapping[str, Number]) -> None:
        self.limits, self.lacks_limit = limits, False
        self.changed()

    def start_afresh(self) -> None:
        """The bounds are on one piece of work, and trying many units in turn is many."""
        self._picks = self._steps = 0

    def admit(self, pick: Pick) -> None:
        self._picks += 1
        if self._picks > input_bounds.OPTIONS:
            raise too_many_options(pick.entry)
        if pick.depth > input_bounds.OPTION_DEPTH:
            raise too_deep(pick.entry)

    def step(self, steps: int = 1) -> None:
        self._steps += steps
        if self._steps > input_bounds.DATA_STEPS:
            message = (
                f"Working out this list takes over {input_bounds.DATA_STEPS:,} steps, "
                "which is Muster's limit."
            )
            hint = "Split the list. If it is of an ordinary size, tell the data's authors."
            raise unreadable(self.place, message, hint)
