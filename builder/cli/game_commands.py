"""`muster games` and `muster new`."""

from pathlib import Path

import click

from builder.app.files import write
from builder.app.library import Library
from builder.cli.options import PATH, catalogs_option, complete_game, faction_option, json_option
from builder.cli.terminal import progress, say, say_findings, say_json, say_table
from builder.documents.list_file import ListFile
from builder.documents.terms import NO_TERMS
from builder.exchange.report import game_report
from builder.model.game import Game
from builder.model.table import Table


@click.command("games", short_help="List the games, or all that one offers.")
@click.argument("game", required=False, shell_complete=complete_game)
@faction_option
@click.option("--type", "type_", default="", metavar="NAME", help="Show one unit's options.")
@json_option
@catalogs_option
def games_command(
    game: str | None, faction: str, type_: str, as_json: bool, catalogs: tuple[Path, ...]
) -> None:
    """List the games. With GAME, show its units, options, prices and rulings.

    \b
    Examples:
      muster games
      muster games GAME
      muster games GAME --faction NAME --type NAME --catalogs game-data.zip
    """
    if type_ and as_json:
        raise click.UsageError("--type does not go with --json.")
    library = Library(catalogs)
    if game:
        _say_game(library, library.named(game), faction, type_, as_json)
        return
    if faction or type_:
        raise click.UsageError("Name a game, for --faction or --type.")
    games, problems = library.games()
    say_findings(problems, err=True)
    if as_json:
        say_json(list(map(game_report, games)))
        return
    own = [g for g in games if g.origin != "community"]
    rows = [[g.id, g.label, ", ".join(currency.name for currency in g.currencies)] for g in own]
    say_table(Table(["Game", "Catalog", "Counted in"], rows))
    rows = [[g.id, g.label, str(len(g.factions))] for g in games if g not in own]
    say_table(Table(["Community game", "Catalog", "Factions"], rows, numeric=range(2, 3)))
    say("`muster games GAME` shows one in full, and `muster new GAME` starts a list.")


def _say_game(library: Library, game: Game, faction: str, type_: str, as_json: bool) -> None:
    rules = library.rules_of(game)
    with progress("Pricing"):
        if as_json:
            say_json(game_report(game, rules.offers(game, faction)))
            return
        tables = list(rules.price_list(game, faction, type_))
    say(game.label, bold=True)
    say(game.credit + "\n")
    for table in tables:
        say_table(table)
    if game.factions[1:] and not faction:
        say("Add --faction NAME to see what one faction can take.")
    elif not type_:
        say("Add --type NAME to see one unit's options.")


@click.command("new", short_help="Write a starter list to edit.")
@click.argument("game", shell_complete=complete_game)
@click.argument("file", type=PATH, required=False)
@faction_option
@catalogs_option
def new_command(game: str, file: Path | None, faction: str, catalogs: tuple[Path, ...]) -> None:
    """Write a legal, commented starter list for GAME. It never replaces a file.

    \b
    Examples:
      muster new GAME my-list.yaml
      muster new GAME my-list.yaml --faction NAME --catalogs game-data.zip
    """
    library = Library(catalogs)
    found = library.named(game)
    path = file or Path(f"{found.id}-list.yaml")
    rules = library.rules_of(found)
    with progress("Looking for a legal list"):
        text = rules.starter(found, faction)
    write(path, text.encode(), replace=False)
    if not rules.open(found, ListFile.from_text(text, str(path)), NO_TERMS).force.legal:
        say("Muster could not make a legal list for this game: `muster check` says what it lacks.")
    flags = "".join(f" --catalogs {folder}" for folder in catalogs)
    say(f"Wrote {path}. Edit it, then run: muster build {path}{flags}")
