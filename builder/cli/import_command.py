"""`muster import`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from builder.app.files import YAML_BYTES_ON_DISK, refuse_if_over, write
from builder.app.formats import ROSTER_SUFFIXES, SPREADSHEET_SUFFIXES
from builder.cli.options import PATH, Reading, complete_game, faction_option, reads_lists
from builder.cli.terminal import progress, say, say_findings, say_verdict
from builder.documents.army_list import read_list
from builder.documents.list_file import ListFile
from builder.documents.yaml_tree import YAML_SUFFIXES
from builder.model.words import file_stem

if TYPE_CHECKING:
    from builder.app.imports import Source


@click.command("import", short_help="Make a list from text, a roster, a photo or a table.")
@click.argument("sources", nargs=-1, required=True, metavar="FILE...")
@click.option("-o", "--output", type=PATH, metavar="LIST", help="The list file to write.")
@click.option(
    "--game", shell_complete=complete_game, help="The game that a text or spreadsheet is for."
)
@faction_option
@click.option("--overwrite", is_flag=True, help="Replace the list file if it exists.")
@reads_lists
def import_command(
    sources: tuple[str, ...],
    output: Path | None,
    game: str | None,
    faction: str,
    overwrite: bool,
    reading: Reading,
) -> None:
    """Make a list file from pasted text, a roster, a spreadsheet, a PDF or photos of a list code.

    Text can be piped in with a dash. A code, or a link from the app, can stand for a file.

    \b
    Examples:
      muster import photo.jpg -o theirs.yaml
      muster import force.csv --game GAME -o force.yaml
      muster import army.txt
      muster import "https://club.example/muster/#MUSTER:1:..."
      muster import army.rosz
    """
    from builder.app.imports import Source, list_from_spreadsheet, parcel_from, pasted_in
    from builder.app.pasted_lists import list_from_pasted
    from builder.app.rosters import list_from_roster
    from builder.desktop import codes

    if output and output.suffix.lower() not in YAML_SUFFIXES:
        raise click.BadParameter("give a name that ends in .yaml", param_hint="-o")
    opener, first = reading.opener(), Path(sources[0])
    text, stem = "", first.stem
    if first.suffix.lower() in SPREADSHEET_SUFFIXES:
        if not game or sources[1:]:
            raise click.UsageError(
                "Give one spreadsheet, and say which game it is for with --game."
            )
        text, warnings = list_from_spreadsheet(Source.at(first), game, opener.library)
    elif first.suffix.lower() in ROSTER_SUFFIXES and not sources[1:]:
        file, data = Source.at(first)
        text, warnings = list_from_roster(data, file, opener.terms, opener.library)
    elif pasted := pasted_in((given := list(map(_source, sources)))[0]):
        if sources[1:]:
            raise click.UsageError("Give one list as text at a time.")
        with progress("Finding its options"):
            text, warnings = list_from_pasted(pasted, opener.library, game or "", faction)
        stem = file_stem(pasted.name) if sources[0] == "-" else stem
    if text:
        say_findings(warnings)
        path = write(output or Path(f"{stem}.yaml"), text.encode(), replace=overwrite)
        say(f"Wrote {path}")
        opened = opener.open(path)
    else:
        with progress("Reading"):
            parcel = parcel_from(given, codes)
        path = output or Path(f"{file_stem(parcel.stamp.stem)}.yaml")
        read_list(ListFile.from_text(parcel.text, str(path)))  # before anything is replaced
        write(path, parcel.text.encode(), replace=overwrite)
        say(f"Wrote {path}")
        opened = opener.open_parcel(parcel, str(path))
    say_findings(opened.force.findings)
    say_verdict(opened.force)
    sys.exit(0 if opened.force.legal else 1)


def _source(typed: str) -> "Source":
    from builder.app.imports import Source
    from builder.exchange.list_code import is_code, is_link

    if is_code(typed) or is_link(typed):
        return Source("link" if is_link(typed) else "list code", typed.encode(errors="replace"))
    if typed != "-":
        return Source.at(Path(typed))
    data = sys.stdin.buffer.read(YAML_BYTES_ON_DISK + 1)
    refuse_if_over(data, YAML_BYTES_ON_DISK, "standard input")
    return Source("standard input", data)
