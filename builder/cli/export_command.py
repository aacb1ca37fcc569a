"""`muster export`."""

import sys
from pathlib import Path

import click

from builder.app.files import write
from builder.cli.options import PATH, Reading, reads_lists
from builder.cli.terminal import say, say_findings, say_verdict
from builder.exchange.zips import zipped
from builder.model.findings import MISTYPED
from builder.model.words import series


@click.command("export", short_help="Write a community game's list as a roster.")
@click.argument("list_file", type=PATH, metavar="LIST")
@click.option("-o", "--output", type=PATH, metavar="FILE", help="The .rosz or .ros to write.")
@click.option("--overwrite", is_flag=True, help="Replace the roster if it exists.")
@reads_lists
def export_command(list_file: Path, output: Path | None, overwrite: bool, reading: Reading) -> None:
    """Write a community game's list as a roster for BattleScribe or New Recruit.

    \b
    Example:
      muster export my-list.yaml -o my-list.rosz
    """
    path = output or Path(f"{list_file.stem}.rosz")
    if path.suffix.lower() not in (".ros", ".rosz"):
        raise click.BadParameter("give a name that ends in .rosz or .ros", param_hint="-o")
    opened = reading.opener().open(list_file)
    force, roster = opened.force, opened.workbook_to("export it").roster()
    say_findings(force.findings)
    say_verdict(force)
    if any(finding.code in MISTYPED for finding in force.findings):
        say("Nothing was written: the roster would lack what was not understood.")
    else:
        data = zipped({f"{path.stem}.ros": roster}) if path.suffix.lower() == ".rosz" else roster
        say(f"Wrote {write(path, data, replace=overwrite)}")
        if unfielded := series(unit.title for unit in force.unfielded):
            say(f"A roster has only what is fielded, so it lacks {unfielded}.", fg="yellow")
    sys.exit(0 if force.legal else 1)
