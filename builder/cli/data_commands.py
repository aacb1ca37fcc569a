"""`muster data`: the community's games."""

import sys
from contextlib import suppress
from pathlib import Path

import click

from builder.analysis.differences import Comparison, compare
from builder.app import game_sources, kept_games, updates
from builder.app.files import files_in
from builder.app.game_sources import WHOSE, Added, Steps
from builder.app.known_games import known_games
from builder.app.library import Library
from builder.app.opened import Opened
from builder.app.opener import Opener
from builder.cli.options import FOLDER, PATH, Reading, reads_lists
from builder.cli.terminal import progress, say, say_findings, say_table
from builder.documents.yaml_tree import YAML_SUFFIXES
from builder.model.findings import MusterError, refusal
from builder.model.table import Table
from builder.model.words import fold


@click.group("data", short_help="Add, list, update and remove community games.")
def data_command() -> None:
    """Keep the data of community games, which volunteers write. Muster ships none of it.

    \b
    Examples:
      muster data add "NAME OF A GAME"
      muster data update
    """


@data_command.command("add", short_help="Download a game, or take it from a folder or zip.")
@click.argument("source", nargs=-1)
def add(source: tuple[str, ...]) -> None:
    """SOURCE is a known game's name, OWNER/REPO[@REF], an https address, a folder or a zip.

    With no SOURCE, this lists the games that are known by name.
    """
    if not source:
        say_table(Table(["Game", "Repository"], [list(game) for game in known_games()]))
        say(f"Add one with `muster data add NAME`. {WHOSE}")
        return
    added = _followed(game_sources.add(" ".join(source)))
    say(str(added), bold=True)
    say(WHOSE)
    if added.before and added.is_change:
        say("Lists keep their own version for now. `muster check` says what would change.")
    else:
        say("Build a list with `muster serve`, or see its factions with `muster games GAME`.")


@data_command.command("list", short_help="Show each game's source, date and version.")
def list_() -> None:
    """Show the games that have been added, each with its source, date and version."""
    rows = [
        [name, game.source or "an uploaded file", version.date, version.short_id]
        for game in Library().kept
        for name, version in game.games.items()
    ]
    say_table(Table(["Game", "Source", "Date", "Version"], rows))
    say(WHOSE if rows else "No game has been added. `muster data add` lists those that are known.")


@data_command.command("update", short_help="Get the newest data, and say what it does to lists.")
@click.argument("game", nargs=-1)
@click.option("--lists", type=FOLDER, default=".", metavar="DIR", help="Where your lists are.")
def update(game: tuple[str, ...], lists: Path) -> None:
    """Get the newest data of GAME, or of every game. No list is changed."""
    before = Opener(Library())
    games = (
        [before.library.kept_as(" ".join(game), by_a_part=True)] if game else before.library.kept
    )
    if not games:
        say("No game has been added. `muster data add` lists those that are known.")
    opened, has_failed, has_changed = _lists_in(lists, before) if games else {}, False, False
    for each in games:
        try:
            say(str(added := _followed(game_sources.update(each))), bold=True)
            has_changed |= added.is_change
        except MusterError as error:
            say_findings(error.findings, err=True)
            has_failed = True
    if has_changed:
        _say_what_changes(opened, _lists_in(lists, Opener(Library())))
    sys.exit(2 if has_failed else 0)


@data_command.command("accept", short_help="Move lists on to the newest data.")
@click.argument("lists", nargs=-1, required=True, type=PATH, metavar="LIST...")
@reads_lists
def accept(lists: tuple[Path, ...], reading: Reading) -> None:
    """Write each LIST for the newest data, following renames. What has gone stays, as an error."""
    opener, is_legal = reading.opener(), True
    for path in lists:
        if comparison := updates.accept(path, opener):
            _say_comparison(f"{path} now uses the new data.", comparison)
            is_legal &= comparison.new.legal
        else:
            say(f"{path} uses the newest data already.")
    sys.exit(0 if is_legal else 1)


@data_command.command("remove", short_help="Remove a game. Its lists are kept.")
@click.argument("game", nargs=-1, required=True)
def remove(game: tuple[str, ...]) -> None:
    """Remove GAME, with its earlier versions. Its lists open again once it is added again."""
    kept = Library().kept_as(name := " ".join(game))
    if len(kept.games) > 1 and fold(name) not in map(fold, (kept.name, kept.source)):
        message = f"{kept.title} are kept together, and can only be removed together."
        raise refusal("bad-value", "muster", message, f'Run `muster data remove "{kept.name}"`.')
    kept_games.remove(kept)
    say(f"Removed {kept.title}. Its lists are kept.")


def _followed(steps: Steps) -> Added:
    with progress("Starting") as show:
        for step in steps:
            if isinstance(step, Added):
                return step
            show(step.doing + (f" ({step.share:.0%})" if step.share else ""))
    raise AssertionError("the last step is always Added")


def _lists_in(folder: Path, opener: Opener) -> dict[Path, Opened]:
    """A folder may hold any YAML, and only its community lists matter here."""
    found = {}
    for path in files_in(folder, YAML_SUFFIXES):
        with suppress(MusterError):
            found[path] = opener.open(path)
    return {path: each for path, each in found.items() if each.force.game.origin == "community"}


def _say_what_changes(before: dict[Path, Opened], after: dict[Path, Opened]) -> None:
    is_waiting = False
    for path, opened in after.items():
        if comparison := updates.update_of(opened):
            _say_comparison(f"{path}, with the new data:", comparison)
            is_waiting = True
        elif path in before and before[path].force.game.version != opened.force.game.version:
            comparison = compare(before[path].force, opened.force, is_one_list=True)
            _say_comparison(
                f"{path} names no version that is here, so it follows the data:", comparison
            )
    if is_waiting:
        say("\nNo file was changed. `muster data accept LIST` moves a list on to the new data.")


def _say_comparison(title: str, comparison: Comparison) -> None:
    say(f"\n{title}", bold=True)
    for line in comparison.lines:
        say(f"  {line}")
