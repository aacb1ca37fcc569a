import io

import pdfplumber
import pypdf
import pytest
from PIL import Image

from builder.desktop.host import DESKTOP
from builder.desktop.pictures import pages_as_png
from builder.render.cards.card import cards_of
from tests.support import (
    GAMES,
    MM,
    MODERN,
    as_file,
    codes,
    example,
    force,
    job,
    opened,
    pages_of,
    print_job,
    rasters,
    save,
    soldiers,
    text_of,
)

SIZES = {
    "poker": (63.5, 88.9),
    "bridge": (57.15, 88.9),
    "mini": (44.45, 63.5),
    "tarot": (70, 120),
    "3x5": (76.2, 127),
    "a6": (105, 148),
    "60x95mm": (60, 95),
}
RIFLEMEN = (
    MODERN
    + "units: [{name: Rifleman, weapon: AK47, count: 3}, {name: Rifleman, weapon: AK47, count: 2}]"
)


def plumbed(pdf):
    return pdfplumber.open(io.BytesIO(pdf)).pages


def cuts(page):
    """Where the cut marks lie, across and down."""
    across = sorted({round(line["x0"], 2) for line in page.lines if line["x0"] == line["x1"]})
    down = sorted({round(line["top"], 2) for line in page.lines if line["top"] == line["bottom"]})
    return across, down


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (215.9, 279.4))])
def test_nine_to_a_page_with_no_cover(paper, size):
    pdf = job(soldiers(10), paper=paper).cards_pdf()
    assert [page.count("Weapon") for page in pages_of(pdf)] == [9, 1]
    assert (plumbed(pdf)[0].width / MM, plumbed(pdf)[0].height / MM) == pytest.approx(
        size, abs=0.01
    )


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("landscape", [False, True])
@pytest.mark.parametrize("size", SIZES)
def test_cards_cut_true_and_hold_their_text(size, landscape, paper):
    printed = print_job(
        example("modern-miniature-combat"), {"size": size, "landscape": landscape, "paper": paper}
    )
    page = plumbed(printed.cards_pdf())[0]
    across, down = cuts(page)
    expected = SIZES[size][:: -1 if landscape else 1]
    assert ((across[1] - across[0]) / MM, (down[1] - down[0]) / MM) == pytest.approx(
        expected, abs=0.02
    )
    assert min(across[0], down[0], page.width - across[-1], page.height - down[-1]) >= 6 * MM - 0.01
    for char in page.chars:
        assert across[0] < char["x0"] < across[-1]
        assert not any(char["x0"] - 2 < cut < char["x1"] + 2 for cut in across)
        assert not any(char["top"] < cut < char["bottom"] for cut in down)


@pytest.mark.parametrize("game", GAMES)
def test_a_pdf_is_repeatable_titled_and_has_its_fonts(game):
    pdf = print_job(example(game)).cards_pdf()
    reader = pypdf.PdfReader(io.BytesIO(pdf))
    assert pdf == print_job(example(game)).cards_pdf()
    assert reader.metadata.title == f"{example(game).force.name}: unit cards"
    assert all(
        "/FontFile2" in font["/FontDescriptor"]
        for font in reader.pages[0]["/Resources"]["/Font"].values()
    )


def test_a_card_has_its_name_stats_sums_and_list():
    printed = job(
        MODERN
        + (
            "units: [{name: Red, units: [{name: Ash, weapon: RPK, armour: [Western, "
            "Special Forces]}]}]"
        )
    )
    text = text_of(printed.cards_pdf())
    for expected in (
        "Ash Red",
        "Weapon RPK",
        "Armour 5 = Western 4 + Special Forces 1",
        "▲",
        "house pts",
        printed.force.fingerprint,
    ):
        assert expected in text


def test_identical_entries_share_a_card_unless_asked():
    printed = job(RIFLEMEN)
    (card,) = cards_of(printed.force, printed.layout)
    assert (card.count, int(card.cost)) == (5, printed.force.costs["points"])
    each = text_of(job(RIFLEMEN, card_each=True).cards_pdf())
    assert all(f"Rifleman {number}" in each for number in range(1, 6))


@pytest.mark.parametrize(
    "difference", ["kit: flag", "notes: Wounded", "image: red.png", "name: Bob"]
)
def test_entries_that_differ_in_one_thing_get_a_card_each(difference):
    catalog = "types: {grunt: {cost: 1, slots: kit}}\nslots: {kit: {choices: {flag: 0}}}"
    printed = job(f"units: [grunt, {{type: grunt, {difference}}}, grunt]", catalog)
    assert [card.count for card in cards_of(printed.force, printed.layout)] == [2, 1]


