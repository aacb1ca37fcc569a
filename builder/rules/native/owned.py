"""Reads the miniatures that a player owns."""

from dataclasses import replace

from builder.documents.army_list import read_list
from builder.documents.collection import as_list
from builder.documents.yaml_tree import Document
from builder.model.findings import MISTYPED, MusterError
from builder.model.force import Force
from builder.rules.native.catalog.catalog import Catalog
from builder.rules.native.catalog.rulebook import Rulebook
from builder.rules.native.engine.resolve import resolve


def owned_force(document: Document, rulebook: Rulebook) -> Force:
    heading = {"game": rulebook.catalog.id}
    army = read_list(as_list(document, heading, rulebook.catalog.name, rulebook.names))
    owned = resolve(replace(army, faction=None), _unbounded(rulebook))
    if mistakes := [finding for finding in owned.findings if finding.code in MISTYPED]:
        raise MusterError(*mistakes)
    return owned


def _unbounded(rulebook: Rulebook) -> Rulebook:
    """A player can own more models than one unit may have."""
    catalog = rulebook.catalog
    stats = {id_: stat.unbounded() if stat.entered else stat for id_, stat in catalog.stats.items()}
    # A copy would bring along all that the catalog has cached, and worked out within its bounds.
    fields = {name: getattr(catalog, name) for name in Catalog.model_fields} | {"stats": stats}
    return replace(rulebook, catalog=Catalog.model_construct(None, **fields))
