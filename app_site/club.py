"""A club's own games, which come with its copy of the app."""

from pathlib import Path

from builder.app.files import files_in
from builder.app.library import Library
from builder.browser.application import CLUB
from builder.documents.yaml_tree import YAML_SUFFIXES
from builder.model.findings import MusterError, refusal


def club_files(folder: Path) -> dict[str, bytes]:
    """By their paths in the browser. Any lists in the folder are left out."""
    folder, library = folder.resolve(), Library([folder])
    _, problems = library.games()
    faults = [
        f for f in problems if f.is_error and Path(f.place.file).resolve().is_relative_to(folder)
    ]
    if faults:
        raise MusterError(*faults)
    guides = files_in(folder / "guides", YAML_SUFFIXES) if (folder / "guides").is_dir() else []
    paths = sorted(p for p in {*library.catalog_paths(), *guides} if p.is_relative_to(folder))
    if not paths:
        hint = "Give CATALOGS a folder of house catalogs, or of a community game's files."
        raise refusal("bad-value", str(folder), "There is no game in this folder.", hint)
    return {str(CLUB / path.relative_to(folder).as_posix()): path.read_bytes() for path in paths}
