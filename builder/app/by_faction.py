"""Adds and updates a game from GitHub one faction at a time, as a web page must."""

import datetime
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from builder.app import github, kept_games
from builder.app.downloads import Network, Progress
from builder.app.faction_files import FactionFiles, Fetching, likely_factions
from builder.app.game_data import version_of
from builder.app.game_sources import Added, Question, Wanted, add_zip, files_of
from builder.app.kept_games import KeptGame
from builder.app.library import community_folder
from builder.app.repositories import is_data_in_a_repository
from builder.exchange.zips import zipped
from builder.model import input_bounds
from builder.model.findings import refusal
from builder.model.words import one_line


class _Commit(NamedTuple):
    repo: github.Repo
    sha: str
    date: str
    files: FactionFiles


def add(
    asked: github.Repo, wanted: Wanted, network: Network
) -> Iterator[Progress | Added | Question]:
    """More factions of a game that is here come from the commit that it is at."""
    if not (game := _kept_from(asked)):
        commit = yield from _newest(asked, wanted.game or asked.name, network)
        game = _kept_from(commit.repo)  # it may have moved
    if game:
        commit = _as_kept(game, network)
    files, names = commit.files, []
    offered = likely_factions(files.unfetched, files.title)
    if wanted.file:
        names.append((yield from files.take_file(wanted.file)))
    elif wanted.factions:
        for faction in wanted.factions:
            names.append((yield from files.take_faction(faction, wanted.game)))
    elif game or len(offered) > 1:
        yield Question(offered)
        return
    elif offered:
        names.append((yield from files.take_file(*offered)))
    else:
        yield from files.take_systems()
    yield Progress("Checking the data", 1)
    if not game:
        _refuse_to_shrink(files)
    yield _kept(commit)._replace(factions=tuple(names))


def update(game: KeptGame, repo: github.Repo, network: Network) -> Iterator[Progress | Added]:
    commit = yield from _newest(repo, game.title, network)
    if commit.sha == game.current.id:
        yield Added(game, game.current)
        return
    yield from commit.files.take_again(files_of(game))
    yield Progress("Checking the data", 1)
    yield _kept(commit)


def _kept_from(repo: github.Repo) -> KeptGame | None:
    kept = (game for game in kept_games.kept_in(community_folder()) if game.current.is_commit)
    return next((game for game in kept if game.source.casefold() == str(repo).casefold()), None)


def _newest(asked: github.Repo, title: str, network: Network) -> Fetching[_Commit]:
    commit = yield from github.newest_commit(asked, network)
    repo = commit.home(asked)
    sizes = yield from github.sizes_of_files(repo, commit.sha, network)
    sizes = {path: size for path, size in sizes.items() if is_data_in_a_repository(path)}
    if not 0 < len(sizes) <= input_bounds.DATA_FILES:
        message = f"That repository has no game, or over {input_bounds.DATA_FILES:,} files of one."
        raise refusal("download", str(repo), message, "Check its name.")
    files = _files_at(repo, commit.sha, title, sizes, network)
    return _Commit(repo, commit.sha, one_line(commit.time)[:10], files)


def _as_kept(game: KeptGame, network: Network) -> _Commit:
    repo = github.Repo(*game.source.split("@", 1))
    version, here = game.current, files_of(game)
    sizes = {path: len(data) for path, data in here.items()} | version.unfetched
    files = _files_at(repo, version.id, game.title, sizes, network)
    files.kept |= here
    return _Commit(repo, version.id, version.date, files)


def _files_at(
    repo: github.Repo, sha: str, title: str, sizes: dict[str, int], network: Network
) -> FactionFiles:
    def fetch(path: str, span: range | None) -> Fetching[bytes]:
        return github.one_file(repo, sha, path, network, span)

    return FactionFiles(title, fetch, sizes)


def _refuse_to_shrink(files: FactionFiles) -> None:
    version = version_of(zipped(files.kept), files.title)
    old = kept_games.replaced_by(community_folder(), "", version)
    if old and old.current.factions > version.factions:
        message = f"You have {old.title} already, from elsewhere and with more factions."
        hint = "To use GitHub's in its place, remove that first. Its lists are kept."
        raise refusal("exists", files.title, message, hint)


def _kept(commit: _Commit) -> Added:
    day = None
    with suppress(ValueError):
        day = datetime.date.fromisoformat(commit.date)
    return add_zip(
        zipped(commit.files.kept, day),
        commit.repo.name,
        str(commit.repo),
        id=commit.sha,
        is_commit=True,
        unfetched=commit.files.unfetched,
    )
