"""Hands a unit's choices out among its models."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from builder.model.formula import Formula
from builder.model.words import series
from builder.rules.native.catalog.definitions import MODEL, MOUNT, IncludedDef, ProfileDef, TypeDef
from builder.rules.native.engine.choices import without
from builder.rules.native.engine.draft import Draft, Pick, Resolution


@dataclass(slots=True, eq=False)
class Rank:
    """So many of a unit's models, who are equipped alike."""

    name: str
    shared: list[Pick]  # what it has kept of the unit's choices
    own: list[Pick] = field(default_factory=list)
    included: IncludedDef | None = None
    count: int = 1

    @property
    def picks(self) -> list[Pick]:
        return [*self.shared, *self.own]

    def has(self, marks: Sequence[str]) -> bool:
        return any(not pick.marks.isdisjoint(marks) for pick in self.picks)

    def give_up(self, marks: Sequence[str]) -> None:
        self.shared = [pick for pick in self.shared if pick.marks.isdisjoint(marks)]
        self.own = [pick for pick in self.own if pick.marks.isdisjoint(marks)]

    def take(self, pick: Pick) -> None:
        self.give_up(pick.choice.replaces)
        self.own.append(pick)


@dataclass(frozen=True, slots=True)
class Squad:
    ranks: list[Rank]  # named models first, then those with nothing of their own
    size: int
    lost: Counter[int]  # how many models gave up each pick, by its id()

    def carriers(self, pick: Pick) -> int:
        return (1 if pick.one_model else self.size) - self.lost[id(pick)]

    def still_has(self, pick: Pick) -> bool:
        """False once every model has given it up."""
        return bool(self.carriers(pick)) or not self.lost[id(pick)]


def squad_of(resolution: Resolution, draft: Draft, size: int) -> Squad:
    type_ = draft.type
    own = [pick for pick in draft.picks if pick.one_model or _brings_a_model(type_, pick)]
    shared = [pick for pick in draft.picks if not (pick.one_model or _brings_a_model(type_, pick))]
    if not (own or type_.includes):
        return Squad([Rank(type_.model, shared, count=size)], size, Counter())
    resolution.spend(len(draft.picks) * min(len(own), size), draft.entry.place)
    men: list[Rank] = []
    for included in list(type_.includes.values())[: max(size, 1)]:
        men.append(Rank(included.name, shared, included=included))
        men[-1].give_up(included.replaces)
    for pick in sorted(own, key=lambda pick: _turn(pick, own)):
        man = _bearer_of(pick, men)
        if man is None and len(men) < max(size, 1):
            men.append(man := Rank(pick.bearer, shared))
        man = man or _with_room_for(resolution, draft, pick, men)
        man.take(pick)
    lost = Counter(map(id, [*shared * len(men), *own]))
    lost.subtract(id(pick) for man in men for pick in man.picks)
    rest = [Rank(type_.model, shared, count=size - len(men))] if size > len(men) else []
    named, others = [man for man in men if man.name], [man for man in men if not man.name]
    squad = Squad([*named, *rest, *_gathered(others, type_)], size, lost)
    _check_needs(resolution, draft, squad, shared)
    return squad


def _check_needs(resolution: Resolution, draft: Draft, squad: Squad, shared: list[Pick]) -> None:
    """A choice needs its bearer, or for a whole unit anyone, to have kept what it requires."""
    for pick in (pick for pick in draft.picks if pick.choice.requires and squad.still_has(pick)):
        bearers = [rank for rank in squad.ranks if any(each is pick for each in rank.picks)]
        needs = (
            m for m in pick.choice.requires if m not in (*pick.choice.replaces, *draft.type.marks)
        )
        issued = (mark for mark in needs if any(mark in each.marks for each in shared))
        if gone := [mark for mark in issued if bearers and not any(b.has([mark]) for b in bearers)]:
            what = series(resolution.names(gone))
            message = f"{pick.choice.name} needs {what}, which its bearer in {draft.title} gave up."
            place, fix = draft.place_of(pick), without(draft, pick)
            resolution.report("needs-choice", draft, place, message, "Remove one of the two.", fix)


def own_profile(pick: Pick) -> ProfileDef | None:
    """The stat line of the model that a choice makes or brings, unless that is a mount."""
    lines = (line for line in pick.choice.profiles.values() if line.kind == MODEL)
    return next((line for line in lines if MOUNT not in (*pick.marks, *line.tags)), None)


def _brings_a_model(type_: TypeDef, pick: Pick) -> bool:
    """Such as a weapon team, for which the unit's `models` makes room."""
    if not (isinstance(type_.models, Formula) and own_profile(pick)) or pick.choice.cost_per_model:
        return False
    return not type_.models.adds_for.isdisjoint(pick.marks)


def _goes_with(pick: Pick) -> list[str]:
    """The marks of whatever a choice needs, changes or takes the place of."""
    aims = (modifier.to for modifier in pick.choice.modifiers if modifier.to)
    return [*pick.choice.requires, *pick.choice.replaces, *aims]


def _turn(pick: Pick, own: Sequence[Pick]) -> tuple[bool, bool, bool]:
    """Named models first. Then what stands by itself, before what must find its bearer."""
    wanted = _goes_with(pick)
    follows = any(o.choice is not pick.choice and not o.marks.isdisjoint(wanted) for o in own)
    return not pick.bearer, follows, pick.granted_by is not None


def _bearer_of(pick: Pick, men: Sequence[Rank]) -> Rank | None:
    if pick.bearer:
        return next((man for man in men if man.name == pick.bearer), None)
    wanted = _goes_with(pick)
    for man in (man for man in men if all(each.choice is not pick.choice for each in man.own)):
        others = (each for each in man.own if not each.marks.isdisjoint(wanted))
        if any(each.choice is pick.granted_by for each in man.own):
            return man
        if any(each.slot is not pick.slot or not each.choice.is_a_weapon for each in others):
            return man
    return None


def _with_room_for(resolution: Resolution, draft: Draft, pick: Pick, men: Sequence[Rank]) -> Rank:
    """Once every model has something of its own, the rest goes round again."""
    replaces, wanted = pick.choice.replaces, _goes_with(pick)
    in_turn = sorted(men, key=lambda man: (not man.has(wanted), bool(man.name), len(man.own)))
    if able := [man for man in in_turn if not replaces or man.has(replaces)]:
        return able[0]
    if draft.matches(replaces):
        what = series(resolution.names(replaces), "or")
        message = f"{draft.title} has no {what} left for another {pick.choice.name} to replace."
        place, hint = draft.place_of(pick), "Remove it, or take more models."
        resolution.report("too-many-choices", draft, place, message, hint, without(draft, pick))
    return in_turn[0]


def _gathered(men: Sequence[Rank], type_: TypeDef) -> list[Rank]:
    alike: dict[tuple[int, ...], Rank] = {}
    for man in men:
        first = alike.setdefault(tuple(id(pick.choice) for pick in man.picks), man)
        if first is not man:
            first.count += 1
        lines = filter(None, map(own_profile, man.own))
        first.name = next((line.name for line in lines), type_.model)
    return list(alike.values())
