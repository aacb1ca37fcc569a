"""`muster diff`."""

from pathlib import Path

import click

from builder.analysis.differences import compare
from builder.app.checks import changes_report
from builder.cli.options import PATH, Reading, json_option, reads_lists
from builder.cli.terminal import say, say_json
from builder.exchange.report import amounts
from builder.model.findings import refusal


@click.command("diff", short_help="Show what changed between two lists.")
@click.argument("old", type=PATH)
@click.argument("new", type=PATH)
@json_option
@reads_lists
def diff_command(old: Path, new: Path, as_json: bool, reading: Reading) -> None:
    """Show what was added, removed, renamed, re-equipped and repriced, from OLD to NEW.

    Exits with 0 if NEW is legal, and with 1 if it is not.

    \b
    Example:
      muster diff last-week.yaml this-week.yaml
    """
    opener = reading.opener()
    before, after = opener.open(old).force, opener.open(new).force
    if (before.game.family or before.game.id) != (after.game.family or after.game.id):
        message = f"This list is for {after.game.name}, and the other for {before.game.name}."
        raise refusal("wrong-game", after.file, message, "Give two lists for one game.")
    comparison = compare(before, after)
    if as_json:
        ends = {
            end: {"file": force.file, "legal": force.legal, "costs": amounts(force.costs)}
            for end, force in (("old", before), ("new", after))
        }
        say_json({**ends, "changes": changes_report(comparison)})
    else:
        for line in ([] if comparison.differences else ["No unit differs."]) + comparison.lines:
            say(line)
    raise SystemExit(0 if after.legal else 1)
