"""`muster check` and `muster show`."""

import sys
from pathlib import Path

import click

from builder.app.checks import check_links
from builder.app.night.entrants import Entrants
from builder.cli.entries import check_entries, with_event_checked
from builder.cli.options import PATH, Reading, collection_option, json_option, reads_lists
from builder.cli.terminal import say, say_findings, say_json, say_table, say_unfielded, say_verdict
from builder.exchange.list_code import is_code, is_link
from builder.model.table import Table
from builder.model.words import one_line, series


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

    A list can be a list file, a PDF from Muster, a roster, or a .txt file with pasted text or
    links. A link from the app, in quotes, can stand for a file.

    Exits with 0 if all are legal, 1 if any is not, and 2 if any cannot be read.

    \b
    Examples:
      muster check my-list.yaml --limit 500
      muster check entries/ --event club-night.yaml
    """
    if as_json and as_csv:
        raise click.UsageError("Choose --json or --csv.")
    opener = with_event_checked(reading.opener())
    links = [each for each in lists if is_code(each) or is_link(each)]
    given = [Path(each) for each in lists if each not in links]
    results = [*check_entries(given, opener, collection), *check_links(links, opener, collection)]
    entrants = Entrants.of(results, opener.terms.event)
    if as_json:
        say_json([checked.as_json() for checked in results])
        if entrants.absent:
            say(f"Not entered: {series(entrants.absent, most=len(entrants.absent))}.", err=True)
    elif as_csv:
        from builder.exchange.spreadsheet import write_csv

        click.echo(write_csv(entrants.table()), nl=False)
    else:
        say_findings(finding for checked in results for finding in checked.findings)
        if results[1:] or reading.event or any(path.is_dir() for path in given):
            _say_entrants(entrants)
        elif results[0].force:
            say_verdict(results[0].force)
    sys.exit(max(checked.status for checked in results))


def _say_entrants(entrants: Entrants) -> None:
    if any(row.checked.findings for row in entrants.rows):
        say()
    for label in entrants.labels:
        say(label, dim=True)
    table = entrants.table()
    shown = [at for at, name in enumerate(table[0]) if name not in ("Catalog", "Changes")]
    header, *rows = ([row[at] for at in shown] for row in table)
    say_table(Table(header, rows, entrants.summary))
    for row in entrants.rows:
        if since := row.checked.since:
            say(f"{since.new.owner}, since the last round", bold=True)
            say("".join(f"  {one_line(line)}\n" for line in row.changes))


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
    else:
        click.echo(EXPORTS[style](force), nl=False)
    say_unfielded(force, err=style != "table")
    if explain:
        say("\n".join(explanation(force)) + "\n")
    say_findings(force.findings, err=style != "table")
    if style == "table":
        say_verdict(force)
    sys.exit(0 if force.legal else 1)
