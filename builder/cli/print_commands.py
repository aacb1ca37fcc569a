"""`muster build`, `cards` and `sheet`."""

import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any

import click

from builder.app.files import write
from builder.app.opener import Opener
from builder.app.print_job import PrintJob
from builder.cli.options import (
    FOLDER,
    PATH,
    Command,
    Reading,
    layout_given,
    reads_lists,
    situations_option,
    with_options,
)
from builder.cli.terminal import progress, say, say_findings, say_verdict
from builder.desktop.host import DESKTOP
from builder.desktop.pictures import pages_as_png
from builder.model.findings import MISTYPED, MusterError
from builder.model.layout_options import BACKS, CARD_SIZES, PAPERS, Layout

OUTPUT = Path("output")
_PRINTING = (
    click.option(
        "--paper", type=click.Choice(list(PAPERS), case_sensitive=False), help="A4 by default."
    ),
    click.option("--size", metavar="SIZE", help=f"{', '.join(CARD_SIZES)}, or as in 70x100mm."),
    click.option("--landscape/--portrait", default=None, help="Which way up the cards are."),
    click.option(
        "--backs",
        type=click.Choice(BACKS, case_sensitive=False),
        help="Core rules on the backs, for duplex or to fold.",
    ),
    click.option("--bleed", type=float, metavar="MM", help="Colour past the cut."),
    click.option("--one-per-page", is_flag=True, default=None, help="For a print shop."),
    click.option("--ink-saver/--full-colour", default=None, help="Leave out large fills."),
    click.option("--colour", "--color", help="The force's own: a name such as red, or 1f4e79."),
    click.option("--card-each", is_flag=True, default=None, help="A card for each copy of a unit."),
    click.option(
        "--groups-only/--with-members",
        default=None,
        help="Leave out the cards of a group's members: its own card tells all.",
    ),
    click.option(
        "--only", multiple=True, metavar="NAME", help="Cards for just this unit or group."
    ),
    click.option("--base-url", metavar="URL", help="Where the phone pages are published."),
    click.option("--app-url", metavar="URL", help="Where the app is hosted, for codes to open."),
    click.option(
        "--versus", type=PATH, metavar="LIST", help="Add this enemy's stats and rules, and odds."
    ),
    situations_option,
    click.option(
        "--font",
        "fonts",
        type=PATH,
        multiple=True,
        metavar="FILE",
        help="A font for glyphs that Muster's lacks.",
    ),
    click.option(
        "--templates", type=FOLDER, metavar="DIR", help="Your own sheet.html or sheet.css."
    ),
    click.option("--force", is_flag=True, help="Print a list that is not legal, marked as such."),
)


@dataclass(frozen=True, slots=True)
class Printing:
    reading: Reading
    layout: dict[str, Any]
    only: tuple[str, ...]
    versus: Path | None
    situations: tuple[str, ...]
    fonts: tuple[Path, ...]
    templates: Path | None
    force: bool

    def job(self, path: Path, opener: Opener) -> PrintJob | None:
        """Reports on the list. None if it is not to be printed."""
        opened = opener.open(path)
        say_findings(opened.force.findings)
        say_verdict(opened.force)
        if not (opened.force.legal or self.force):
            return None
        versus = opener.open(self.versus) if self.versus else None
        if versus and (unclear := [f for f in versus.force.findings if f.code in MISTYPED]):
            raise MusterError(*unclear)  # the odds would be against the wrong gear
        return PrintJob(
            opened,
            DESKTOP,
            self.layout,
            self.force,
            self.only,
            self.fonts,
            self.templates,
            versus,
            self.situations,
        )

    def run(self, path: Path, work: Callable[[PrintJob], Iterable[Path]]) -> None:
        job = self.job(path, self.reading.opener())
        if job is None:
            say("Nothing was printed. Put the list right, or print it anyway with --force.")
            raise click.exceptions.Exit(1)
        with progress("Printing") as job.progress:
            written = list(work(job))
        say_findings(job.warnings)
        for each in written:
            say(f"Wrote {each}")
        if not job.force.legal:
            raise click.exceptions.Exit(1)


