"""A list's entries as Units, in the order and nesting of its file."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from builder.model.findings import Place
from builder.model.unit import Gear, Unit, Written
from builder.model.words import slug
from builder.rules.bsdata.engine.army import Pick
from builder.rules.bsdata.engine.looks import shown_name
from builder.rules.bsdata.lists.outline import Line, Outline
from builder.rules.bsdata.telling.units import Units
from builder.selections.selection import added
from builder.selections.units import tally_inside


def entries_of(outline: Outline, units: Units, main: str) -> tuple[Unit, ...]:
    def members(lines: Sequence[Line], groups: tuple[str, ...], times: int) -> Iterator[Unit]:
        for line in lines:
            unit = _entry(line, units, main)
            unit = replace(unit, groups=groups, copies=unit.count * times)
            # A setting that the data adds unasked is listed only if it is part of the total.
            if line.choice or not unit.is_army_wide or any(unit.costs.values()):
                inside = members(line.members, (*groups, unit.name), unit.copies)
                yield replace(unit, units=tuple(inside)) if line.members else unit

    return tuple(members(outline.whole.members, (), 1))


def _entry(line: Line, units: Units, main: str) -> Unit:
    first, choice = line.pick, line.choice
    typed = choice and (choice.type or choice.ref)
    name = shown_name(first) if first else typed.text if typed else ""
    place = choice.place if choice else first.place if first else Place("")
    plain = Unit(name, "", "", place, "")
    if first:
        own = units.selections[first]
        chosen = () if first.is_force else tally_inside(own)
        gear = (Gear("gear", "Gear", chosen),) if chosen else ()
        plain = units.of.get(first) or replace(plain, profiles=own.profiles, gear=gear)
    return replace(
        plain,
        name=(choice and choice.name) or name,
        type=slug(name) if first else "",
        type_name=name,
        address=line.address,
        identity=line.identity,
        is_group=line.is_force,
        is_army_wide=line.is_army_wide,
        count=sum(int(pick.number) for pick in line.picks) or 1,
        costs=added([{main: 0} if main else {}, *map(units.costs, line.picks)]),
        notes=choice.notes if choice else "",
        image=choice.image if choice else "",
        written=_written(first, choice.id if choice else "") if first else Written(),
    )


def _written(top: Pick, id_: str) -> Written:
    """Each option is a slot of its own. Models have only a number, which a collection lends."""
    parts = [] if top.is_force else list(top.inside())
    numbers = added({shown_name(each): each.number} for each in parts)
    gear = [each for each in parts if each.entry.roster_kind == "upgrade"]
    named = {shown_name(each) for each in gear if each.label}
    return Written(
        type=top.entry.target_id,
        id=id_,
        slots={name: (name,) for name in map(shown_name, gear)},
        stats={name: str(number) for name, number in numbers.items()},
        refs={each.entry.target_id: shown_name(each) for each in (top, *parts)},
        standard=frozenset(numbers.keys() - named),
    )
