"""Which of a game's catalogues a list plays."""

from builder.documents.army_list import Word
from builder.model.findings import UNFETCHED, Finding, Hint, MusterError, Place
from builder.model.suggestions import nearest, suggest
from builder.model.words import end_of, fold, series, shorten
from builder.rules.bsdata.data.systems import Catalogue, System, whole_names

FACTION_FLAG = Place("--faction")


def faction_named(system: System, name: str) -> Catalogue | None:
    return faction_in(system, Word(name, FACTION_FLAG) if name else None, FACTION_FLAG)


def faction_in(system: System, typed: Word | None, place: Place) -> Catalogue | None:
    """None for a game that is played with no catalogue. `place` is where one is missed."""
    names = [each.name for each in system.factions]
    if typed is None:
        if system.unread and not names[1:]:  # so there is no telling which is meant
            raise MusterError(*system.unread)
        if names and not names[1:] and system.repository.unfetched:
            message = f"No faction is named, and not all those of {system.name} have been fetched."
            raise MusterError(Finding("missing-faction", place, message, f"It has {names[0]}."))
        if not names[1:]:
            return next(iter(system.factions), None)
        key = place.file if place == FACTION_FLAG else "`faction:`"
        hint = Hint(f"Add {key} with {series(names, 'or')}.", f"It has {series(names)}.")
        message = f"{system.name} has {len(names)} factions, and none is named."
        raise MusterError(Finding("missing-faction", place, message, hint))
    wanted = fold(typed.text)
    found = [each for each in system.factions if wanted in (fold(each.name), fold(each.id))]
    found = found[:1] or [each for each in system.factions if wanted in fold(each.name)]
    if system.unread and not any(wanted in (fold(e.name), fold(e.id)) for e in found):
        raise MusterError(*system.unread)  # one of them may be the one that is meant
    if len(found) > 1:
        # “Space Marines” is the whole end of one name, and only a part of “Chaos Space Marines”.
        ends = [each for each in found if fold(end_of(each.name)) == wanted]
        found = ends if len(ends) == 1 else found
    if _may_be_unfetched(system, wanted, found):
        raise unfetched(system, typed)
    if len(found) == 1:
        return found[0]
    if found:
        message = f"“{shorten(typed.text)}” is part of {len(found)} factions' names."
        choices = f"Choose from {series((each.name for each in found), 'or')}."
        raise MusterError(Finding("ambiguous-choice", typed.place, message, choices))
    message = f"{system.name} has no faction “{shorten(typed.text)}”."
    by_end = {end_of(name): name for name in names}
    close = nearest(typed.text, by_end)
    advice = suggest(by_end[close] if close else typed.text, names)
    raise MusterError(Finding("unknown-choice", typed.place, message, advice))


def unfetched(system: System, faction: Word) -> MusterError:
    message = f"The faction “{shorten(faction.text)}” of {system.name} has not been fetched."
    hint = Hint(
        "`muster data update` fetches the whole game.",
        "On the home page, choose More factions under the game.",
    )
    return MusterError(Finding(UNFETCHED, faction.place, message, hint))


def _may_be_unfetched(system: System, wanted: str, found: list[Catalogue]) -> bool:
    """A part of a name that fits a faction here may fit one that is not here better."""
    others = system.repository.unfetched
    if not others or any(wanted in whole_names(each.id, each.name) for each in found):
        return False
    return not found or any(wanted in fold(name) for name in others)