def prints(command: Command) -> Command:
    @wraps(command)
    def gathered(reading: Reading, **given: Any) -> Any:
        layout = {
            key: value for key in Layout.model_fields if (value := given.pop(key)) is not None
        }
        layout_given(layout)
        rest = (
            given.pop(key)
            for key in ("only", "versus", "situations", "fonts", "templates", "force")
        )
        return command(printing=Printing(reading, layout, *rest), **given)

    return with_options(reads_lists(gathered), _PRINTING)


def _target(output: Path | None, list_file: Path, kind: str, suffixes: tuple[str, ...]) -> Path:
    if output is None or output.is_dir():
        return (output or OUTPUT) / f"{list_file.stem}-{kind}.pdf"
    if output.suffix.lower() not in suffixes:
        raise click.BadParameter(
            f"give a name that ends in {' or '.join(suffixes)}", param_hint="-o"
        )
    if output.resolve() == list_file.resolve():
        raise click.BadParameter("that is the file being read", param_hint="-o")
    return output


@click.command("build", short_help="Check a list, and write its cards and sheet.")
@click.argument("list_file", type=PATH, metavar="LIST")
@click.option("-o", "--output", type=PATH, default=OUTPUT, metavar="DIR", show_default=True)
@click.option(
    "--watch", is_flag=True, help="Build again whenever the list or its catalog is saved."
)
@prints
def build_command(list_file: Path, output: Path, watch: bool, printing: Printing) -> None:
    """Check a list, then write STEM-cards.pdf and STEM-sheet.pdf.

    \b
    Examples:
      muster build my-list.yaml
      muster build my-list.yaml --paper letter --backs long-edge
    """
    if not watch:
        printing.run(list_file, lambda job: job.build(output))
        return
    from builder.app.watch import saves

    reading = printing.reading
    also = [reading.event, printing.versus, printing.templates]
    for _ in saves(list_file, reading.catalogs, [path for path in also if path]):
        try:
            printing.run(list_file, lambda job: job.build(output))
        except MusterError as error:
            say_findings(error.findings)
        except click.exceptions.Exit:
            pass
        say("Watching for changes. Ctrl-C stops.", dim=True)
        sys.stdout.flush()


@click.command("cards", short_help="Write the unit cards only.")
@click.argument("list_file", type=PATH, metavar="LIST")
@click.option("-o", "--output", type=PATH, metavar="PDF", help="output/STEM-cards.pdf by default.")
@click.option("--png", is_flag=True, help="Write a picture of each card; -o then names a folder.")
@prints
def cards_command(list_file: Path, output: Path | None, png: bool, printing: Printing) -> None:
    """Write a list's unit cards.

    \b
    Examples:
      muster cards my-list.yaml --size tarot --ink-saver
      muster cards my-list.yaml --only Marksman -o reprint.pdf
    """
    if png:
        folder = output or OUTPUT / f"{list_file.stem}-cards"
        printing.run(
            list_file,
            lambda job: (write(folder / n, data) for n, data in job.card_pictures(pages_as_png)),
        )
    else:
        target = _target(output, list_file, "cards", (".pdf",))
        printing.run(list_file, lambda job: [write(target, job.cards_pdf())])


@click.command("sheet", short_help="Write the quick-reference sheet only.")
@click.argument("list_file", type=PATH, metavar="LIST")
@click.option(
    "-o", "--output", type=PATH, metavar="PDF|HTML", help="output/STEM-sheet.pdf by default."
)
@prints
def sheet_command(list_file: Path, output: Path | None, printing: Printing) -> None:
    """Write a list's quick-reference sheet, as a PDF or as one HTML file.

    \b
    Examples:
      muster sheet my-list.yaml --versus theirs.yaml
      muster sheet my-list.yaml -o sheet.html
    """
    target = _target(output, list_file, "sheet", (".pdf", ".html", ".htm"))
    make = PrintJob.sheet_pdf if target.suffix.lower() == ".pdf" else PrintJob.sheet_html
    printing.run(list_file, lambda job: [write(target, make(job))])
