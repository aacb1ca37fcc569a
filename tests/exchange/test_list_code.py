import io
import random
import string
import zlib
from pathlib import Path

import pypdf
import pytest
from PIL import Image, ImageFilter

import builder
from builder.exchange import list_code
from builder.exchange.parcel import Parcel, Stamp
from builder.model.findings import MusterError
from tests.support import as_file, job, pages_of, rasters, save, soldiers, text_of


def same_force(one, other):
    first, second = builder.check(one), builder.check(other)
    return all(
        first[key] == second[key] for key in ("name", "costs", "limits", "units", "fingerprint")
    )


def photographed(page, turn):
    tilted = page.convert("L").rotate(turn, Image.Resampling.BICUBIC, expand=True, fillcolor=200)
    return as_file(tilted.filter(ImageFilter.GaussianBlur(0.9)), "JPEG", quality=60)


@pytest.mark.parametrize("entries", [1, 10, 60, 300])
def test_a_list_comes_back_from_paper(muster, entries):
    pdf = job(soldiers(entries)).sheet_pdf()
    last = rasters(pdf)[-1]
    pictures = {
        "flat.png": as_file(last),
        "tilted.jpg": photographed(last, 7),
        "upside-down.jpg": photographed(last, 168),
    }
    for name, data in pictures.items():
        result = muster("import", save(data, name), "-o", f"{name}.yaml")
        assert result.exit_code == 0, result.output
        assert same_force("list.yaml", f"{name}.yaml")
    if entries == 300:
        assert "Company 1" not in pages_of(pdf)[-1]
        assert "photograph all" in pages_of(pdf)[-1]


def test_a_scanned_pdf_is_imported(muster):
    save(as_file(rasters(job(soldiers(3)).sheet_pdf())[0], "PDF", resolution=200), "scan.pdf")
    assert muster("check", "scan.pdf").exit_code == 2
    assert muster("import", "scan.pdf", "-o", "back.yaml").exit_code == 0
    assert same_force("list.yaml", "back.yaml")


@pytest.mark.parametrize("kind", ["cards", "sheet"])
def test_every_pdf_carries_the_list_without_comments(muster, kind):
    save("# secret plan\ngame: tiny-wars\nlimit: 20\nunits: [4x Tank]  # secret")
    muster(kind, "list.yaml", "-o", "printed.pdf")
    assert same_force("list.yaml", "printed.pdf")
    assert b"secret" not in pypdf.PdfReader("printed.pdf").attachments["list.yaml"][0]


def noise(length):
    return "".join(random.Random(1).choices(string.ascii_letters, k=length))


def parts():
    return list_code.encode(
        Parcel(
            f"game: tiny-wars\nunits: [{{type: Tank, notes: {noise(2000)}}}]\n",
            Stamp(stem="../../x"),
        )
    )


def test_a_pasted_code_may_be_shuffled_wrapped_and_repeated(muster):
    pasted = "\n".join(
        part[:70] + "\n" + part[70:].lower() for part in [*reversed(parts()), parts()[0]]
    )
    assert muster("import", "-", input=f"Here is my list: {pasted}").exit_code == 0
    assert noise(2000) in Path("x.yaml").read_text()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda p: [p[0], p[2]], "Part 2 of 3 is missing"),
        (lambda p: [p[0], p[1][:60] + p[1][61:], p[2]], "Part 2 of 3 of the list code is damaged"),
        (lambda p: [p[0].replace("MUSTER:1", "MUSTER:2")], "version 2"),
        (lambda p: [*p, *list_code.encode(Parcel("game: x", Stamp()))], "different lists"),
        (lambda p: list_code.encode(Parcel("x" * 3_000_000, Stamp())), "over 1 MB"),
        (lambda p: ["hello"], "No list code"),
    ],
)
def test_a_bad_code_is_refused(spoil, message):
    with pytest.raises(MusterError, match=message):
        list_code.decode(spoil(parts()), "code")


def test_a_list_too_big_for_codes_says_so():
    assert "too big for a list code" in text_of(
        job(f"game: tiny-wars\nunits: [{{type: Tank, notes: {noise(12_000)}}}]").sheet_pdf()
    )


def test_import_never_overwrites_unasked(muster):
    save("mine", "x.yaml")
    assert muster("import", *parts()).exit_code == 2
    assert Path("x.yaml").read_text() == "mine"


def test_a_code_that_holds_no_list_replaces_nothing(muster):
    codes = list_code.encode(Parcel("not: [a list", Stamp()))
    assert muster("import", *codes, "-o", save("mine"), "--overwrite").exit_code == 2
    assert Path("list.yaml").read_text() == "mine"


def test_a_pdf_bomb_is_refused():
    writer = pypdf.PdfWriter()
    writer.add_blank_page(10, 10)
    stream = writer.add_attachment("list.yaml", b"").pdf_object["/EF"]["/F"].get_object()
    stream.set_data(zlib.compress(bytes(20_000_000)))
    stream[pypdf.generic.NameObject("/Filter")] = pypdf.generic.NameObject("/FlateDecode")
    writer.write(data := io.BytesIO())
    assert "limit" in builder.check(save(data.getvalue(), "bomb.pdf"))["findings"][0]["message"]


@pytest.mark.parametrize("junk", [b"\n", b"x", b"1 0 obj\n", b"trailer\n<<"])
def test_junk_is_not_searched_to_its_end_for_a_list(muster, junk):
    result = muster("check", save(b"%PDF-1.7\n" + junk * 1_200_000, "junk.pdf"))
    assert result.exit_code == 2
    assert "This PDF is damaged" in result.output


@pytest.mark.parametrize(("bound", "said"), [("OBJECTS", "3 objects"), ("STEPS", "3 steps")])
def test_a_pdf_past_a_bound_is_told_which(monkeypatch, bound, said):
    path = save(job(soldiers(1)).cards_pdf(), "cards.pdf")
    monkeypatch.setattr(f"builder.model.input_bounds.PDF_{bound}", 3)
    assert f"limit of {said}" in builder.check(path)["findings"][0]["message"]
