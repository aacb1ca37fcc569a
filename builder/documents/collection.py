"""A collection is typed like a list, but need not be a legal one, or name its game."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from builder.documents.army_list import game_of_list
from builder.documents.list_file import ListFile
from builder.documents.yaml_tree import Document, node_of
from builder.model.findings import unreadable
from builder.model.words import fold


def as_list(
    document: Document, heading: Mapping[str, str], game: str, names: Collection[str]
) -> ListFile:
    """`heading` gives any keys that it leaves out, and `names` are those of its game, folded."""
    root = document.root
    if root.items is not None:
        root = node_of({"units": root}, root.place)
    if root.pairs is not None:
        lacking = {key: value for key, value in heading.items() if value and not root.get(key)}
        root = replace(root, pairs=root.pairs | (node_of(lacking, root.place).pairs or {}))
    document = replace(document, root=root)
    named = game_of_list(document)
    if fold(named.text) not in names:
        message = f"This collection is not for {game}."
        raise unreadable(named.place, message, "Give a collection for the list's game.")
    return ListFile.of(document, "")
