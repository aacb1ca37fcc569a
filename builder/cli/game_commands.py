"""`muster games` and `muster new`."""

from pathlib import Path

import click

from builder.app.files import write
from builder.app.library import Library
from builder.cli.options import PATH, catalogs_option, complete_game
from builder.cli.terminal import say, say_findings, say_table
from builder.rules.native.engine.game import game_of


@click.command("games", short_help="List the games, or all that one offers.")
@click.argument("game", required=False, shell_complete=complete_game)
@catalogs_option
def games_command(game: str | None, catalogs: tuple[Path, ...]) -> None:
    """List the games. With GAME, show its units, options, prices and rulings.

    \b
    Examples:
      muster games
      muster games GAME
    """
    from builder.render.terminal_tables import Table
    from builder.rules.native.catalog.price_list import price_list

    library = Library(catalogs)
    if game:
        rulebook = library.named(game)
        say(game_of(rulebook).label, bold=True)
        say(rulebook.catalog.credit + "\n")
        for table in price_list(rulebook.catalog):
            say_table(table)
        return
    rulebooks, problems = library.everything()
    games = [game_of(rulebook) for rulebook in rulebooks]
    rows = [[g.id, g.label, ", ".join(currency.name for currency in g.currencies)] for g in games]
    say_table(Table(["Game", "Catalog", "Counted in"], rows))
    say_findings(problems, err=True)
    say("`muster games GAME` shows one in full, and `muster new GAME` starts a list.")


@click.command("new", short_help="Write a starter list to edit.")
@click.argument("game", shell_complete=complete_game)
@click.argument("file", type=PATH, required=False)
@catalogs_option
def new_command(game: str, file: Path | None, catalogs: tuple[Path, ...]) -> None:
    """Write a legal, commented starter list for GAME. It never replaces a file.

    \b
    Example:
      muster new GAME my-list.yaml
    """
    from builder.rules.native.starters import force_of, starter_list

    rulebook = Library(catalogs).named(game)
    path = file or Path(f"{rulebook.catalog.id}-list.yaml")
    text = starter_list(rulebook)
    write(path, text.encode(), replace=False)
    if not force_of(text, rulebook).legal:
        say("Muster could not make a legal list for this game: `muster check` says what it lacks.")
    flags = "".join(f" --catalogs {folder}" for folder in catalogs)
    say(f"Wrote {path}. Edit it, then run: muster build {path}{flags}")
