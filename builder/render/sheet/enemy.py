"""What an attacker needs to know of the force that a sheet is printed against."""

from typing import NamedTuple

from builder.datasheets.army import Army
from builder.datasheets.lookups import defences
from builder.model.force import Force
from builder.model.unit import Rule
from builder.render.force_table import ForceTable, rules_in_use
from builder.render.sheet.glance import Glance
from builder.render.sheet.table_widths import SheetTables


class Enemy(NamedTuple):
    force: Force
    glance: Glance | None  # for a dense force, in place of the table
    table: ForceTable | None
    rules: list[Rule]


def enemy_of(force: Force, known: list[Rule], tables: SheetTables) -> Enemy:
    """`known` are the rules that the sheet has already."""
    if force.dense:
        army = Army(force)
        enemy = Enemy(force, Glance.of(army, as_an_enemy=True), None, defences(army))
    else:
        enemy = Enemy(force, None, tables.roster(force, ForceTable.of(force)), rules_in_use(force))
    texts = {rule.text for rule in known}
    return enemy._replace(rules=[rule for rule in enemy.rules if rule.text not in texts])
