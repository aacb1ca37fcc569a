"""Photos, PDFs, rosters, pasted lists and spreadsheets."""

import functools
import io
import zipfile
import zlib

import openpyxl
from PIL import Image

from benchmarks.bounds.case import (
    PAWN,
    TANK,
    Case,
    Command,
    check,
    each,
    muster,
    prose,
    several,
    toy,
    with_comments,
)
from builder.exchange.zips import zipped
from builder.model.input_bounds import MB
from tests.rules.bsdata.invented import entry, game, model
from tests.support import as_file, save

_UNIT = '<selection name="Hand #" type="model" number="1">{}</selection>'
_SHEET = "xl/worksheets/sheet1.xml"


def _photo(data: bytes, suffix: str) -> Command:
    save(data, f"photo.{suffix}")
    return toy(units=f"[{{type: Pawn, image: photo.{suffix}}}]", command="cards")


def _picture(width: int, height: int) -> Image.Image:
    return Image.radial_gradient("L").resize((width, height), Image.Resampling.NEAREST)


def photo_bytes(size: int) -> Command:
    return _photo(as_file(_picture(4000, 3000), "JPEG").ljust(size), "jpg")


def pixels(kind: str, count: int, **options: object) -> Command:
    picture = _picture(10_000, -(-count // 10_000)).convert("RGB")
    return _photo(as_file(picture, kind, **options), kind.lower())


jpeg = functools.partial(pixels, "JPEG", progressive=True)
png = functools.partial(pixels, "PNG", compress_level=1)
webp = functools.partial(pixels, "WEBP", method=0)


def pdf_of(text: str = TANK, others: int = 0, padding: int = 0) -> bytes:
    """Of four objects and a trailer, besides the others. pypdf would take long to write many."""
    packed = zlib.compress(text.encode())
    objects = [
        b"<</Type/Catalog/Pages 2 0 R/Names<</EmbeddedFiles<</Names[(list.yaml) 3 0 R]>>>>>>",
        b"<</Type/Pages/Kids[]/Count 0>>" + b" " * padding,
        b"<</Type/Filespec/F(list.yaml)/EF<</F 4 0 R>>>>",
        b"<</Filter/FlateDecode/Length %d>>\nstream\n%s\nendstream" % (len(packed), packed),
        *[b"<<>>"] * others,
    ]
    body, table = bytearray(b"%PDF-1.7\n"), [b"0000000000 65535 f \n"]
    for number, each_one in enumerate(objects, 1):
        table.append(b"%010d 00000 n \n" % len(body))
        body += b"%d 0 obj\n%s\nendobj\n" % (number, each_one)
    end = b"trailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%010d\n%%%%EOF\n" % (len(table), len(body))
    return bytes(body + b"xref\n0 %d\n" % len(table) + b"".join(table) + end)


def pdf_bytes(size: int) -> Command:
    return check(pdf_of(padding=size - len(pdf_of())), "list.pdf")


def pdf_objects(count: int) -> Command:
    return check(pdf_of(others=count - 5), "list.pdf")


def pdf_list(size: int) -> Command:
    return check(pdf_of(with_comments(TANK, size)), "list.pdf")


def pdf_steps(lines: int) -> Command:
    """Its end is looked for a line at a time."""
    return check(pdf_of() + b"junk\n" * lines, "list.pdf")


def _roster(units: str) -> bytes:
    force = f'<forces><force name="Crew"><selections>{units}</selections></force></forces>'
    return f'<roster name="Raid" gameSystemName="Harbour Wars">{force}</roster>'.encode()


def roster_bytes(size: int) -> Command:
    rule = f'<rules><rule name="Rule #"><description>{prose(10_000)}</description></rule></rules>'
    roster = _roster(each(_UNIT.format(rule), size // 10_200)).ljust(size)
    return check(zipped({"raid.ros": roster}), "raid.rosz")


def roster_units(count: int) -> Command:
    return check(_roster(each(_UNIT.format(""), count)), "raid.ros")


def roster_elements(count: int) -> Command:
    """Each unit is a hundred, with its gear."""
    units, rest = divmod(count - 4, 100)
    gear = each('<selection name="Tool #" number="1"/>', 98)
    whole = each(_UNIT.format(f"<selections>{gear}</selections>"), units)
    return check(_roster(whole + each(_UNIT.format(""), rest)), "raid.ros")


def roster_depth(depth: int) -> Command:
    pairs, odd = divmod(depth - 4, 2)
    opening, closing = '<selections><selection name="Tool">', "</selection></selections>"
    inside = opening * pairs + "<selections/>" * odd + closing * pairs
    return check(_roster(_UNIT.format(inside)), "raid.ros")


def zip_files(count: int) -> Command:
    others = {f"{number}.txt": b"" for number in range(count - 1)}
    return check(zipped({"raid.ros": _roster(_UNIT.format("")), **others}), "raid.rosz")


def _paste(units: str) -> Command:
    game(model("Hand", *(entry(f"Tool {number}") for number in range(2000)), cost=10))
    save(f"Raid (2000 points)\n\nDockers\n\n{units}", "raid.txt")
    return muster("import", "raid.txt", "--game", "Harbour Wars", "--catalogs", "data")


def pasted_lines(count: int) -> Command:
    units, odd = divmod(count - 2, 2)
    return _paste("Hand (10 points)\n• 1x Tool 1\n\n" * units + "Hand (10 points)\n" * odd)


def pasted_units(count: int) -> Command:
    return _paste(each("Hand (10 points)\n• 1x Tool #\n\n", count))


def _import(data: str | bytes, name: str) -> Command:
    save(f"id: toy\nname: Toy\n{PAWN}", "games/toy.yaml")
    return muster("import", save(data, name), "--game", "toy", "--catalogs", "games")


def _row(*cells: str) -> str:
    written = "".join(f'<c t="str"><v>{cell}</v></c>' for cell in cells)
    return f"<row>{written}</row>"


def _workbook(rows: str = "", after: str = "", sheets: int = 1, size: int = 0) -> Command:
    """Its first sheet is written here, since openpyxl would take long over a large one."""
    book = openpyxl.Workbook()
    for _ in range(sheets - 1):
        book.create_sheet()
    book.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as archive:
        files = {name: archive.read(name) for name in archive.namelist() if name != _SHEET}
    start = '<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">'
    rows = _row("type", "name") + _row("Pawn", "First") + rows
    sheet = f"{start}<sheetData>{rows}</sheetData>{after}</worksheet>".encode()
    files[_SHEET] = sheet.ljust(size - sum(map(len, files.values())))
    return _import(zipped(files), "force.xlsx")


def workbook_bytes(size: int) -> Command:
    """Most of it is cells that have a style and no value."""
    row = "<row>" + '<c s="0"/>' * 100 + "</row>"
    return _workbook(row * (size // 1020), size=size)


def csv_bytes(size: int) -> Command:
    rows = "type,name\n" + each("Pawn,P#\n", 1000)
    blank = ",".join([" " * 3] * 200) + "\n"
    return _import((rows + blank * ((size - len(rows)) // 800)).ljust(size).encode(), "force.csv")


def columns(count: int) -> Command:
    table = f"type, {several('Column #', count - 1)}\n"
    return _import(table + f"Pawn{',a' * (count - 1)}\n" * 1000, "force.csv")


def rows(count: int) -> Command:
    """Of which only a quarter can be entries."""
    units = each(_row("Pawn", "P#"), 4999)
    return _workbook(units + "<row/>" * (count - 5001))


def sheets(count: int) -> Command:
    return _workbook(sheets=count)


def merged(count: int) -> Command:
    """In tens of rows, across the columns."""
    tens, rest = divmod(count, 10)
    merges = '<mergeCell ref="C3:C12"/>' * tens + '<mergeCell ref="D3:D3"/>' * rest
    return _workbook(each(_row("Pawn", "P#"), 10), f"<mergeCells>{merges}</mergeCells>")


CASES = (
    Case("IMAGE_BYTES", "`cards`, a JPEG", photo_bytes, "over 30 MB", refuses=False),
    Case(
        "IMAGE_PIXELS", "`cards`, a progressive JPEG", jpeg, "65 megapixels", refuses=False, far=0
    ),
    Case("IMAGE_PIXELS", "`cards`, a PNG", png, "65 megapixels", refuses=False, far=0),
    Case("IMAGE_PIXELS", "`cards`, a WebP", webp, "65 megapixels", refuses=False, far=0),
    Case("PDF_BYTES", "a sound PDF", pdf_bytes, "over 50 MB", far=4),
    # A PDF with so many objects meets the bound on steps first.
    Case("PDF_OBJECTS", "a sound PDF", pdf_objects, "100,000 objects", far=8, is_sound=False),
    Case("pdf-list", "comments", pdf_list, "of 4 MB", edge=(4 * MB, 4 * MB + 1), is_sound=False),
    Case(
        "PDF_STEPS", "junk after its end", pdf_steps, "1,000,000 steps", edge=(2600, 2700), far=3000
    ),
    Case("ROSTER_BYTES", "long rules", roster_bytes, "10 MB"),
    Case("ENTRIES", "a roster", roster_units, "5,000 units", far=30),
    Case("ROSTER_ELEMENTS", "units with gear", roster_elements, "200,000 elements", far=0),
    Case("ROSTER_DEPTH", "gear in gear", roster_depth, "100 levels", far=1000),
    Case("ZIP_FILES", "a roster's zip", zip_files, "20,000 files", far=4),
    Case("PASTED_LINES", "`import`", pasted_lines, "5,000 lines"),
    Case("PASTED_UNITS", "`import`", pasted_units, "200 different units"),
    Case("SPREADSHEET_BYTES", "`import`, a workbook", workbook_bytes, "10 MB"),
    Case("SPREADSHEET_BYTES", "`import`, CSV", csv_bytes, "10 MB"),
    Case("SPREADSHEET_COLUMNS", "`import`, CSV", columns, "200 columns"),
    Case("SPREADSHEET_ROWS", "`import`, a workbook", rows, "20,000 rows", far=50),
    Case("SPREADSHEET_SHEETS", "`import`", sheets, "50 sheets", far=100),
    Case("SPREADSHEET_FILLED", "`import`", merged, "50,000 merged"),
)
