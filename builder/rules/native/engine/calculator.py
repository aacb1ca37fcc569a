"""Works out stats on demand, so that formulas can read one another in any order."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from builder.model import input_bounds, values
from builder.model.formula import MODELS, Evaluator, Formula
from builder.model.stats import Stat
from builder.model.values import BLANK, Number, Value, magnitude, read_value
from builder.rules.fields import Amount
from builder.rules.native.catalog.definitions import Modifier, StatDef
from builder.rules.native.engine.draft import Draft, Pick, Resolution
from builder.rules.native.engine.sources import Source, aimed, further_lines, sources_of
from builder.rules.native.engine.squads import Rank, Squad, squad_of
from builder.rules.native.engine.sums import Change, Worked, work_out

LEADER = "leader"
_CHAIN = 25  # stats that wait on one another; well inside Python's own limit on recursion


@dataclass(slots=True, eq=False)
class Line:
    """One stat line being worked out: a unit's own, or one of its profiles."""

    calculator: "Calculator"
    draft: Draft
    name: str
    starts: Mapping[str, Amount]
    sources: list[Source]
    marks: frozenset[str]
    of_unit: "Line | None" = None
    kind: str = ""
    pick: Pick | None = None  # that brought it
    worked: dict[str, Worked] = field(default_factory=dict)
    finished: dict[str, Stat] = field(default_factory=dict)  # a unit and its models share these
    changes: dict[str, list[tuple[Source, str, Amount]]] = field(init=False)

    def __post_init__(self) -> None:
        self.changes = defaultdict(list)
        if self.of_unit or not self.draft.figures:  # or they were counted with its loadout
            steps = sum(len(s.effects.changes) + 1 for s in self.sources) + len(self.starts)
            self.calculator.resolution.spend(2 * steps, self.draft.entry.place)
        for source in self.sources:
            for operation, stat, amount in source.effects.changes:
                # What changes a whole army gives no unit a stat that it lacks.
                if stat in self.starts or not source.is_army_wide or self._is_set(stat):
                    self.changes[stat].append((source, operation, amount))

    def _is_set(self, stat: str) -> bool:
        return any(stat in each.effects.set for each in self.sources if not each.is_army_wide)

    def stat(self, id_: str) -> Worked:
        if id_ not in self.worked:
            self.worked[id_] = self.calculator.work_out(self, self.calculator.stats[id_])
        return self.worked[id_]

    def read(self, owner: str, stat: str) -> Value:
        calculator = self.calculator
        if owner == "unit":
            return (self.of_unit or self).read("", stat)
        if owner:
            calculator.has_looked_outwards = True
            other = self.draft.parent if owner == "parent" else calculator.leader(self.draft)
            return calculator.line(other).read("", stat) if other else None
        if stat == MODELS and (MODELS not in calculator.stats or not self.starts.get(MODELS)):
            return calculator.models(self.draft)
        if self.of_unit and stat not in self.starts:
            return self.of_unit.read("", stat)
        return self.stat(stat).value

    def ask(self, question: str, *ids: str) -> Value:
        if question == "has":
            is_own = ids[0] in self.marks or ids[0] in self.draft.marks
            return is_own or ids[0] in self.calculator.resolution.army_marks
        if question == "ruling":
            return self.calculator.resolution.switches[ids[0]]
        if question in ("best", "sum"):
            return self.calculator.among_profiles(self.draft, question, ids[0])
        return self.calculator.survey(self.draft, question, ids)


class RankLines(NamedTuple):
    own: Line
    profiles: list[Line]


@dataclass(frozen=True, slots=True)
class _SoMany:
    """A stat line, read as though its unit had only so many models."""

    line: Line
    models: int

    def read(self, owner: str, stat: str) -> Value:
        return self.models if (owner, stat) == ("", MODELS) else self.line.read(owner, stat)

    def ask(self, question: str, *ids: str) -> Value:
        return self.line.ask(question, *ids)


