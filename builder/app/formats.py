"""The kinds of file that Muster is given, told by the ends of their names."""

import re
from enum import Enum, auto
from pathlib import PurePath

from builder.app.files import YAML_BYTES_ON_DISK
from builder.documents.yaml_tree import YAML_SUFFIXES
from builder.model import input_bounds
from builder.model.findings import Hint, unreadable

ROSTER_SUFFIXES = (".ros", ".rosz", ".json")
LIST_SUFFIXES = (*YAML_SUFFIXES, ".pdf", *ROSTER_SUFFIXES)
# Pasted lists and links, with those that a browser saves. Many such files are neither.
TEXT_SUFFIXES = (".txt", ".text", ".md", ".url", ".webloc", ".desktop", "")
SPREADSHEET_SUFFIXES = (".csv", ".tsv", ".xlsx")
OTHER_SPREADSHEETS = (".ods", ".xls", ".numbers")  # known, so as to be refused by name
PICTURE_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif")
# The roster reader can say best what is wrong with these.
ROSTER_LIKE = (*ROSTER_SUFFIXES, ".xml", ".zip", ".cat", ".catz", ".gst", ".gstz")
_MOST_BYTES = {
    ".pdf": input_bounds.PDF_BYTES,
    **dict.fromkeys(PICTURE_SUFFIXES, input_bounds.IMAGE_BYTES),
    **dict.fromkeys(ROSTER_LIKE, input_bounds.ROSTER_BYTES),
    **dict.fromkeys(SPREADSHEET_SUFFIXES, input_bounds.SPREADSHEET_BYTES),
}


class Format(Enum):
    LIST = auto()
    PDF = auto()
    ROSTER = auto()


def most_bytes(file: str | PurePath) -> int:
    return _MOST_BYTES.get(PurePath(file).suffix.lower(), YAML_BYTES_ON_DISK)


def is_a_pdf(file: str | PurePath) -> bool:
    return PurePath(file).suffix.lower() == ".pdf"


def list_stem(path: PurePath) -> str:
    """Its own or, for a printout, that of the list that it was printed from."""
    return re.sub("-(cards|sheet)$", "", path.stem) if is_a_pdf(path) else path.stem


def format_of(file: str | PurePath) -> Format:
    suffix = PurePath(file).suffix.lower()
    if suffix in (*SPREADSHEET_SUFFIXES, *PICTURE_SUFFIXES):
        hint = Hint("Make a list from it with `muster import`.", "Drop it on the home page.")
        raise unreadable(str(file), "This is a spreadsheet or a picture, not a list.", hint)
    if suffix in ROSTER_LIKE:
        return Format.ROSTER
    return Format.PDF if is_a_pdf(file) else Format.LIST
