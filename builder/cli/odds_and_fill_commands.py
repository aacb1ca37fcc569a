"""`muster odds` and `muster fill`."""

import shutil
import sys
from pathlib import Path

import click

from builder.analysis.attacks import no_odds
from builder.app.odds_and_fills import odds_between, ways_to_fill
from builder.cli.options import (
    PATH,
    Reading,
    collection_option,
    json_option,
    reads_lists,
    situations_option,
)
from builder.cli.terminal import progress, say, say_findings, say_json, say_table
from builder.documents.yaml_writer import entry_lines
from builder.exchange.report import amounts, odds_report
from builder.model.findings import Finding

_TARGET_WIDTH = 24
_TARGETS_ACROSS = 5  # where a big game's table is sent to a file


@click.command("odds", short_help="Exact chances of each unit against each target.")
@click.argument("list_file", type=PATH, metavar="LIST")
@click.argument("targets", type=PATH, required=False)
@situations_option
@json_option
@reads_lists
def odds_command(
    list_file: Path,
    targets: Path | None,
    situations: tuple[str, ...],
    as_json: bool,
    reading: Reading,
) -> None:
    """Show what each unit in LIST would do to each in TARGETS, or to the game's typical targets.

    \b
    Examples:
      muster odds mine.yaml theirs.yaml
      muster odds mine.yaml --with cover --json
    """
    from builder.render.terminal_tables import abilities_left_out, odds_table

    opener = reading.opener()
    lists = [opener.open(path) for path in (list_file, targets) if path]
    say_findings(
        (f for opened in lists for f in opened.force.findings if _bears_on_odds(f)), err=True
    )
    attack = lists[0].force.game.attack
    if attack is None:
        say(
            no_odds(lists[0].force),
            err=as_json,
        )
        if as_json:
            say_json([])
    else:
        with progress("Working out the odds"):
            odds = odds_between(lists[0], lists[1] if targets else None, situations)
        if as_json:
            say_json(odds_report(odds))
        elif not odds.targets or not odds.shooters:
            say("Nothing here can attack." if odds.targets else "Name a list of targets too.")
        else:
            across = _targets_across(len(odds.targets), lists[0].force.dense)
            for first in range(0, len(odds.targets), across):
                say_table(odds_table(odds, slice(first, first + across)))
            say(f"{odds.legend.replace('Small figures', 'The details')} {odds.note}".strip())
            for line in abilities_left_out(odds):
                say(line)
            if attack.situations and not situations:
                say(
                    f"--with takes {', '.join(situation.id for situation in attack.situations)}.",
                    dim=True,
                )
            say(lists[0].force.game.label, dim=True)
    sys.exit(0 if all(opened.force.legal for opened in lists) else 1)


def _targets_across(in_all: int, is_dense: bool) -> int:
    if sys.stdout.isatty():
        return max(shutil.get_terminal_size().columns // _TARGET_WIDTH - 1, 1)
    return _TARGETS_ACROSS if is_dense else in_all


def _bears_on_odds(finding: Finding) -> bool:
    return finding.is_error or finding.code == "broken-guide"


@click.command("fill", short_help="Legal ways to spend what is left.")
@click.argument("list_file", type=PATH, metavar="LIST")
@collection_option
@json_option
@reads_lists
def fill_command(list_file: Path, collection: Path | None, as_json: bool, reading: Reading) -> None:
    """Suggest legal ways to spend what is left, closest to the limit first.

    \b
    Examples:
      muster fill my-list.yaml --limit 500
      muster fill my-list.yaml --collection shelf.yaml
    """
    opened = reading.opener().open(list_file)
    with progress("Searching"):
        filling = ways_to_fill(opened, collection, grow=not as_json)
    say_findings(filling.obstacles, err=as_json)
    if as_json:
        say_json([{"add": way.add, "costs": amounts(way.force.costs)} for way in filling.ways])
    for number, way in enumerate(() if as_json else filling.ways, 1):
        say(f"# Way {number}: {way.force.total}. Add under `units`:", bold=True)
        say("".join(f"  {line}\n" for entry in way.add for line in entry_lines(entry)))
    if filling.growths:
        say(f"# {'Or make' if filling.ways else 'Make'} one of these changes:", bold=True)
    for growth in filling.growths:
        say(f"#   {growth.text}, for {growth.force.total}.")
    if filling.remark:
        say(filling.remark, err=as_json)
    sys.exit(0 if filling.ways or filling.growths or opened.force.legal else 1)
