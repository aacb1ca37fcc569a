"""`muster check` and `muster show`."""

import sys
from pathlib import Path

import click

from builder.app.checks import LEGAL, Checked, check_file, check_links, lists_in, passed_over
from builder.app.entrants import entrant_rows, entrants
from builder.cli.options import PATH, Reading, collection_option, json_option, reads_lists
from builder.cli.terminal import progress, say, say_findings, say_json, say_table, say_verdict
from builder.exchange.list_code import is_code, is_link
from builder.model.table import Table
from builder.model.words import counted, series


@click.command("check", short_help="Check that lists are legal.")
@click.argument("lists", nargs=-1, required=True, metavar="LIST...")
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print the organiser's table as CSV.")
@collection_option
@reads_lists
def check_command(
    lists: tuple[str, ...], as_json: bool, as_csv: bool, collection: Path | None, reading: Reading
) -> None:
    """Check lists, and report every problem. A folder stands for the lists in it.

    A link from the app, in quotes, can stand for a file.

    Exits with 0 if all are legal, 1 if any is not, and 2 if any cannot be read.

    \b
    Examples:
      muster check my-list.yaml --limit 500
      muster check entries/ --event club-night.yaml
    """
    if as_json and as_csv:
        raise click.UsageError("Choose --json or --csv.")
    opener = reading.opener()
    links = [each for each in lists if is_code(each) or is_link(each)]
    given = [Path(each) for each in lists if each not in links]
    results = []
    with progress("Checking") as step:
        paths = list(lists_in(given, opener))
        for number, path in enumerate(paths, 1):
            step(f"Checking list {number} of {len(paths)}")
            results.append(check_file(path, opener, collection))
        results += check_links(links, opener, collection)
    if others := passed_over(given):
        names = series((path.name + ("/" if path.is_dir() else "") for path in others), most=30)
        say(f"Not checked: {names}. `muster import` reads photos and spreadsheets.", err=True)
    if as_json:
        say_json([checked.as_json() for checked in results])
    elif as_csv:
        from builder.exchange.spreadsheet import write_csv

        click.echo(write_csv(entrant_rows(results)), nl=False)
    else:
        say_findings(finding for checked in results for finding in checked.findings)
        if results[1:] or reading.event or any(path.is_dir() for path in given):
            _say_entrants(results)
        elif results[0].force:
            say_verdict(results[0].force)
    sys.exit(max(checked.status for checked in results))


def _say_entrants(results: list[Checked]) -> None:
    header, *rows = entrant_rows(results)
    if any(checked.findings for checked in results):
        say()
    for label in sorted({checked.force.game.label for checked in results if checked.force}):
        say(label, dim=True)
    passed = [each.checked.force for each in entrants(results) if each.checked.status == LEGAL]
    legal = sum(force.checked == "all" for force in passed if force)
    title = f"{counted(len(rows), 'list')} in {counted(len(results), 'file')}: {legal} legal"
    if unsure := len(passed) - legal:
        title += f", {unsure} with no error found but not checked in full"
    header, *rows = ([*row[:5], row[-1]] for row in (header, *rows))
    say_table(Table(header, rows, title))


@click.command("show", short_help="Show a force, or copy it out as text.")
@click.argument("list_file", type=PATH, metavar="LIST")
@click.option("--explain", is_flag=True, help="Show the sum behind each stat and cost.")
@click.option(
    "--format",
    "style",
    type=click.Choice(["table", "text", "markdown", "csv"], case_sensitive=False),
    default="table",
    show_default=True,
)
@reads_lists
def show_command(list_file: Path, explain: bool, style: str, reading: Reading) -> None:
    """Show a force with its final stats and costs.

    \b
    Examples:
      muster show my-list.yaml --explain
      muster show my-list.yaml --format markdown
    """
    from builder.exchange.exports import EXPORTS
    from builder.render.terminal_tables import explanation, force_table

    if explain and style == "csv":
        raise click.UsageError("--explain does not go with --format csv.")
    force = reading.opener().open(list_file).force
    if style == "table":
        say_table(force_table(force))
        if unfielded := force.unfielded:
            say(f"Not fielded: {series((unit.title for unit in unfielded), most=100)}.\n")
    else:
        click.echo(EXPORTS[style](force), nl=False)
    if explain:
        say("\n".join(explanation(force)) + "\n")
    say_findings(force.findings, err=style != "table")
    if style == "table":
        say_verdict(force)
    sys.exit(0 if force.legal else 1)
