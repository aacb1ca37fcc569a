"""The edits that could make a list's own units and groups larger."""

from collections.abc import Iterator
from itertools import chain, zip_longest

from builder.model.edits import Action, Edit
from builder.model.force import Force
from builder.model.formula import Formula
from builder.model.unit import Unit
from builder.model.values import magnitude
from builder.rules.native.catalog.catalog import Catalog
from builder.rules.native.catalog.definitions import TypeDef
from builder.rules.native.forms import offered

_MOST_ADDED = 15  # in one edit, where the catalog sets no limit


def enlargements(catalog: Catalog, force: Force) -> Iterator[list[Edit]]:
    """Every unit has a turn before any has a second."""
    each = [_ladders(catalog, force, unit) for unit in force.walk() if unit.address and unit.type]
    return filter(None, chain.from_iterable(zip_longest(*each)))


def _ladders(catalog: Catalog, force: Force, unit: Unit) -> Iterator[list[Edit]]:
    type_, identity = catalog.types[unit.type], unit.identity
    if stat := catalog.size_stat(type_):
        now = int(magnitude(next(s.value for s in unit.stats if s.id == stat.id)) or 0)
        sizes = range(now + 1, int(stat.max or now + _MOST_ADDED) + 1)[: _MOST_ADDED**2]
        yield [Edit(Action.ENTER_STAT, identity, stat.id, str(size)) for size in sizes]
    yield from ([edit] for edit in _larger_by_choice(catalog, force, unit, type_))
    # A name that only one member has is a person's, and is not handed on.
    if unit.groups and (unit.count > 1 or unit.name == unit.type_name):
        counts = range(unit.count + 1, unit.count + _MOST_ADDED + 1)
        yield [Edit(Action.SET_FIELD, identity, "count", str(count)) for count in counts]
    for member in catalog.types.values():
        if member.can_be_in(type_) and member.is_open_to(force.faction_id) and not member.group:
            yield [Edit(Action.ADD, identity, member.id)]


def _larger_by_choice(catalog: Catalog, force: Force, unit: Unit, type_: TypeDef) -> Iterator[Edit]:
    asks = type_.models.asks if isinstance(type_.models, Formula) else ()
    asked = {mark for _, *marks in asks for mark in marks}
    for slot in (catalog.slots[id_] for id_ in type_.slots):
        for choice, taken in offered(catalog, force, unit, slot):
            adds_models = choice.times > 1 or not asked.isdisjoint(slot.marks_of(choice))
            if adds_models and (slot.repeats or not taken):
                action = Action.TAKE_ANOTHER if taken else Action.TOGGLE
                yield Edit(action, unit.identity, slot.id, choice.id)
