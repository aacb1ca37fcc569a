"""An army's abilities by phase, in three columns and cut down until they fit one page.

It is measured here, since WeasyPrint takes a second for each try. What is cut is whole on a card.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from builder.datasheets.army import Army
from builder.datasheets.lookups import ALWAYS, Held, by_phase, is_in_the_glossary
from builder.model.stats import Spans
from builder.model.unit import Rule
from builder.model.words import series
from builder.render.cards.shapes import MM
from builder.render.cards.text import Pen, Run
from builder.render.fonts import Fonts
from builder.render.palette import palette_of

# As sheet.css has them, in points and in lines.
_MARGINS, _ABOVE_AND_BELOW, _GUTTER, _COLUMNS = 20 * MM, 38 * MM, 4 * MM, 3
_LEADING, _PHASE_LINES, _GAP_LINES = 1.2, 2.1, 0.4
_SAFE = 0.96  # of a column's width, since the printer's kerning is not measured
_WHOLE = 100_000


class _Cut(NamedTuple):
    size: float
    timed: int  # the characters of an effect that are kept
    others: int | None  # the same, for those that have no phase. None leaves them out


_CUTS = (
    _Cut(8.4, _WHOLE, _WHOLE),
    _Cut(7.6, _WHOLE, _WHOLE),
    _Cut(7, _WHOLE, _WHOLE),
    *(_Cut(7, 900, others) for others in (900, 200)),
    *(_Cut(7, timed, 0) for timed in (900, 600, 400)),
    *(_Cut(7, timed, None) for timed in (400, 260, 170, 110, 0)),
    _Cut(6.5, 0, None),
)


class Reminder(NamedTuple):
    phase: str
    rule: Rule  # with as much of its effect as there is room for
    about: str  # whose it is, and on what terms
    lines: float


Column = list[Reminder]


@dataclass(frozen=True, slots=True)
class PhasePages:
    pages: Sequence[Sequence[Column]]  # one, unless even the names alone need more
    size: float
    is_cut: bool
    is_tall: bool  # so it is likely to start a page, and leave room on the one before

    @classmethod
    def of(cls, army: Army, fonts: Fonts, paper: tuple[float, float]) -> "PhasePages":
        phases = by_phase(army)
        width = (paper[0] * MM - _MARGINS - (_COLUMNS - 1) * _GUTTER) / _COLUMNS
        pen = Pen(fonts, palette_of(army.force.game.look), 1, width * _SAFE)
        for cut in _CUTS:
            reminders = list(_reminders(army, phases, pen.at(cut.size), cut))
            room = (paper[1] * MM - _ABOVE_AND_BELOW) / (cut.size * _LEADING)
            if len(columns := _poured(reminders, room)) <= _COLUMNS:
                columns = _evened(reminders, room)
                break
        pages = [columns[at : at + _COLUMNS] for at in range(0, len(columns), _COLUMNS)]
        is_tall = sum(each.lines for each in reminders) > room
        return cls(pages, cut.size, cut.others != _WHOLE, is_tall)


def _reminders(
    army: Army, phases: dict[str, list[Held]], pen: Pen, cut: _Cut
) -> Iterator[Reminder]:
    told: dict[tuple[str, ...], str] = {}  # where each effect stands, since it is given once
    for phase, abilities in phases.items():
        most = cut.others if phase == ALWAYS else cut.timed
        if most is None:
            continue
        for held in abilities:
            ability = held.ability
            where = "glossary" if is_in_the_glossary(army, ability) else told.get(ability.likeness)
            told.setdefault(ability.likeness, phase)
            said = ability.rule if most == _WHOLE else ability.gist or ability.rule
            rule = _shortened(replace(said, name=held.name), 0 if where else most)
            whose = series(held.holders, most=3)
            pointer = f"see {where}" if where and most else ""
            about = " · ".join(filter(None, (whose, ability.own_terms, pointer)))
            head = pen.lines(Run(rule.name, "Bold"), Run(f" {about}", "Semibold"))
            lines = len(head) + len(pen.lines(*pen.styled(rule))) + _GAP_LINES
            yield Reminder(phase, rule, about, lines)


def _shortened(rule: Rule, most: int) -> Rule:
    """As one paragraph, cut between two words."""
    text = rule.text.replace("\n", " ").replace("\u00a0", " ")
    if len(text) <= most:
        return replace(rule, text=text)
    kept = text[:most].rpartition(" ")[0]

    def within(spans: Spans) -> Spans:
        return tuple((start, min(end, len(kept))) for start, end in spans if start < len(kept))

    text = f"{kept} …" if kept else ""
    return replace(rule, text=text, strong=within(rule.strong), slanted=within(rule.slanted))


def _poured(reminders: Sequence[Reminder], room: float) -> list[Column]:
    """A column that goes on with a phase names it again."""
    columns: list[Column] = []
    used = room
    for reminder in reminders:
        is_new = not columns or columns[-1][-1].phase != reminder.phase
        used += reminder.lines + (_PHASE_LINES if is_new else 0)
        if used > room:
            columns.append([])
            used = reminder.lines + _PHASE_LINES
        columns[-1].append(reminder)
        if used > room:  # too long for any column, so it counts as a page of them
            columns[-1:] = [*([[]] * _COLUMNS), columns[-1]]
    return columns


def _evened(reminders: Sequence[Reminder], room: float) -> list[Column]:
    """In the shortest columns that hold them all."""
    heights = (room * share / 50 for share in range(1, 51))
    return next(c for height in heights if len(c := _poured(reminders, height)) <= _COLUMNS)
