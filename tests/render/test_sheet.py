import builtins
import logging
import re
from pathlib import Path

import pytest

from builder.desktop.codes import codes_in, qr
from builder.model.findings import MusterError
from tests.support import (
    GAMES,
    MODERN,
    example,
    job,
    opened,
    pages_of,
    print_job,
    rasters,
    save,
    soldiers,
    text_of,
)


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("game", GAMES)
def test_each_example_fits_one_page_with_no_complaint(caplog, game, paper):
    printed = print_job(example(game), {"paper": paper})
    with caplog.at_level(logging.WARNING, "weasyprint"):
        (page,) = pages_of(printed.sheet_pdf())
    assert [record.message for record in caplog.records if record.name == "weasyprint"] == []
    for expected in (
        printed.force.game.credit[:25],
        printed.force.game.label,
        printed.force.fingerprint,
        "Page 1 of 1",
    ):
        assert expected in page


def test_only_the_rules_and_rulings_in_use():
    text = text_of(job("game: tiny-wars\nlimit: 13\nunits: [Scout]").sheet_pdf())
    assert all(
        words in text
        for words in ("Slippery:", "2 of 13 credits", "Victory", "Activation cap per turn 4")
    )
    assert not any(words in text for words in ("Splash", "Blind spot"))


def test_a_factions_rule_is_written_out():
    catalog = "types: {Orc: 1}\nrules: {Bold: They never flee.}\nfactions: {Horde: {rules: [Bold]}}"
    assert "They never flee." in text_of(job("faction: Horde\nunits: [Orc]", catalog).sheet_pdf())


def test_it_is_repeatable():
    assert (
        print_job(example("shanghai-2095")).sheet_pdf()
        == print_job(example("shanghai-2095")).sheet_pdf()
    )


def test_sixty_models_repeat_the_header_and_number_the_pages():
    pages = pages_of(job(soldiers(60)).sheet_pdf())
    assert all("Move Range Acc" in page for page in pages[:2])
    assert all(f"Page {n} of {len(pages)}" in page for n, page in enumerate(pages, 1))


def test_a_block_moves_whole_to_the_next_page():
    blocks = ", ".join(f"b{n}: Start{n} {'some words ' * 125} End{n}" for n in range(7))
    pages = pages_of(job("units: [Orc]", f"types: {{Orc: 1}}\nreference: {{{blocks}}}").sheet_pdf())
    starts, ends = (
        [re.findall(rf"{mark}(\d)", page) for page in pages] for mark in ("Start", "End")
    )
    assert starts == ends
    assert starts[0]
    assert starts[1]


def readable_code(printed):
    (text,) = {
        t
        for page in rasters(printed.sheet_pdf())
        for t in codes_in(page)
        if not t.startswith("MUSTER:")
    }
    return text


def test_the_readable_code_holds_the_force():
    assert readable_code(
        job("name: Zoë\ngame: tiny-wars\nlimit: 9\nunits: [2x Infantry, Artillery]")
    ).splitlines() == [
        "Zoë",
        "Tiny Wars",
        "9 of 9 credits",
        "Move/Health/Range/Damage",
        "2x Infantry: 2/2/2/1",
        "Artillery: 1/2/4-10/3",
    ]


def test_a_code_has_the_four_clear_modules_that_scanners_need():
    code = qr("A")  # the smallest QR code is 21 modules square
    assert code.side == 4 + 21 + 4
    assert code.runs[0] == (4, 4, 7)  # the top of the first corner mark


def test_a_big_force_drops_detail_and_says_so():
    printed = job(soldiers(25))
    assert "left out to fit" in readable_code(printed)
    assert "left out to fit" in text_of(printed.sheet_pdf())


def test_html_is_self_contained_and_escaped():
    html = job("name: <script>x</script>\ngame: tiny-wars\nunits: [Tank]").sheet_html().decode()
    assert "<script>" not in html
    assert set(re.findall(r"(?:url\(|src=\"|href=\")(\w+)", html)) == {"data"}


def test_odds_against_an_opponent():
    theirs = opened(MODERN + "units: [{name: Their Sniper, weapon: M14}]")
    assert "Their Sniper" in text_of(
        print_job(example("modern-miniature-combat"), versus=theirs).sheet_pdf()
    )


def test_own_templates_can_build_on_ours_and_cannot_fetch(tmp_path):
    secret = save("body::before {content: 'FETCHED'}", "secret.css").resolve()
    save(
        f'@import "{secret.as_uri()}";\n'
        f'{{% include "muster/sheet.css" %}} h1::after {{content: " CLUB"}}',
        "look/sheet.css",
    )
    text = text_of(print_job(example("tiny-wars"), templates=tmp_path / "look").sheet_pdf())
    assert ("Iron Column CLUB" in text, "FETCHED" in text) == (True, False)


def test_a_broken_template_is_named_with_its_line(tmp_path):
    save("fine\n{{ nothing.here }}", "look/sheet.html")
    with pytest.raises(MusterError, match=r"sheet\.html:2:1: error"):
        print_job(example("tiny-wars"), templates=tmp_path / "look").sheet_html()


def test_without_pango_build_writes_html_and_says_what_to_install(muster, monkeypatch):
    real = builtins.__import__

    def without_pango(name, *rest, **more):
        if name == "weasyprint":
            raise OSError("cannot load library 'libpango-1.0-0'")
        return real(name, *rest, **more)

    monkeypatch.setattr(builtins, "__import__", without_pango)
    result = muster("build", save("game: tiny-wars\nunits: [4x Tank]"))
    assert (result.exit_code, "Install Pango" in result.output) == (0, True)
    assert sorted(path.name for path in Path("output").iterdir()) == [
        "list-cards.pdf",
        "list-sheet.html",
    ]


def noted(note):
    return job(
        f"{MODERN}units: [{{weapon: M4A1, armour: Western, training: Western, notes: {note}}}]"
    )


@pytest.mark.parametrize(
    ("times", "block", "may_run_on"),
    [(10, "columns", False), (100, "columns", True), (250, "long", True)],
)
def test_a_long_note_is_printed_whole_where_it_is_quick_to_lay_out(times, block, may_run_on):
    printed = noted("Hold the ridge. " * times)
    before_it = printed.sheet_html().decode().partition("Hold the ridge")[0]
    assert re.findall(r'<div class="(columns|long)">', before_it)[-1] == block
    assert ("tall" in before_it.rpartition("<section")[2]) == may_run_on
    assert text_of(printed.sheet_pdf()).count("ridge") == times


def test_a_note_with_no_spaces_is_given_places_to_break_and_loses_nothing():
    printed = noted("ж" * 20_000)
    assert "ж" * 16 not in printed.sheet_html().decode()
    assert text_of(printed.sheet_pdf()).count("ж") == 20_000
