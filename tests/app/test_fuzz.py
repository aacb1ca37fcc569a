"""Whatever is done to a file, there is a result or a finding. MUSTER_FUZZ sets how many tries."""

import json
import random
import re
from contextlib import suppress
from pathlib import Path

import pytest

import builder
from builder.app.catalog_tools import check_catalog
from builder.app.imports import Source, list_from_spreadsheet
from builder.app.library import Library
from builder.app.opener import Opener
from builder.exchange import list_code
from builder.exchange.plain_text import as_markdown
from builder.exchange.spreadsheet import as_csv
from builder.model.findings import MusterError
from tests.exchange.test_rosters import HARBOUR, as_json, priced, zipped
from tests.exchange.test_spreadsheets import SAVED
from tests.support import EXAMPLES, GAMES, ROOT, TRIES, example, phone_page, print_job, save

JUNK = [
    b"",
    b"0",
    b"-1",
    b"1e999",
    b"nan",
    b"99999999999",
    b"0.5",
    b"[]",
    b"{}",
    b"[[a]]",
    b"{a: b}",
    b"none",
    b"null",
    b"true",
    b"*a",
    b"&a",
    b"<<",
    b"= 1/0",
    b"= true",
    b"= 'x'",
    b"2D6",
    b"4+",
    b"50%",
    b"\t",
    b"\n",
    b":",
    b"- ",
    b"'",
    b'"',
    b"\xff",
    b"\0",
    "²红".encode(),
    b"x" * 300,
]


def mutants(data):
    for seed in range(TRIES):
        dice = random.Random(seed)
        pieces = re.split(rb"([\w.+%-]+)", data)
        for _ in range(dice.choice([1, 1, 2, 5])):
            at = dice.randrange(len(pieces))
            pieces[at | 1 if at + 1 < len(pieces) and seed % 4 else at] = dice.choice(
                dice.choice([JUNK, pieces[1::2]])
            )
        mutant = b"".join(pieces)
        yield mutant[: dice.randrange(len(mutant))] if seed % 10 == 9 else mutant


def use(path, library=None):
    """Reads a file, and puts the result to every quick use. Says whether it could be read."""
    with suppress(MusterError):
        opened = Opener(library or Library()).open(path)
        printed = print_job(opened, even_if_illegal=True)
        assert as_csv(opened.force) and as_markdown(opened.force) and phone_page(opened.force)
        assert printed.cards_pdf() and printed.sheet.page()
        return True
    return False


def seeds():
    yield from (
        (f"{game}.yaml", (EXAMPLES / "lists" / f"{game}.yaml").read_bytes()) for game in GAMES
    )
    yield "r.ros", HARBOUR.encode()
    yield "r.rosz", zipped(**{"r.ros": HARBOUR})
    yield (
        "r.json",
        as_json(
            [
                priced(
                    "A",
                    30,
                    selections=[priced("B", 2)],
                    rules=[{"name": "R", "description": "**d**"}],
                )
            ],
            32,
        ).encode(),
    )
    yield "r.pdf", None


@pytest.mark.parametrize(("name", "data"), list(seeds()), ids=[name for name, _ in seeds()])
def test_lists_rosters_and_pdfs(name, data):
    library = Library()
    for mutant in mutants(data or print_job(example("tiny-wars")).cards_pdf()):
        if not use(save(mutant, name), library):
            assert json.dumps(builder.check(name)["findings"][0]["message"])


@pytest.mark.parametrize(
    "path",
    [*(ROOT / "catalogs").glob("*.yaml"), EXAMPLES / "catalogs" / "emberwild.yaml"],
    ids=lambda path: path.stem,
)
def test_catalogs(path):
    sound = Library([path])
    starter = save(sound.native.starter(sound.named(path.stem)))
    for mutant in mutants(path.read_bytes()):
        library = Library([save(mutant, "games/game.yaml")])
        try:
            summary, findings = check_catalog(Path("games/game.yaml"), library)
        except MusterError as error:
            summary, findings = "", error.findings
        assert summary or findings
        if not findings:
            assert list(library.native.price_list(library.game_in(Path("games/game.yaml"))))
            use(starter, library)


@pytest.mark.parametrize("name", ["titled.CSV", "book.xlsx"])
def test_spreadsheets(name):
    library = Library()
    for mutant in mutants(SAVED[name]):
        with suppress(MusterError):
            assert "game:" in list_from_spreadsheet(Source(name, mutant), "mmc", library)[0]


def test_a_changed_code_is_never_a_different_list():
    parcel = print_job(example("fireteam")).parcel
    (code,) = list_code.encode(parcel)
    for seed in range(TRIES * 5):
        dice = random.Random(seed)
        at = dice.randrange(len(code))
        with suppress(MusterError):
            changed = code[:at] + dice.choice(["", "A", "7", ":", "9/", "é"]) + code[at + 1 :]
            assert list_code.decode([changed], "code").text == parcel.text
