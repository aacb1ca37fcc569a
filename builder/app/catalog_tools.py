"""For the author of a catalog: a first file, its mistakes, and schemas for an editor."""

from importlib.resources import files
from pathlib import Path

from builder.app.game_data import GameData, is_game_data
from builder.app.guides import systems_of
from builder.app.known_games import known_games
from builder.app.library import Library
from builder.app.repositories import PACKED_SUFFIXES
from builder.documents.army_list import is_guide
from builder.documents.yaml_tree import Document
from builder.documents.yaml_writer import inline
from builder.model.findings import Finding, MusterError, in_order, unreadable
from builder.model.suggestions import nearest
from builder.model.words import counted, fold, shorten, slug
from builder.rules.native.catalog import advice
from builder.rules.native.catalog.json_schema import Schema, catalog_schema, list_schema


def new_catalog(name: str) -> str:
    template = files("builder.templates").joinpath("new-catalog.yaml").read_text(encoding="utf-8")
    return template.replace("my-game", slug(name)).replace("name: My Game", f"name: {inline(name)}")


def is_a_list(path: Path, library: Library) -> bool:
    return bool(library.native.finder.document(library.file(path)).root.get("game"))


def check_catalog(path: Path, library: Library) -> tuple[str, tuple[Finding, ...]]:
    """A sentence on what the catalog holds, which is empty unless it can be used; and findings."""
    if is_guide(document := library.native.finder.document(library.file(path))):
        return _check_guide(document, library)
    rulebook, findings = advice.check_catalog(library.file(path), library.native.finder)
    if rulebook is None or any(finding.is_error for finding in findings):
        return "", findings
    catalog = rulebook.catalog
    types, choices = len(catalog.types), len(list(catalog.all_choices()))
    sizes = f"{counted(types, 'type')} and {counted(choices, 'choice')}"
    return f"{catalog.name} is ready, with {sizes}.", findings


def _check_guide(document: Document, library: Library) -> tuple[str, tuple[Finding, ...]]:
    try:
        library.guides.read(document)
    except MusterError as error:
        return "", error.findings
    names, known = systems_of(document), [game.name for game in known_games()]
    ready = f"The guide for {names[0]} is ready."
    meant = nearest(", ".join(names), known) or nearest(names[0], known)
    if not meant or not set(map(fold, names)).isdisjoint(map(fold, known)):
        return ready, ()
    message = f"Muster knows no game called “{shorten(names[0])}”, so this may never be used."
    hint = f"Did you mean {meant}? `muster check` gives a roster's game. Quote a name with a comma."
    return ready, (
        Finding("unknown-game", document.root.find(["guide"]), message, hint, "warning"),
    )


def check_data(path: Path) -> tuple[list[str], tuple[Finding, ...]] | None:
    """A sentence on each community game in a folder or zip, and findings. None if it has no data.
    One file is checked with the rest of its folder, which it rests on."""
    is_one_file = path.is_file() and path.suffix.lower() not in PACKED_SUFFIXES
    data = GameData([path.parent if is_one_file else path])
    if data.is_empty or (path.is_file() and not is_game_data(path)):
        return None
    from builder.rules.bsdata.audit import audit
    from builder.rules.bsdata.rules import CommunityRules

    rules = CommunityRules(*data.repositories())
    findings = [*rules.problems, *(each for system in rules.systems for each in audit(system))]
    if is_one_file and rules.systems:
        findings = [each for each in findings if Path(each.place.file).name == path.name]
    if path.is_dir() and not rules.systems:  # a club's folder may hold any zip
        findings = [each for each in findings if not each.place.file.lower().endswith(".zip")]
    if not (rules.systems or findings):
        return None
    sizes = [f"{s.name}, in {counted(len(s.catalogues) + 1, 'file')}" for s in rules.systems]
    return sizes, in_order(findings)


def schema_of(game: str | None, library: Library) -> Schema:
    """That of a game's lists or, with no game, of catalogs."""
    if not game:
        return catalog_schema()
    found = library.named(game)
    if found.origin == "community":
        message = "A community game's lists have no schema."
        raise unreadable(found.file, message, "`muster check` checks them.")
    return list_schema(library.native.rulebook(found).catalog)
