"""`muster build`, `cards` and `sheet`."""

import sys
from pathlib import Path

import click

from builder.app.files import write
from builder.app.print_job import PrintJob
from builder.cli.entries import is_one_file
from builder.cli.options import PATH
from builder.cli.print_options import Printing, prints
from builder.cli.print_runs import Files, Run, print_one
from builder.cli.terminal import say, say_findings
from builder.desktop.pictures import pages_as_png
from builder.model.findings import MusterError

OUTPUT = Path("output")
_lists_argument = click.argument("lists", nargs=-1, required=True, type=PATH, metavar="LIST...")


@click.command("build", short_help="Check lists, and write their cards and sheets.")
@_lists_argument
@click.option("-o", "--output", type=PATH, default=OUTPUT, metavar="DIR", show_default=True)
@click.option(
    "--watch", is_flag=True, help="Build again whenever the list or its catalog is saved."
)
@prints
def build_command(lists: tuple[Path, ...], output: Path, watch: bool, printing: Printing) -> None:
    """Check each list, then write STEM-cards.pdf and STEM-sheet.pdf.

    A folder stands for the lists in it.

    \b
    Examples:
      muster build my-list.yaml --paper letter --backs long-edge
      muster build entries/ --event club-night.yaml
    """
    if watch and not is_one_file(lists):
        raise click.UsageError("--watch takes one list.")
    if watch:
        _watch(lists[0], output, printing)
    elif is_one_file(lists):
        print_one(printing, lists[0], lambda job: job.build(output))
    else:
        Run(printing, lists, output).write_each(PrintJob.printouts, output)


@click.command("cards", short_help="Write the unit cards only.")
@_lists_argument
@click.option("-o", "--output", type=PATH, metavar="PDF", help="output/STEM-cards.pdf by default.")
@click.option("--png", is_flag=True, help="Write a picture of each card; -o then names a folder.")
@prints
def cards_command(
    lists: tuple[Path, ...], output: Path | None, png: bool, printing: Printing
) -> None:
    """Write each list's unit cards. A folder stands for the lists in it.

    Several lists that go to one PDF share its pages, each in its own colour.

    \b
    Examples:
      muster cards my-list.yaml --size tarot --ink-saver
      muster cards my-list.yaml --only Marksman -o reprint.pdf
      muster cards entries/ --event club-night.yaml -o night.pdf
    """
    file = None if png else _file_named(output, lists, (".pdf",))
    folder = output or OUTPUT
    if is_one_file(lists) and png:
        folder = output or OUTPUT / f"{lists[0].stem}-cards"
        print_one(
            printing,
            lists[0],
            lambda job: (write(folder / n, data) for n, data in job.card_pictures(pages_as_png)),
        )
    elif is_one_file(lists):
        target = file or folder / f"{lists[0].stem}-cards.pdf"
        print_one(printing, lists[0], lambda job: [write(target, job.cards_pdf())])
    elif file:
        from builder.app.night.printing import all_cards

        Run(printing, lists, file).write_one(all_cards, file)
    else:
        Run(printing, lists, folder).write_each(_pictures if png else _cards, folder)


@click.command("sheet", short_help="Write the quick-reference sheet only.")
@_lists_argument
@click.option(
    "-o", "--output", type=PATH, metavar="PDF|HTML", help="output/STEM-sheet.pdf by default."
)
@prints
def sheet_command(lists: tuple[Path, ...], output: Path | None, printing: Printing) -> None:
    """Write each list's quick-reference sheet, as a PDF or as one HTML file.

    A folder stands for the lists in it.

    \b
    Examples:
      muster sheet my-list.yaml --versus theirs.yaml
      muster sheet my-list.yaml -o sheet.html
      muster sheet entries/ -o sheets.pdf
    """
    file, folder = _file_named(output, lists, (".pdf", ".html", ".htm")), output or OUTPUT
    is_pdf = file is None or file.suffix.lower() == ".pdf"
    if is_one_file(lists):
        target = file or folder / f"{lists[0].stem}-sheet.pdf"
        make = PrintJob.sheet_pdf if is_pdf else PrintJob.sheet_html
        print_one(printing, lists[0], lambda job: [write(target, make(job))])
    elif file:
        from builder.app.night.printing import all_sheets_html, all_sheets_pdf

        Run(printing, lists, file).write_one(all_sheets_pdf if is_pdf else all_sheets_html, file)
    else:
        Run(printing, lists, folder).write_each(_sheet, folder)


def _file_named(
    output: Path | None, lists: tuple[Path, ...], suffixes: tuple[str, ...]
) -> Path | None:
    """None where it names a folder, which for several lists need not be there yet."""
    if output is None or output.is_dir() or not (output.suffix or is_one_file(lists)):
        return None
    if output.suffix.lower() not in suffixes:
        raise click.BadParameter(
            f"give a name that ends in {' or '.join(suffixes)}", param_hint="-o"
        )
    if is_one_file(lists) and output.resolve() == lists[0].resolve():
        raise click.BadParameter("that is the file being read", param_hint="-o")
    return output


def _cards(job: PrintJob) -> Files:
    return {"cards.pdf": job.cards_pdf()}


def _pictures(job: PrintJob) -> Files:
    return {f"cards/{name}": png for name, png in job.card_pictures(pages_as_png)}


def _sheet(job: PrintJob) -> Files:
    return {"sheet.pdf": job.sheet_pdf()}


def _watch(list_file: Path, output: Path, printing: Printing) -> None:
    from builder.app.watch import saves

    reading = printing.reading
    also = [reading.event, printing.versus, printing.templates]
    for _ in saves(list_file, reading.catalogs, [path for path in also if path]):
        try:
            print_one(printing, list_file, lambda job: job.build(output))
        except MusterError as error:
            say_findings(error.findings)
        except click.exceptions.Exit:
            pass
        say("Watching for changes. Ctrl-C stops.", dim=True)
        sys.stdout.flush()
