"""`muster publish`."""

from pathlib import Path

import click

from builder.app.folder_store import FolderStore
from builder.app.publishing.publish import Published, publish
from builder.app.publishing.site_folder import SiteFolder
from builder.cli.options import PATH
from builder.cli.print_options import Printing, prints
from builder.cli.print_runs import Run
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
    run = Run(printing, lists, output)
    with run.batch("Publishing") as batch:
        site = SiteFolder(FolderStore(output))
        outcome = publish(run.jobs, site, run.opener, batch) if run.jobs else Published()
    run.written = outcome.written
    published = outcome.printed + outcome.unchanged
    unchanged = f", {outcome.unchanged:,} of them unchanged" if outcome.unchanged else ""
    whole = f"{output} has {counted(outcome.forces, 'force')}"
    summary = f"Published {counted(published, 'list')}{unchanged}. {whole}."
    run.finish(summary if published else "Nothing was published.")
