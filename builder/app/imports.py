"""Makes the text of a list from a photo, a PDF, a list code or a spreadsheet."""

from collections.abc import Sequence
from pathlib import Path, PurePath
from typing import NamedTuple

from builder.app.files import read_bytes
from builder.app.formats import (
    LIST_SUFFIXES,
    OTHER_SPREADSHEETS,
    PICTURE_SUFFIXES,
    ROSTER_SUFFIXES,
    most_bytes,
)
from builder.app.host import Codes
from builder.app.library import Library
from builder.documents.terms import refuse_an_event
from builder.documents.yaml_tree import YAML_SUFFIXES, decode, read_document
from builder.exchange import list_code
from builder.exchange.parcel import Parcel
from builder.exchange.spreadsheet import read_csv, read_xlsx
from builder.exchange.text_lists import pasted_list
from builder.model.findings import Finding, Hint, unreadable
from builder.model.pasted import Pasted


class Source(NamedTuple):
    file: str
    data: bytes

    @classmethod
    def at(cls, path: Path) -> "Source":
        return cls(str(path), read_bytes(path, most_bytes(path.name)))

    @property
    def suffix(self) -> str:
        return PurePath(self.file).suffix.lower()


def list_from_spreadsheet(source: Source, name: str, library: Library) -> tuple[str, list[Finding]]:
    """The text of a list, and warnings of what was left out of it."""
    game = library.named(name)
    grids = (read_xlsx if source.suffix == ".xlsx" else read_csv)(source.data, source.file)
    return library.rules_of(game).from_spreadsheet(
        game, grids, source.file, PurePath(source.file).stem
    )


def pasted_in(source: Source) -> Pasted | None:
    """None unless it is a list as text."""
    is_text = source.suffix not in (*LIST_SUFFIXES, *PICTURE_SUFFIXES, *OTHER_SPREADSHEETS)
    text = decode(source.data, source.file) if is_text else ""
    return None if list_code.has_code(text) else pasted_list(text, source.file)


def parcel_from(sources: Sequence[Source], codes: Codes) -> Parcel:
    """From one PDF, or from the parts of one list code."""
    texts: list[str] = []
    for source in sources:
        found = carried_by(source, codes)
        if isinstance(found, Parcel):
            if sources[1:]:
                raise unreadable(
                    source.file, "This PDF holds a whole list.", "Import it by itself."
                )
            return found
        texts += found
    return list_code.decode(texts, sources[0].file)


def carried_by(source: Source, codes: Codes) -> Parcel | list[str]:
    """The list that is attached to a PDF, or else any texts that may be parts of a list code."""
    file, data = source
    if source.suffix == ".pdf":
        from builder.exchange.pdf_attachments import parcel_in

        if found := parcel_in(data, file) or list(codes.codes_in_scan(data, file)):
            return found
        message = "This PDF has no Muster list attached, and shows no list code."
        hint = "If it was printed from another program's roster, use the roster's own file."
        raise unreadable(file, message, hint)
    if source.suffix in PICTURE_SUFFIXES:
        return list(filter(list_code.is_code, codes.codes_in_photo(data, file)))
    if source.suffix in OTHER_SPREADSHEETS:
        hint = "Save it as .xlsx or as CSV."
        raise unreadable(file, f"Muster cannot read {source.suffix} files.", hint)
    if source.suffix in ROSTER_SUFFIXES:
        raise unreadable(file, "This roster is a whole list.", "Import it by itself.")
    if source.suffix in YAML_SUFFIXES:
        refuse_an_event(read_document(decode(data, file), file))
        raise unreadable(
            file, "This needs no importing.", Hint("Give it straight to `muster build`.")
        )
    text = decode(data, file)
    list_code.refuse_a_bare_link(text, file)
    if not list_code.has_code(text):
        hint = (
            f"A code starts with {list_code.PREFIX} and is printed on every sheet. "
            "A list is read as the game's official app, New Recruit or Muster writes it."
        )
        raise unreadable(file, "No list code was found in this text, and no list.", hint)
    return [text]
