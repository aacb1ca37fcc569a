"""Reads the miniatures that a player owns."""

from dataclasses import replace

from builder.documents.army_list import read_list
from builder.documents.list_file import ListFile
from builder.documents.yaml_tree import Document, node_of
from builder.model.findings import MISTYPED, MusterError, unreadable
from builder.model.force import Force
from builder.model.words import fold
from builder.rules.native.catalog.definitions import Catalog
from builder.rules.native.catalog.rulebook import Rulebook
from builder.rules.native.engine.resolve import resolve


def owned_force(document: Document, rulebook: Rulebook) -> Force:
    """A collection is typed like a list, but need not be a legal one, or name its game."""
    root = document.root
    if root.items is not None:
        root = node_of({"units": root}, root.place)
    if root.pairs is not None and not root.get("game"):
        game = node_of({"game": rulebook.catalog.id}, root.place)
        root = replace(root, pairs=root.pairs | (game.pairs or {}))
    army = read_list(ListFile.of(replace(document, root=root), ""))
    if fold(army.game.text) not in rulebook.names:
        message = f"This collection is not for {rulebook.catalog.name}."
        raise unreadable(army.game.place, message, "Give a collection for the list's game.")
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