class Calculator:
    def __init__(self, resolution: Resolution) -> None:
        self.resolution = resolution
        self.stats = resolution.catalog.stats
        self._evaluate = Evaluator()
        self._lines: dict[Draft, Line] = {}
        self._squads: dict[Draft, Squad] = {}
        self._ranks: dict[Rank, RankLines] = {}
        self._leaders: dict[Draft, Draft | None] = {}
        self._models: dict[Draft, int] = {}
        self._surveys: dict[tuple[Draft, str, tuple[str, ...]], Value] = {}
        self._sizing: list[Draft] = []
        self._waiting = 0
        self.has_looked_outwards = False  # at any unit's parent or leader

    def line(self, draft: Draft) -> Line:
        if draft not in self._lines:
            self._lines[draft] = self._line(draft, [p for p in draft.picks if not p.one_model])
            self._lines[draft].worked |= draft.figures.worked if draft.figures else {}
        return self._lines[draft]

    def _line(self, draft: Draft, picks: list[Pick], rank: Rank | None = None) -> Line:
        sources = [s for s in sources_of(self.resolution, draft, picks, rank) if not s.aim]
        return Line(self, draft, draft.type.name, draft.type.stats, sources, draft.marks)

    def stat(self, draft: Draft, id_: str) -> Value:
        known = draft.figures and draft.figures.worked.get(id_)
        return (known or self.line(draft).stat(id_)).value

    def squad(self, draft: Draft) -> Squad:
        if draft not in self._squads:
            size = 1 if draft.type.group else self.models(draft)
            self._squads[draft] = squad_of(self.resolution, draft, size)
        return self._squads[draft]

    def lines_of(self, draft: Draft, rank: Rank) -> RankLines:
        if rank not in self._ranks:
            has = {id(pick) for pick in rank.picks}
            picks = [pick for pick in draft.picks if id(pick) in has]
            # A choice that brings a model of its own still changes the whole unit.
            changing = [p for p in draft.picks if id(p) in has or self._is_for_all(draft, p)]
            is_usual = not (rank.own or rank.included)
            line = self.line(draft) if is_usual else self._line(draft, changing, rank)
            further = list(further_lines(draft, picks))
            sources = sources_of(self.resolution, draft, changing, rank)
            profiles = [
                Line(
                    self, draft, each.name, each.starts, its, each.marks, line, each.kind, each.pick
                )
                for each, its in zip(
                    further, aimed(self.resolution.catalog, sources, further), strict=True
                )
            ]
            self._ranks[rank] = RankLines(line, profiles)
        return self._ranks[rank]

    def _is_for_all(self, draft: Draft, pick: Pick) -> bool:
        return not pick.one_model and not self.squad(draft).lost[id(pick)]

    def among_profiles(self, draft: Draft, question: str, stat: str) -> Value:
        """The best value of any model's, or the most that any one model's add up to."""
        # Where its size rests on this, there is no squad yet to hand the choices out to.
        kinds = [Rank("", draft.picks)] if draft in self._sizing else self.squad(draft).ranks
        ranks = (self.lines_of(draft, rank).profiles for rank in kinds)
        each = ([magnitude(line.stat(stat).value) for line in lines] for lines in ranks)
        sizes = [[size for size in row if size is not None] for row in each]
        if question == "sum":
            return max(map(sum, sizes))
        pick = min if self.stats[stat].low_is_better else max
        return pick((size for row in sizes for size in row), default=None)

    def applies(self, source: Source, line: Line) -> bool:
        when = source.effects.when if isinstance(source.effects, Modifier) else None
        return when is None or bool(self.value(when, line))

    def value(self, formula: Formula | Number, line: Line, models: int | None = None) -> Value:
        if not isinstance(formula, Formula):
            return formula
        self.resolution.spend(len(formula.text) // 4 + 5, line.draft.entry.place)
        try:
            return self._evaluate(formula, line if models is None else _SoMany(line, models))
        except (ValueError, RecursionError) as error:
            self._failed(line, f"The formula “{formula.text}”", error)
            return None

    def work_out(self, line: Line, stat: StatDef) -> Worked:
        self._waiting += 1
        try:
            if self._waiting > _CHAIN:
                raise ValueError(f"it is at the end of a chain of over {_CHAIN} formulas")
            changes = [
                Change(
                    operation, source.name, self._amount(amount, stat, operation, line), source.slot
                )
                for source, operation, amount in line.changes.get(stat.id, ())
                if self.applies(source, line)
            ]
            if not line.of_unit and stat.bound_broken_by(line.draft.entered.get(stat.id)):
                stat = stat.unbounded()
            return work_out(stat, *self._start(line, stat), changes)
        except ValueError as error:
            self._failed(line, stat.name, error)
            return Worked(None)
        finally:
            self._waiting -= 1

    def _start(self, line: Line, stat: StatDef) -> tuple[str, Value]:
        if stat.id not in line.starts:
            return line.name, None
        if not line.of_unit and stat.id in line.draft.entered:
            return "entered", line.draft.entered[stat.id]
        own = line.starts[stat.id]
        start = stat.start if own is None else own
        if start is None:
            return line.name, BLANK if stat.entered else None
        name = "rules" if isinstance(start, Formula) else "base" if own is None else line.name
        return name, self._amount(start, stat, "set", line)

    def _amount(self, amount: Amount, stat: StatDef, operation: str, line: Line) -> Value:
        if isinstance(amount, str):
            if operation == "set" or stat.kind == "text":
                return read_value(amount, stat.kind, stat.unit)
            return read_value(amount, "dice" if operation == "add" else "target", stat.unit)
        return None if amount is None else self.value(amount, line)

    def models(self, draft: Draft) -> int:
        """In one copy of a unit. For a group, those of its members."""
        if draft.figures:
            return draft.figures.models
        if draft.type.group:
            if draft not in self._models:
                self._models[draft] = sum(times for _, times in self._within(draft, ()))
            return self._models[draft]
        self._sizing.append(draft)
        try:
            size = int(magnitude(self.value(draft.type.models, self.line(draft))) or 0)
        finally:
            self._sizing.pop()
        return min(max(size, 0) * draft.times, input_bounds.COUNT)

    def leader(self, draft: Draft) -> Draft | None:
        """The member marked as leader in a group, or in the group that a unit is in."""
        group = draft if draft.type.group else draft.parent
        if group and group not in self._leaders:
            self._leaders[group] = next((m for m in group.members if LEADER in m.marks), None)
        return self._leaders[group] if group else None

    def survey(self, draft: Draft, question: str, ids: tuple[str, ...]) -> Value:
        key = (draft, question, ids)
        if key not in self._surveys:
            self._surveys[key] = self._survey(draft, question, ids)
        return self._surveys[key]

    def _survey(self, draft: Draft, question: str, ids: tuple[str, ...]) -> Value:
        if question == "count":
            inside = (m for m in draft.inside() if (m.matches(ids) if ids else not m.type.group))
            units = sum(member.copies // draft.copies for member in inside)
            is_own = ids and self.resolution.catalog.counts_choices(draft.type, ids[0])
            return draft.choices_with(ids[0]) if is_own else units
        tally: Counter[Value] = Counter()
        for member, times in self._within(draft, ids[1:]):
            if (value := self.stat(member, ids[0])) is not None:
                tally[value] += times
        if BLANK in tally:
            return BLANK
        if question == "total":
            total: Value = 0
            for value, times in tally.items():
                total = values.add(total, values.multiply(value, times))
            return total
        ranked = sorted(tally, key=lambda value: (Fraction(magnitude(value) or 0), str(value)))
        if question == "commonest":
            worst_first = reversed(ranked) if self.stats[ids[0]].low_is_better else ranked
            return max(worst_first, key=tally.__getitem__, default=None)
        return ranked[0 if question == "lowest" else -1] if ranked else None

    def _within(self, draft: Draft, marks: tuple[str, ...]) -> Iterator[tuple[Draft, int]]:
        """The models in one copy of a group, with how many there are of each."""
        for member in draft.inside():
            if not member.type.group and (not marks or member.matches(marks)):
                yield member, member.copies // draft.copies * self.models(member)

    def _failed(self, line: Line, what: str, error: Exception) -> None:
        draft = line.draft
        message = f"{what} cannot be worked out for {draft.title}: {error}."
        hint = "Check this unit's entered values. If they are right, tell the catalog's author."
        self.resolution.report("formula", draft, draft.entry.place, message, hint)
