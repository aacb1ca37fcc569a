"""`muster games` and `muster new`."""

from pathlib import Path

import click

from builder.app.files import write
from builder.app.library import Library
from builder.cli.options import PATH, catalogs_option, complete_game
from builder.cli.terminal import say, say_findings, say_table
from builder.documents.list_file import ListFile
from builder.documents.terms import NO_TERMS
from builder.model.table import Table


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

    library = Library(catalogs)
    if game:
        found = library.named(game)
        say(found.label, bold=True)
        say(found.credit + "\n")
        for table in library.rules.price_list(found):
            say_table(table)
        return
    games, problems = library.rules.games()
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
    library = Library(catalogs)
    found = library.named(game)
    path = file or Path(f"{found.id}-list.yaml")
    text = library.rules.starter(found)
    write(path, text.encode(), replace=False)
    if not library.rules.open(found, ListFile.from_text(text, str(path)), NO_TERMS).force.legal:
        say("Muster could not make a legal list for this game: `muster check` says what it lacks.")
    flags = "".join(f" --catalogs {folder}" for folder in catalogs)
    say(f"Wrote {path}. Edit it, then run: muster build {path}{flags}")
