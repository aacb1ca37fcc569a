"""How large the sheet's type can be, so that a small force fills its page.

Laying a page out takes a second, so the sheet is not tried at several sizes. Its height at the
smallest type is guessed from the lengths of its texts, and on the high side: a low guess would
spill onto a second page. Type that is k times as large makes each line k times as tall and needs
about k times as many, so the scale is the square root of the room over the guess.
"""

import math
from collections.abc import Sequence

from builder.model.force import Force
from builder.model.odds import Odds
from builder.model.unit import Rule
from builder.render.force_table import ForceTable

_LARGEST = 1.25
# Heights are in millimetres, as sheet.css gives them at a scale of 1.
_FIXED = 103  # the margins, the heading and the codes, which do not grow
_HEADINGS = 20  # of the roster and the columns, with the line of totals
_TEXT_LINE, _LETTERS_TO_A_LINE, _COLUMNS = 3.9, 36, 3
_LINES_BETWEEN = 1.3  # each text's last line, and the gap after it
_UNIT_ROW, _PROFILE_ROW = 6.3, 3.5
_GEAR_LINE, _GEAR_LETTERS = 3.3, 45
_CHART_ROW, _CHART_HEADING = 5, 8
_ODDS_ROW, _ODDS_HEADING, _TARGETS_ACROSS = 4.7, 12, 8


def type_scale(
    force: Force, table: ForceTable, rules: Sequence[Rule], odds: Odds | None, page_height: float
) -> float:
    height = _reference(force, rules) + _roster(table)
    if force.game.look.chart:
        height += len(table.lines) * _CHART_ROW + _CHART_HEADING
    if odds:
        banks = 1 + len(odds.targets) // _TARGETS_ACROSS
        height += len(odds.shooters) * banks * _ODDS_ROW + _ODDS_HEADING
    return min(max(math.sqrt((page_height - _FIXED) / (height + _HEADINGS)), 1), _LARGEST)


def _reference(force: Force, rules: Sequence[Rule]) -> float:
    texts = [rule.name + rule.text for rule in rules]
    texts += (ruling.name + ruling.text for ruling in force.rulings)
    texts += (unit.notes for unit in force.walk() if unit.notes)
    for section in force.game.reference:
        texts += (section.name, section.text, *section.steps, *map(" ".join, section.table))
    lines = sum(len(text) // _LETTERS_TO_A_LINE + _LINES_BETWEEN for text in texts)
    return lines * _TEXT_LINE / _COLUMNS


def _roster(table: ForceTable) -> float:
    return sum(
        _PROFILE_ROW
        if line.profile
        else _UNIT_ROW + len(line.unit.outfit) // _GEAR_LETTERS * _GEAR_LINE
        for line in table.lines
    )
