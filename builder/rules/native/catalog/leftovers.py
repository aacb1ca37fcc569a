"""Takes what a house catalog removes out of the lists that it inherits.

Its author need not chase every mention, and one that a later release adds cannot break his file.
"""

from dataclasses import replace

from builder.documents.yaml_tree import Node, Pair
from builder.model.words import fold

# The table and the key of each such list, and the table whose things it names.
_LISTS = (
    ("rulings", "touches", "types"),
    ("tracks", "of", "types"),
    ("types", "holds", "types"),
    ("types", "stats", "stats"),
    ("types", "slots", "slots"),
    ("types", "cost", "currencies"),
)
_FOR_ALL_IF_EMPTY = ("touches", "of")  # so a row that has lost them all goes too


def without_leftovers(merged: Node, base: Node, house_file: str) -> Node:
    for table, key, named in _LISTS:
        gone = _ids(base.get(named)) - _ids(merged.get(named))
        rows = merged.get(table)
        if gone and rows and rows.pairs:
            pruned = {id_: _row(p.value, key, gone, house_file) for id_, p in rows.pairs.items()}
            for id_, row in pruned.items():
                rows = _with(rows, id_, row)
            merged = _with(merged, table, rows)
    return _without_marked_boxes(merged, base, house_file)


def _without_marked_boxes(merged: Node, base: Node, house_file: str) -> Node:
    """Those that are found by a stat that has gone."""
    gone, tracks = _ids(base.get("stats")) - _ids(merged.get("stats")), merged.get("tracks")
    if not (gone and tracks and tracks.pairs):
        return merged
    for id_, track in tracks.pairs.items():
        marked = track.value.get("marked")
        boxes = (pair.value for pair in (marked.pairs or {}).values()) if marked else ()
        if any(fold(box.text or "") in gone and box.place.file != house_file for box in boxes):
            tracks = _with(tracks, id_, _with(track.value, "marked", None))
    return _with(merged, "tracks", tracks)


def _ids(node: Node | None) -> set[str]:
    if node is None:
        return set()
    return set(node.pairs or (fold(item.text or "") for item in node.items or [node]))


def _row(row: Node, key: str, gone: set[str], house_file: str) -> Node | None:
    names = row.get(key)
    if names is None or gone.isdisjoint(_ids(names)):
        return row
    if names.pairs is not None:
        pairs = names.pairs.items()
        kept = {id_: p for id_, p in pairs if id_ not in gone or p.key.place.file == house_file}
        return _with(row, key, replace(names, pairs=kept))
    if names.place.file == house_file:  # his own mistake, which is reported
        return row
    items = [item for item in names.items or () if fold(item.text or "") not in gone]
    if not items and key in _FOR_ALL_IF_EMPTY:
        return None
    return _with(row, key, replace(names, items=items) if items else None)


def _with(table: Node, key: str, value: Node | None) -> Node:
    pairs = dict(table.pairs or {})
    if value is None:
        del pairs[key]
    else:
        pairs[key] = Pair(pairs[key].key, value)
    return replace(table, pairs=pairs)
