"""A first list for a game, empty or legal, and what could be added to it."""

from builder.documents.army_list import read_list
from builder.documents.list_file import ListFile
from builder.documents.splicer import Splicer
from builder.documents.yaml_writer import entry_lines, list_text
from builder.model.entries import EntryData
from builder.model.force import Force
from builder.model.game import Offer
from builder.rules.native.catalog.rulebook import Rulebook
from builder.rules.native.engine.resolve import resolve
from builder.rules.native.recruits import first_army_choices, first_loadout, recruits

_OFFERED, _ADDED = 80, 8  # how hard to look for a legal list, where a catalog has no starter


def force_of(text: str, rulebook: Rulebook) -> Force:
    return resolve(read_list(ListFile.from_text(text, rulebook.catalog.id)), rulebook)


def empty_list(rulebook: Rulebook, name: str, faction: str = "") -> str:
    catalog = rulebook.catalog
    factions = [{"faction": f.name} for f in catalog.factions.values() if faction in ("", f.id)]
    heading: EntryData = {"name": name, "game": catalog.id, **next(iter(factions), {})}
    if choices := first_army_choices(catalog, faction or next(iter(catalog.factions), "")):
        heading["army"] = choices
    return list_text(heading) + "units:\n"


def offers_of(rulebook: Rulebook, faction: str) -> list[Offer]:
    """Each type, priced with the first gear that it could have."""
    catalog, offers = rulebook.catalog, []
    for type_ in (each for each in catalog.types.values() if each.is_open_to(faction)):
        own = faction or next(iter(type_.factions), "")
        entry = first_loadout(catalog, type_, own)
        force = force_of(_with_entry(empty_list(rulebook, type_.name, own), entry), rulebook)
        costs = force.outline[0].costs
        offers.append(Offer(type_.name, "group" if type_.group else "unit", costs))
    return offers


def starter_list(rulebook: Rulebook, faction: str = "") -> str:
    """The catalog's starter, or that of the game it extends if it is still legal."""
    id_ = rulebook.catalog.id
    for book in (book for book in rulebook.lineage if book.catalog.starter):
        text = Splicer.of(book.catalog.starter + "\n", id_).put((), "game", id_).text
        force = force_of(text, rulebook)
        if (book is rulebook or force.legal) and faction in ("", force.faction_id):
            return text
    return f"# `muster games {id_}` shows every unit and option.\n{_least_list(rulebook, faction)}"


def _with_entry(text: str, entry: EntryData) -> str:
    return text + "".join(f"  {line}\n" for line in entry_lines(entry))


def _least_list(rulebook: Rulebook, faction: str) -> str:
    """Adds whichever unit leaves the fewest faults, until there are none."""

    def faults(entry: EntryData) -> tuple[int, float]:
        force = force_of(_with_entry(text, entry), rulebook)
        gaps = (max(a.allowed - a.used, 0) for a in force.allowances.values() if not a.is_most)
        return sum(finding.is_error for finding in force.findings), float(sum(gaps))

    text = empty_list(rulebook, "My Force", faction)
    offered = recruits(rulebook.catalog, force_of(text, rulebook))[:_OFFERED]
    for _ in range(_ADDED if offered else 0):
        text = _with_entry(text, min(offered, key=faults))
        if force_of(text, rulebook).legal:
            break
    return text
