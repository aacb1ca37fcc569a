"""Makes a list file from a photo, a PDF, a list code or a spreadsheet."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path

from builder.app.files import read_bytes
from builder.app.formats import PICTURE_SUFFIXES, ROSTER_SUFFIXES
from builder.app.host import Codes
from builder.documents.yaml_tree import YAML_SUFFIXES, decode
from builder.exchange import list_code
from builder.exchange.parcel import Parcel
from builder.exchange.spreadsheet import read_csv, read_xlsx
from builder.model import input_bounds
from builder.model.findings import Finding, unreadable
from builder.model.force import Game
from builder.rules.protocol import Rules


def list_from_spreadsheet(path: Path, game: Game, rules: Rules) -> tuple[str, list[Finding]]:
    """The text of a list, and warnings of what was left out of it."""
    read = read_xlsx if path.suffix.lower() == ".xlsx" else read_csv
    grids = read(read_bytes(path, input_bounds.SPREADSHEET_BYTES), str(path))
    return rules.from_spreadsheet(game, grids, str(path), path.stem)


def is_code(source: str) -> bool:
    return source.lstrip().upper().startswith(list_code.PREFIX)


def parcel_from(sources: Sequence[str], codes: Codes, pasted: Sequence[bool] = ()) -> Parcel:
    """Each source is a file's name, or a code that was pasted in its place."""
    texts: list[str] = []
    for source, is_pasted in zip_longest(sources, pasted):
        path = Path(source)
        if is_pasted or is_code(source):
            texts.append(source)
        elif path.suffix.lower() == ".pdf":
            from builder.exchange.pdf_attachments import parcel_in

            data = read_bytes(path, input_bounds.PDF_BYTES)
            if parcel := parcel_in(data, source):
                if sources[1:]:
                    raise unreadable(source, "This PDF holds a whole list.", "Import it by itself.")
                return parcel
            texts += codes.codes_in_scan(data, source)
        else:
            texts += _texts_in(path, codes)
    return list_code.decode(
        texts, "list code" if any(pasted) or is_code(sources[0]) else sources[0]
    )


def _texts_in(path: Path, codes: Codes) -> Iterator[str]:
    suffix = path.suffix.lower()
    if suffix in (*YAML_SUFFIXES, *ROSTER_SUFFIXES):
        raise unreadable(
            str(path), "This needs no importing.", "Give it straight to `muster build`."
        )
    if suffix in (".heic", ".heif", ".ods", ".xls"):
        hint = "Save a photo as JPEG, and a spreadsheet as .xlsx or CSV."
        raise unreadable(str(path), f"Muster cannot read {suffix} files.", hint)
    if suffix in PICTURE_SUFFIXES:
        texts = codes.codes_in_photo(read_bytes(path, input_bounds.IMAGE_BYTES), str(path))
        yield from filter(is_code, texts)
    else:
        yield decode(read_bytes(path, input_bounds.YAML_BYTES), str(path))
