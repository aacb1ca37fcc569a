"""`muster catalog`: tools for a catalog's author."""

import sys
from pathlib import Path

import click

from builder.app.catalog_tools import check_catalog, check_data, is_a_list, new_catalog, schema_of
from builder.app.files import files_in, write
from builder.app.library import Library
from builder.cli.options import PATH, catalogs_option, complete_game
from builder.cli.terminal import progress, say, say_findings, say_json
from builder.documents.yaml_tree import YAML_SUFFIXES
from builder.model.findings import Finding, MusterError
from builder.model.words import counted, slug


@click.group("catalog", short_help="Write and check a game of your own.")
def catalog_command() -> None:
    """Tools for a catalog's author.

    \b
    Example:
      muster catalog new "River Raiders"
      muster catalog check river-raiders.yaml
    """


@catalog_command.command()
@click.argument("name", default="My Game")
@click.argument("file", type=PATH, required=False)
def new(name: str, file: Path | None) -> None:
    """Write a small working game to edit. It never replaces a file.

    \b
    Example:
      muster catalog new "River Raiders" games/river-raiders.yaml
    """
    if file is None and name.lower().endswith(YAML_SUFFIXES):
        file, name = Path(name), Path(name).stem.replace("-", " ").title()
    if not 0 < len(slug(name)) <= len(name) <= 60:
        raise click.BadParameter("give a name of 1 to 60 letters", param_hint="NAME")
    path = write(file or Path(f"{slug(name)}.yaml"), new_catalog(name).encode(), replace=False)
    say(f"Wrote {path}. Try it: muster new {slug(name)} --catalogs {path.parent}")


@catalog_command.command()
@click.argument("files", nargs=-1, required=True, type=PATH, metavar="FILE...")
@catalogs_option
def check(files: tuple[Path, ...], catalogs: tuple[Path, ...]) -> None:
    """Find all the mistakes in a catalog or a guide. A folder stands for the catalogs in it.

    In a community game's folder or zip, it finds unknown constructs, dangling links and loops.

    \b
    Examples:
      muster catalog check river-raiders.yaml
      muster catalog check game-data.zip
    """
    statuses = [0]
    for file in files:
        with progress("Checking"):
            checked = check_data(file)
        if checked:
            statuses.append(_say_data(file, *checked))
        own = files_in(file, YAML_SUFFIXES) if file.is_dir() else [] if checked else [file]
        statuses += (_check_own(path, catalogs, is_named=path == file) for path in own)
    sys.exit(max(statuses))


def _say_data(path: Path, games: list[str], findings: tuple[Finding, ...]) -> int:
    say_findings(findings)
    errors = [finding for finding in findings if finding.is_error]
    found = f"{counted(len(errors), 'error')}, {counted(len(findings) - len(errors), 'warning')}"
    say(f"{path}: {'; '.join(games) or 'no game'}: {found}.", fg="red" if errors else "green")
    return max((2 if each.code == "unreadable" else 1 for each in errors), default=0)


def _check_own(path: Path, catalogs: tuple[Path, ...], is_named: bool) -> int:
    library = Library(catalogs, also=[path.parent])
    try:
        if not is_named and is_a_list(path, library):
            return 0  # a list that shares the folder
        summary, findings = check_catalog(path, library)
    except MusterError as error:
        say_findings(error.findings)
        return error.status
    say_findings(findings)
    errors = sum(finding.is_error for finding in findings)
    say(f"{path}: {summary or counted(errors, 'error') + '.'}", fg="green" if summary else "red")
    return 0 if summary else 1


@catalog_command.command()
@click.argument("game", required=False, shell_complete=complete_game)
@catalogs_option
def schema(game: str | None, catalogs: tuple[Path, ...]) -> None:
    """Print the JSON Schema for catalogs or, with GAME, for that game's lists.

    \b
    Example:
      muster catalog schema GAME > list.schema.json
    """
    say_json(schema_of(game, Library(catalogs)))
