"""A first list for a game: an empty one, or a legal one to learn from."""

from builder.documents.army_list import read_list
from builder.documents.list_file import ListFile
from builder.documents.splicer import Splicer
from builder.documents.yaml_writer import entry_lines, list_text
from builder.model.entries import EntryData
from builder.model.force import Force
from builder.rules.native.catalog.rulebook import Rulebook
from builder.rules.native.engine.resolve import resolve
from builder.rules.native.recruits import recruits

_OFFERED, _ADDED = 80, 8  # how hard to look for a legal list, where a catalog has no starter


def force_of(text: str, rulebook: Rulebook) -> Force:
    return resolve(read_list(ListFile.from_text(text, rulebook.catalog.id)), rulebook)


def empty_list(rulebook: Rulebook, name: str) -> str:
    catalog = rulebook.catalog
    factions = [{"faction": faction.name} for faction in catalog.factions.values()]
    return list_text({"name": name, "game": catalog.id, **next(iter(factions), {})}) + "units:\n"


def starter_list(rulebook: Rulebook) -> str:
    """The catalog's starter, or that of the game it extends if it is still legal."""
    id_ = rulebook.catalog.id
    for book in (book for book in rulebook.lineage if book.catalog.starter):
        text = Splicer.of(book.catalog.starter + "\n", id_).put((), "game", id_).text
        if book is rulebook or force_of(text, rulebook).legal:
            return text
    return f"# `muster games {id_}` shows every unit and option.\n{_least_list(rulebook)}"


def _least_list(rulebook: Rulebook) -> str:
    """Adds whichever unit leaves the fewest faults, until there are none."""

    def with_entry(entry: EntryData) -> str:
        return text + "".join(f"  {line}\n" for line in entry_lines(entry))

    def faults(entry: EntryData) -> tuple[int, float]:
        force = force_of(with_entry(entry), rulebook)
        gaps = (max(a.allowed - a.used, 0) for a in force.allowances.values() if not a.is_most)
        return sum(finding.is_error for finding in force.findings), float(sum(gaps))

    text = empty_list(rulebook, "My Force")
    offered = recruits(rulebook.catalog, force_of(text, rulebook))[:_OFFERED]
    for _ in range(_ADDED if offered else 0):
        text = with_entry(min(offered, key=faults))
        if force_of(text, rulebook).legal:
            break
    return text
