"""Which of the data's entries a name in a list means."""

from collections.abc import Sequence
from typing import NamedTuple

from builder.documents.army_list import readings
from builder.model.words import fold, one_line
from builder.rules.bsdata.data.entries import Child, likeliest
from builder.rules.bsdata.engine.army import Army, Pick
from builder.rules.bsdata.engine.hiding import is_hidden_itself
from builder.rules.bsdata.engine.looks import shown_name
from builder.rules.bsdata.engine.menus import is_shown
from builder.rules.bsdata.engine.ways import Way, at_end_of
from builder.rules.bsdata.lists.choices import Choice


class Match(NamedTuple):
    ways: tuple[Way, ...] = ()  # none for an unknown name, and several for an ambiguous one
    times: int = 1  # from a count that was typed with the name
    is_certain: bool = False  # whatever else the list has in it
    is_guess: bool = False  # it is not called so yet, and may be once it has its options
    is_misnamed: bool = False  # its ref leads to something of another name


def match_in(owner: Pick, holders: Sequence[Way], choice: Choice, hard: bool = False) -> Match:
    """To look `hard` is to ask every option for the name that it shows."""
    for name, times in readings(choice.type.text if choice.type else ""):
        if choice.ref and (way := _by_ref(owner, holders, choice.ref.text)):
            entry = way[-1][-1].entry
            names = {fold(entry.name), fold(shown_name(at_end_of(owner, way)))}
            counts = (n for typed, n in readings(name) if fold(typed) in names)
            count = next(counts, None)
            is_misnamed = bool(name) and count is None and not entry.may_be_called(name)
            return Match(
                (way,),
                1 if count is None else count,
                is_certain=True,
                is_misnamed=is_misnamed,
            )
        for spelling in (name, *([name.removesuffix("s")] if times > 1 else ())):
            if match := _by_name(owner, holders, spelling, hard):
                return match._replace(times=times)
    return _guess(owner, holders, choice.type.text) if hard and choice.type else Match()


def _guess(owner: Pick, holders: Sequence[Way], typed: str) -> Match:
    """“Archer with longbow” is only displayed so once an Archer has taken one."""
    name, times = list(readings(typed))[-1]
    ways = [
        (*way, route)
        for way in holders
        for route in at_end_of(owner, way).entry.renamed_routes
        if route[-1].entry.may_be_called(name) and is_shown(at_end_of(owner, (*way, route)))
    ]

    def likeness(way: Way) -> int:
        return sum(len(stem) for stem in way[-1][-1].entry.name_stems if stem in fold(name))

    return Match((max(ways, key=likeness),), times, is_guess=True) if ways else Match()


def _by_ref(owner: Pick, holders: Sequence[Way], ref: str) -> Way | None:
    ids = [each.strip() for each in ref.split("::")]
    ways = [
        (*way, route)
        for way in holders
        for route in at_end_of(owner, way).entry.routes_by_id.get(ids[-1], ())
    ]
    exact = (way for way in ways if at_end_of(owner, way).ref.split("::") == ids)
    nearest = likeliest((way[-1] for way in ways), set(ids))
    return next(exact, None) or next((way for way in ways if way[-1] is nearest), None)


def _by_name(owner: Pick, holders: Sequence[Way], name: str, hard: bool) -> Match | None:
    wanted, is_certain = fold(name), True
    ways: list[Way] = []
    for way in holders:
        # A model and its own profile's entry often share a name, and the outer one is meant.
        if any(way[: len(found)] == found for found in ways):
            continue
        holder = at_end_of(owner, way)
        entry = holder.entry
        ways += ((*way, route) for route in entry.routes_by_name.get(wanted, ()))
        for route in entry.routes if hard else entry.routes_renamed_like(name):
            if fold(route[-1].entry.name) != wanted:
                is_certain = False
                offer = holder.offer_at(route)
                alike = [each for each in holder.members if each.is_of(offer)]
                if any(fold(shown_name(each)) == wanted for each in (offer, *alike)):
                    ways.append((*way, route))
    if len(ways) < 2:
        return Match(tuple(ways), is_certain=is_certain) if ways and name else None
    picks = {way: at_end_of(owner, way) for way in ways}
    # Folding cannot tell “Shield +1” from “Shield -1”.
    ways = [way for way in ways if _is_spelled(picks[way], name)] or ways
    shown = [way for way in ways if is_shown(picks[way])]
    # One entry's own name may be what another goes by.
    shown = [way for way in shown if fold(shown_name(picks[way])) == wanted] or shown
    by_ref = {picks[way].ref: way for way in reversed(shown)}
    return Match(tuple(reversed(by_ref.values())) or (ways[0],))


def _is_spelled(pick: Pick, name: str) -> bool:
    return one_line(name).casefold() in (pick.entry.name.casefold(), shown_name(pick).casefold())


def force_among(home: Army | Pick, offered: Sequence[Child], name: str) -> Child | None:
    """By its name, id or ref. Of several, or with no name, the first that is shown."""

    def is_meant(child: Child) -> bool:
        entry = child.entry
        if not name or wanted in entry.spellings:
            return True
        return entry.may_be_called(name) and wanted == fold(shown_name(home.offer(child)))

    wanted = fold(name)
    meant = list(filter(is_meant, offered))
    shown = (child for child in meant if not is_hidden_itself(home.offer(child)))
    return next(shown, next(iter(meant), None))
