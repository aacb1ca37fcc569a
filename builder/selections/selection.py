"""One thing chosen, with its numbers already worked out, and all that was chosen within it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from builder.model.stats import Profile
from builder.model.unit import Rule
from builder.model.values import Number, exact

Costs = dict[str, Number]
JOINS_TAG = "Joins"  # a roster's tag, whose id is that of a leader and that of its unit


@dataclass(frozen=True, slots=True, eq=False)
class Selection:
    """A unit, a model or an upgrade. The whole army and each of its forces have this shape too."""

    name: str
    title: str  # as it is printed, with any name that the player gave it
    line: int = 1
    kind: str = ""
    count: int = 1
    costs: Mapping[str, Number] = field(default_factory=dict)  # for its count, without its parts
    profiles: tuple[Profile, ...] = ()
    rules: tuple[Rule, ...] = ()
    role: str = ""
    categories: tuple[str, ...] = ()
    notes: str = ""
    catalogue: str = ""  # of a force
    selections: tuple["Selection", ...] = ()
    forces: tuple["Selection", ...] = ()  # of the army, or nested in a force
    # What a roster saves of the choice itself, by which it is found again in the game's data.
    id: str = ""
    ref: str = ""
    group_ref: str = ""
    catalogue_id: str = ""
    custom_name: str = ""
    joins: str = ""  # the id of the selection that it leads

    @property
    def is_body(self) -> bool:
        return self.kind in ("unit", "model", "mount", "crew")

    @property
    def total(self) -> Costs:
        return added(part.costs for part in self.walk())

    def walk(self) -> Iterator["Selection"]:
        yield self
        for selection in self.selections:
            yield from selection.walk()

    def all_forces(self) -> Iterator["Selection"]:
        for force in self.forces:
            yield force
            yield from force.all_forces()


def added(amounts: Iterable[Mapping[str, Number]]) -> Costs:
    total: Costs = defaultdict(int)
    for each in amounts:
        for name, amount in each.items():
            total[name] = exact(total[name] + amount)
    return dict(total)
