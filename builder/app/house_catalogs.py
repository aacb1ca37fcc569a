"""Adds a club's catalog or guide to the player's own folder, where every command finds it."""

from contextlib import suppress
from pathlib import Path

from builder.app import library as games
from builder.app.files import TRASH, YAML_BYTES_ON_DISK, free_path, read_bytes, write
from builder.app.guides import systems_of
from builder.app.library import Library
from builder.documents.army_list import Word
from builder.documents.yaml_tree import Document
from builder.model.findings import MusterError, Place, refusal
from builder.model.game import Game
from builder.model.words import file_stem


def displaced_by(library: Library, names: list[str], data: bytes) -> Game | None:
    """A game that lists might no longer be played under, were a catalog of these names added."""
    named = (library.game_or_none(Word(name, Place("muster"))) for name in names)
    return next((each for each in named if each and _data_of(each) != data), None)


def add(library: Library, game: Game, data: bytes) -> None:
    known = library.game_or_none(Word(game.id, Place(game.file)))
    if known and _data_of(known) == data:
        return
    folder = games.user_folder()
    if known and known.origin == "house":
        _replace(_own_file(known), _data_of(known), data)
    else:
        write(free_path(folder, file_stem(game.id), ".yaml"), data, replace=False)


def add_guide(library: Library, document: Document, data: bytes) -> str:
    """Says what was done. The player's own guide for the same game goes to the trash."""
    library.guides.read(document)
    game, folder = systems_of(document)[0], games.user_folder()
    earlier = library.guides.path_of(game)
    if earlier and earlier.parent == folder:
        _replace(earlier, read_bytes(earlier, YAML_BYTES_ON_DISK), data)
    else:
        write(free_path(folder, f"{file_stem(game)}-guide", ".yaml"), data, replace=False)
    return f"Added a guide for {game}."


def is_removable(game: Game) -> bool:
    with suppress(OSError, RuntimeError):  # the computer may give no home folder
        return Path(game.file).parent == games.user_folder()
    return False


def remove(game: Game) -> None:
    """To a trash beside it, so that nothing is lost."""
    path = _own_file(game)
    (path.parent / TRASH).mkdir(exist_ok=True)
    path.rename(_in_the_trash(path))


def _replace(path: Path, old: bytes, new: bytes) -> None:
    write(_in_the_trash(path), old, replace=False)
    write(path, new, through_links=False)


def _in_the_trash(path: Path) -> Path:
    return free_path(path.parent / TRASH, path.stem, path.suffix)


def _own_file(game: Game) -> Path:
    path = Path(game.file)
    if not is_removable(game):
        message = f"{game.name} is read from {path.parent}, which the browser does not change."
        raise refusal("not-editable", game.file, message, "Replace or remove the file there.")
    return path


def _data_of(game: Game) -> bytes:
    with suppress(MusterError):
        return read_bytes(Path(game.file), YAML_BYTES_ON_DISK)
    return b""