TEAMS = """
    stats: {pay: {entered: true}}
    default-group: team
    types:
      team: {group: true, cost: 1, rules: drilled}
      grunt: 5
      hireling: {cost: = 2 + pay, stats: [pay]}
    rules: {drilled: Moves as one.}
"""


def faces(units):
    printed = job(f"units: {units}", TEAMS)
    return [(c.name, c.count, c.cost) for c in cards_of(printed.force, printed.layout)]


def test_a_card_counts_every_copy_of_the_groups_around_it():
    assert faces("[{count: 2, units: [3x grunt]}]") == [("Team", 2, "32"), ("Grunt", 6, "30")]


def test_like_units_in_different_groups_keep_their_own_cards():
    found = faces("[{name: Red, units: [grunt]}, {name: Blue, units: [grunt]}]")
    assert [name for name, *_ in found] == ["Red", "Grunt", "Blue", "Grunt"]


def test_a_price_that_lacks_an_entered_value_is_marked_as_a_least():
    (_, _, cost), _ = faces("[{units: [hireling]}]")
    assert cost == "1+"


def test_only_reprints_named_units():
    text = text_of(print_job(example("tiny-wars"), only=["old thunder"]).cards_pdf())
    assert ("Old Thunder" in text, "Artillery" in text) == (True, False)


def test_the_last_sentence_of_twelve_long_rules_is_on_paper():
    rules = ", ".join(f"r{n}: {'Many words of rule. ' * 20}End of rule {n}." for n in range(12))
    catalog = (
        f"rules: {{{rules}}}\ntypes: {{Hero: {{rules: [{', '.join(f'r{n}' for n in range(12))}]}}}}"
    )
    pdf = job("units: [Hero]", catalog).cards_pdf()
    assert "End of rule 11." in text_of(pdf)
    assert "2 of " in text_of(pdf)
    assert min(char["size"] for char in plumbed(pdf)[0].chars) >= 6.49


def test_both_kinds_of_model_print():
    catalog = (
        "stats: [move]\n"
        "types: {Gun Team: {profiles: {Gunner: {stats: {move: 41}}, Mule: {stats: "
        "{move: 73}}}}}"
    )
    printed = job("units: [Gun Team]", catalog)
    for text in (text_of(printed.cards_pdf()), text_of(printed.sheet_pdf())):
        assert "Gunner 41" in text
        assert "Mule 73" in text


@pytest.mark.parametrize("game", GAMES)
def test_ink_saver_has_no_large_fill_and_nothing_white(game):
    printed = print_job(example(game), {"ink_saver": True, "backs": "long-edge"})
    for page in (*plumbed(printed.cards_pdf()), *plumbed(printed.sheet_pdf())):
        assert all(min(char["non_stroking_color"]) < 0.5 for char in page.chars)
    for image in (*rasters(printed.cards_pdf(), 50), *rasters(printed.sheet_pdf(), 50)):
        grey = image.convert("L").reduce(12)  # squares of 6 mm
        assert grey.getextrema()[0] > 85  # a QR code is about half black, and a band is darker


@pytest.mark.parametrize(
    ("size", "is_sideways", "edge", "turns_like_a_book"),
    [
        ("poker", False, "long-edge", True),
        ("poker", False, "short-edge", False),
        ("90x180mm", True, "long-edge", False),
        ("90x180mm", True, "short-edge", True),
    ],
)
def test_a_back_lies_behind_its_front(size, is_sideways, edge, turns_like_a_book):
    """A page turns about its upright edge like a book, or about its top like a calendar."""
    printed = job("game: tiny-wars\nunits: [Tank]", backs=edge, size=size, paper="a4")
    front, back = plumbed(printed.cards_pdf())
    assert (front.width > front.height) == is_sideways
    ahead, behind = (
        max(page.rects, key=lambda r: r["height"] * r["fill"]) for page in (front, back)
    )
    if turns_like_a_book:
        corner = (back.width - behind["x1"], behind["top"])
    else:
        corner = (behind["x0"], back.height - behind["bottom"])
    assert corner == pytest.approx((ahead["x0"], ahead["top"]), abs=0.05)


def test_a_folded_back_lies_beside_its_front():
    (page,) = plumbed(job("game: tiny-wars\nunits: [Tank]", backs="fold").cards_pdf())
    fold = cuts(page)[0][0] + SIZES["poker"][0] * MM
    assert page.search("Tank")[0]["x1"] < fold < page.search("Shooting")[0]["x0"]


