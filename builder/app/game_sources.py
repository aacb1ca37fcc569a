"""Adds a community game from wherever the player names, and brings it up to date from there."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from builder.app import github, kept_games
from builder.app.downloads import (
    DIRECT,
    Declined,
    Network,
    Progress,
    declined,
    download,
    is_allowed,
)
from builder.app.files import read_bytes
from builder.app.game_data import damage_in, data_files_in, packed, version_of
from builder.app.kept_games import KeptGame, Version
from builder.app.known_games import repository_of
from builder.app.library import community_folder
from builder.app.repositories import DATA_SUFFIXES, PACKED_SUFFIXES
from builder.model import input_bounds
from builder.model.findings import Hint, MusterError, refusal
from builder.model.words import one_line, series, shorten

WHOSE = "The data is kept by volunteers of the game's community, and not by Muster."


class Added(NamedTuple):
    game: KeptGame
    before: Version | None  # the version that was in use, if the game was here
    remark: str = ""
    factions: tuple[str, ...] = ()  # that were asked for, of a game that is fetched by faction

    @property
    def is_change(self) -> bool:
        return self.before is None or self.before.id != self.game.current.id

    def __str__(self) -> str:
        now = self.game.current
        if self.factions:
            return f"Added {series(self.factions)}: version {now.short_id}, of {now.date}."
        verb = "Updated" if self.is_change else "Nothing is new for"
        said = f"{verb if self.before else 'Added'} {series(now.games.values())}"
        return f"{said}: version {now.short_id}, of {now.date}. {self.remark}".strip()


class Wanted(NamedTuple):
    """Of a game that is fetched by faction."""

    game: str = ""
    factions: Sequence[str] = ()  # by the names that a list has for them
    file: str = ""  # one that a Question offered


class Question(NamedTuple):
    """Nothing was changed, since no faction was named."""

    factions: dict[str, str]  # by their files


Steps = Iterator[Progress | Added]
"""The last is Added. Nothing is changed before that, so the work can be given up at any step."""


def add(typed: str, network: Network = DIRECT) -> Steps:
    source = source_called(typed, network)
    if isinstance(source, Path):
        return _from_path(source)
    if isinstance(source, github.Repo):
        return _from_github(source, network)
    return _from_address(source, network)


def source_called(typed: str, network: Network) -> Path | github.Repo | str:
    """A folder or a file that is here comes before a repository of the same name."""
    typed = typed.strip().strip('"')
    path = Path(os.path.expanduser(typed))  # noqa: PTH111 - no error where there is no such user
    if not typed:
        raise refusal("bad-value", "muster", "No game was named.", "Name one.")
    if "://" not in typed and not network.is_a_web_page:
        if os.path.exists(path):  # noqa: PTH110 - no error if it is too long
            return path.resolve()
        if typed.lower().endswith(DATA_SUFFIXES):
            return path  # reading it says that there is no such file
    if repo := github.Repo.spelled(typed):
        return repo
    return typed if "://" in typed else github.Repo(repository_of(typed))


def update(game: KeptGame, network: Network = DIRECT) -> Steps:
    if not game.source:
        hint = Hint("Add the newer zip with `muster data add`.", "Drop the newer zip on this page.")
        raise refusal("no-source", game.title, "This game came from an uploaded file.", hint)
    if Path(game.source).is_absolute():
        return _from_path(Path(game.source))
    repo = github.Repo.spelled(game.source)
    return _from_github(repo, network, game) if repo else _from_address(game.source, network)


def add_zip(data: bytes, file: str, source: str = "", remark: str = "", **known: object) -> Added:
    """`known` holds whatever its source says of its version."""
    version = version_of(data, file).model_copy(update=known)
    old = kept_games.replaced_by(community_folder(), source, version)
    # Where some file is always damaged, the rest of the game must still be able to move on.
    if old and (damage := damage_in(data, file)) and _is_sound(old):
        raise MusterError(*damage[:5])
    name = PurePosixPath(file.replace("\\", "/")).name
    name = name.rpartition(".")[0] if name.lower().endswith(PACKED_SUFFIXES) else name
    return Added(*kept_games.keep(community_folder(), name, source, version, data), remark)


def add_loose_files(data: bytes, file: str) -> Added:
    """From a zip that was made of them. A few of a game's files must not pass for all of it."""
    version = version_of(data, file)
    old = kept_games.replaced_by(community_folder(), "", version)
    if old and version.factions < old.current.factions:
        message = (
            f"These files have {version.factions} of the {old.current.factions} factions of "
            f"{old.title}, so they do not take its place."
        )
        raise refusal("bad-value", file, message, "Drop all of its files together, or its zip.")
    return add_zip(data, file)


def files_of(game: KeptGame) -> dict[str, bytes]:
    """Those of the version that is in use."""
    path = game.path_of(game.current)
    return data_files_in(read_bytes(path, input_bounds.DATA_BYTES), str(path))


def _from_path(path: Path) -> Steps:
    yield Progress(f"Reading {path.name}")
    if path.is_dir() or (path.is_file() and path.suffix.lower() not in PACKED_SUFFIXES):
        folder = path if path.is_dir() else path.parent  # one file rests on the rest of its folder
        yield add_zip(packed(folder), str(folder), str(folder))
    else:
        yield add_zip(read_bytes(path, input_bounds.DATA_BYTES), str(path), str(path))


def _from_github(asked: github.Repo, network: Network, kept: KeptGame | None = None) -> Steps:
    commit = yield from github.newest_commit(asked, network)
    repo = commit.home(asked)
    has_moved = repo.name.casefold() != asked.name.casefold()
    remark = (
        f"{asked.name} has moved to {repo.name}, which is used from now on." if has_moved else ""
    )
    is_whole = kept and not kept.current.unfetched and _is_sound(kept)
    if kept and is_whole and kept.current.id == commit.sha and not has_moved:
        yield Added(kept, kept.current)
        return
    data = yield from github.archive(repo, commit, network)
    yield Progress("Checking the data", 1)
    date = {"date": one_line(commit.time)[:10]} if commit.time else {}
    yield add_zip(data, repo.name, str(repo), remark, id=commit.sha, is_commit=True, **date)


def _is_sound(game: KeptGame) -> bool:
    path = game.path_of(game.current)
    with suppress(MusterError):
        return not damage_in(read_bytes(path, input_bounds.DATA_BYTES), str(path))
    return False


def _from_address(url: str, network: Network) -> Steps:
    what = shorten(url, 100)
    if not is_allowed(url):
        raise refusal(
            "bad-value", what, "Muster downloads only over https.", "Give a whole https address."
        )
    yield Progress(f"Asking for {what}")
    try:
        data = yield from download(url, what, input_bounds.DOWNLOAD_BYTES, network)
    except Declined as error:
        raise declined(error, what, url) from None
    yield Progress("Checking the data", 1)
    yield add_zip(data, one_line(unquote(urlsplit(url).path)).strip("/") or "game", url)
