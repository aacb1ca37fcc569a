"""Waits for a list, or anything that it is built from, to be saved."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import watchfiles

from builder.app.library import bundled_folder, house_places
from builder.documents.yaml_tree import YAML_SUFFIXES

_SUFFIXES = (*YAML_SUFFIXES, ".html", ".css")


def saves(list_file: Path, catalogs: Sequence[Path], also: Sequence[Path]) -> Iterator[None]:
    """Yields at once, and then after each save."""
    places = [p.resolve() for p in (list_file, *also, *house_places(catalogs), bundled_folder())]
    # Editors save by replacing a file, which only a watch on its folder outlives.
    folders = {place if place.is_dir() else place.parent for place in places}

    def matters(_: watchfiles.Change, name: str) -> bool:
        path = Path(name)
        return path in places or (
            path.parent in places
            and path.suffix.lower() in _SUFFIXES
            and not path.stem.endswith("-sheet")
        )

    watched = [folder for folder in folders if folder.is_dir()]
    # The first timeout shows that the watch has begun, so no save is missed during a build.
    changes = watchfiles.watch(
        *watched, watch_filter=matters, recursive=False, rust_timeout=200, yield_on_timeout=True
    )
    for number, changed in enumerate(changes):
        if changed or number == 0:
            yield
