"""Reads the file of miniatures that a player owns."""

from dataclasses import replace
from pathlib import Path

from builder.analysis.collection import Collection
from builder.app.files import read_yaml
from builder.documents.army_list import read_list
from builder.documents.yaml_tree import node_of
from builder.model.findings import MISTYPED, MusterError, unreadable
from builder.rules.native.catalog.rulebook import Rulebook
from builder.rules.native.engine.resolve import resolve


def read_collection(path: Path, rulebook: Rulebook) -> Collection:
    """A collection is typed like a list, but need not be a legal one, or name its game."""
    document = read_yaml(path)
    root = document.root
    if root.items is not None:
        root = document.root = node_of({"units": root}, root.place)
    if root.pairs is not None and not root.get("game"):
        root.pairs |= node_of({"game": rulebook.catalog.id}, root.place).pairs or {}
    army = read_list(document, path.stem)
    if not rulebook.is_for(army.game.text):
        message = f"This collection is not for {rulebook.catalog.name}."
        raise unreadable(army.game.place, message, "Give a collection for the list's game.")
    owned = resolve(replace(army, faction=None), _unbounded(rulebook))
    if mistakes := [finding for finding in owned.findings if finding.code in MISTYPED]:
        raise MusterError(*mistakes)
    return Collection.of(owned)


def _unbounded(rulebook: Rulebook) -> Rulebook:
    """A player can own more models than one unit may have."""
    catalog = rulebook.catalog
    stats = {id_: stat.unbounded() if stat.entered else stat for id_, stat in catalog.stats.items()}
    return replace(rulebook, catalog=catalog.model_copy(update={"stats": stats}))