def test_steps_on_a_back_are_numbered_from_one():
    catalog = "types: {Orc: 1}\nreference: {turn: {on-back: true, steps: [March, Fight]}}"
    assert "1 March 2 Fight" in text_of(job("units: [Orc]", catalog, backs="long-edge").cards_pdf())


def test_with_no_rules_for_it_a_back_names_the_force():
    pdf = job("name: Red Band\nunits: [Orc]", "types: {Orc: 1}", backs="long-edge").cards_pdf()
    front, back = pages_of(pdf)
    assert "Orc" in front
    assert "Red Band" in back


def test_one_to_a_page_with_bleed():
    pdf = job(RIFLEMEN, one_per_page=True, bleed=3).cards_pdf()
    page = pypdf.PdfReader(io.BytesIO(pdf)).pages[0]
    assert (page.mediabox.width / MM, page.trimbox.width / MM) == pytest.approx(
        (69.5, 63.5), abs=0.01
    )


def test_a_list_with_no_units_still_has_a_page():
    assert "No units yet" in text_of(job("game: tiny-wars").cards_pdf())


def test_png_export():
    ((name, png),) = job(RIFLEMEN).card_pictures(pages_as_png)
    assert name == "01-rifleman.png"
    assert Image.open(io.BytesIO(png)).size == pytest.approx((750, 1050), abs=1)


@pytest.mark.parametrize(
    "name", ["Żółć İğşı", "Nguyễn Đức", "Ωμέγα Жук", "红灯笼", "<b>A & B</b>", "{{ x }}"]
)
def test_any_name_prints_as_typed(name):
    printed = job(f'game: tiny-wars\nname: "{name}"\nunits: [{{type: Tank, name: "{name}"}}]')
    assert name in text_of(printed.cards_pdf())
    assert name in text_of(printed.sheet_pdf())
    assert printed.warnings == []


def test_a_glyph_that_no_font_has_is_named():
    printed = job("game: tiny-wars\nunits: [{type: Tank, name: A\U0010fffd}]")
    printed.cards_pdf()
    (warning,) = printed.warnings
    assert "U+10FFFD" in warning.message
    assert "--font" in warning.hint


def test_a_photo_is_upright_and_scaled_down():
    turned = Image.Exif()
    turned[0x0112] = 6
    save(as_file(Image.new("RGB", (3000, 2000), "red"), "JPEG", exif=turned), "tank.jpg")
    (image,) = plumbed(job("game: tiny-wars\nunits: [{type: Tank, image: tank.jpg}]").cards_pdf())[
        0
    ].images
    assert image["srcsize"] == (600, 900)


@pytest.mark.parametrize(
    ("mode", "kind", "colour", "printed"),
    [
        ("RGB", "WEBP", (200, 0, 0), (200, 0, 0)),
        ("RGBA", "PNG", (0, 0, 0, 0), (255, 255, 255)),
        ("L", "JPEG", 90, (90, 90, 90)),
        ("I;16", "PNG", 0x8000, (128, 128, 128)),
    ],
)
def test_a_photo_keeps_its_colour_and_lies_on_white(mode, kind, colour, printed):
    photo = DESKTOP.pictures.card_photo(as_file(Image.new(mode, (40, 20), colour), kind), "a")
    assert Image.open(io.BytesIO(photo.jpeg)).getpixel((9, 9)) == pytest.approx(printed, abs=4)


@pytest.mark.parametrize(
    ("image", "code"),
    [
        ("gone.jpg", "image-missing"),
        ("../a.jpg", "image-outside"),
        ("/a.jpg", "image-outside"),
        ("link.jpg", "image-outside"),
    ],
)
def test_a_photo_must_be_in_the_folder(tmp_path, image, code):
    (tmp_path / "link.jpg").symlink_to(tmp_path.parent / "elsewhere.jpg")
    assert codes(force(f"game: tiny-wars\nunits: [{{type: Tank, count: 4, image: {image}}}]")) == [
        code
    ]


def test_a_forced_print_says_that_the_list_is_not_legal():
    printed = print_job(
        opened("game: tiny-wars\nlimit: 1\nunits: [Tank, Scout]"), even_if_illegal=True
    )
    assert text_of(printed.cards_pdf()).count("This list is not legal") == 2
    assert "This list is not legal" in text_of(printed.sheet_pdf())
