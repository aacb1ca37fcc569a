"""For the author of a YAML catalog: a first file, its mistakes, and schemas for an editor."""

from importlib.resources import files
from pathlib import Path

from builder.app.library import Library
from builder.documents.yaml_writer import inline
from builder.model.findings import Finding
from builder.model.words import counted, slug
from builder.rules.native.catalog import advice
from builder.rules.native.catalog.json_schema import Schema, catalog_schema, list_schema


def new_catalog(name: str) -> str:
    template = files("builder.templates").joinpath("new-catalog.yaml").read_text(encoding="utf-8")
    return template.replace("my-game", slug(name)).replace("name: My Game", f"name: {inline(name)}")


def is_a_list(path: Path, library: Library) -> bool:
    return bool(library.native.finder.document(library.file(path)).root.get("game"))


def check_catalog(path: Path, library: Library) -> tuple[str, tuple[Finding, ...]]:
    """A sentence on what the catalog holds, which is empty unless it can be used; and findings."""
    rulebook, findings = advice.check_catalog(library.file(path), library.native.finder)
    if rulebook is None or any(finding.is_error for finding in findings):
        return "", findings
    catalog = rulebook.catalog
    types, choices = len(catalog.types), len(list(catalog.all_choices()))
    sizes = f"{counted(types, 'type')} and {counted(choices, 'choice')}"
    return f"{catalog.name} is ready, with {sizes}.", findings


def schema_of(game: str | None, library: Library) -> Schema:
    """That of a game's lists or, with no game, of catalogs."""
    if not game:
        return catalog_schema()
    return list_schema(library.native.rulebook(library.named(game)).catalog)
