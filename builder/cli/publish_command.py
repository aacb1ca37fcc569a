"""`muster publish`."""

import sys
from pathlib import Path

import click

from builder.app.checks import ILLEGAL, LEGAL, lists_in
from builder.cli.options import PATH
from builder.cli.print_commands import Printing, prints
from builder.cli.terminal import progress, say, say_findings
from builder.model.findings import MusterError
from builder.model.words import counted


@click.command("publish", short_help="Write phone pages, for any web host.")
@click.argument("lists", nargs=-1, required=True, type=PATH, metavar="LIST...")
@click.option("-o", "--output", type=PATH, required=True, metavar="DIR")
@prints
def publish_command(lists: tuple[Path, ...], output: Path, printing: Printing) -> None:
    """Add a phone page for each list to a static site, with its PDFs and an index.

    The site keeps its other forces, and printed codes still open their units after an edit. A list
    that is not legal, or cannot be read or printed, is left out.

    \b
    Examples:
      muster publish lists/ -o site --base-url https://club.example/lists
      muster publish mine.yaml -o site --versus theirs.yaml
    """
    from builder.app.publishing.publish import Published, publish

    opener = printing.reading.opener()
    jobs, left_out, statuses = [], {}, [LEGAL]
    for path in lists_in(lists, opener):
        try:
            if job := printing.job(path, opener):
                jobs.append(job)
            else:
                left_out[str(path)] = "it is not legal. Put it right, or use --force"
            statuses.append(LEGAL if job and job.force.legal else ILLEGAL)
        except MusterError as error:
            say_findings(error.findings)
            left_out[str(path)] = "it cannot be read"
            statuses.append(error.status)
    with progress("Publishing", also_when_piped=True) as step:
        outcome = publish(jobs, output, opener, step) if jobs else Published()
    say_findings(outcome.warnings)
    for file, failure in outcome.failed.items():
        say_findings(failure.findings)
        left_out[file] = "it cannot be printed"
        statuses.append(failure.status)
    for written in outcome.written:
        say(f"Wrote {written}")
    for file, reason in left_out.items():
        say(f"Left out {file}: {reason}.", fg="red")
    if published := outcome.printed + outcome.unchanged:
        unchanged = f", {outcome.unchanged:,} of them unchanged" if outcome.unchanged else ""
        site = f"{output} has {counted(outcome.forces, 'force')}"
        say(f"Published {counted(published, 'list')}{unchanged}. {site}.", bold=True)
    else:
        say("Nothing was published.")
    sys.exit(max(statuses))
