"""The format's rules as plain values: what they count, when they hold and what they change."""

from dataclasses import dataclass

from builder.model.values import Number

ANY = "any"


@dataclass(frozen=True, slots=True)
class Query:
    field: str  # selections, forces, associations, a cost type, or a cost type's limit
    scope: str
    child: str  # an entry, group, category or force, a kind of entry, or any
    deep: bool  # with the selections inside selections
    child_forces: bool
    percent: bool


@dataclass(frozen=True, slots=True, eq=False)
class Condition:
    kind: str
    value: Number
    query: Query
    # For a local group: what each counted selection must pass.
    each: "ConditionGroup | None" = None
    asks_source: bool = False  # in an association: of the one that joins, and not the one joined


@dataclass(frozen=True, slots=True, eq=False)
class ConditionGroup:
    kind: str
    members: tuple["Condition | ConditionGroup", ...]
    least: Number = 1  # of a `count` group's members that must pass
    most: Number | None = None


Test = Condition | ConditionGroup


@dataclass(frozen=True, slots=True, eq=False)
class Repeat:
    """So many `times` for every `value` that its condition counts."""

    counted: Condition
    times: Number
    round_up: bool = False


@dataclass(frozen=True, slots=True)
class Reach:
    """Up to `scope`, and from there down to whatever a modifier changes."""

    scope: str
    itself: bool = True
    entries: bool = False
    forces: bool = False
    recursive: bool = False
    only: str = ""  # an id that they must have
    profiles: str | None = None  # the type of their profiles to change, or empty for every type


@dataclass(frozen=True, slots=True, eq=False)
class Modifier:
    kind: str
    field: str
    value: str
    tests: tuple[Test, ...]  # with those of the groups around it
    repeats: tuple[tuple[Repeat, ...], ...]  # those of one level add, and the levels multiply
    reach: Reach | None
    join: str
    old_text: str
    position: int
    skip_if_present: bool
    home: int  # tells the modifiers that are written on one element from any others


@dataclass(frozen=True, slots=True, eq=False)
class Constraint:
    id: str
    kind: str  # min or max
    value: Number
    query: Query
    shared: bool  # whether it counts what other links to the same entry gave
    negative: bool  # whether -1 is a number, and not "no limit"
    automatic: bool  # whether the builder is to meet it unasked
    message: str


@dataclass(frozen=True, slots=True, eq=False)
class Association:
    """The selections that one may be tied to, such as the units that a leader can join."""

    id: str
    name: str
    least: Number
    partners: Condition
