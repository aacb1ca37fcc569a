"""A list is built, mended and printed in each of seven games, from an empty Muster."""

from typing import NamedTuple

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.proof.real_data import DATA, MARKS
from tests.support import serving
from tests.web.player import add_units, choose, do, printed, start
from tests.web.test_routes import app

pytestmark = MARKS


def units(*names):
    return lambda page: add_units(page, *names)


def options(*labels):
    return lambda page: choose(page, *labels)


def click(*steps):
    return lambda page: do(page, *steps)


def count(label, number):
    return click((f'#details .counter:has(label:text-is("{label}")) input', str(number)))


def show(name):
    return click(f'#units .tree a:has(b:text-is("{name}")) >> nth=0')


SETTINGS, FIRST_FIX = click("#unit-"), click("#findings .error button >> nth=0")


class Play(NamedTuple):
    game: str
    faction: str
    limit: int | str
    build: list  # which ends with a mistake
    mend: list
    total: str  # added up from the prices in the data's files
    unit: str  # whose name is printed


PLAYS = {
    "wh40k-10e": Play(
        "Warhammer 40,000 10th Edition",
        "Xenos - Necrons",
        2000,
        [
            options("2. Strike Force (2000 Point limit)", "Awakened Dynasty"),
            units("Necron Warriors"),
            count("Warrior w/ gauss flayer", 20),
            units("Overlord"),
            options("Warlord", "Veil of Darkness"),
            lambda page: page.select_option("#joins", label="Necron Warriors"),
            SETTINGS,
            click("#details summary:has-text('Detachment')"),
            options("Canoptek Court"),
        ],
        [FIRST_FIX],
        f"{200 + 85} of 2000",
        "Necron Warriors",
    ),
    "wh40k-11e": Play(
        "Warhammer 40,000 11th Edition",
        "Chaos - World Eaters",
        2000,
        [
            options("2. Strike Force (2000 Point limit)", "Berzerker Warband", "Purge the Foe"),
            click("#details button:has-text('Add Angron'):has-text('as Warlord')"),
            units("Khorne Berzerkers", "Angron"),
        ],
        [FIRST_FIX],
        f"{350 + 180} of 2000",
        "Khorne Berzerkers",
    ),
    "age-of-sigmar-4th": Play(
        "Age of Sigmar 4.0",
        "Stormcast Eternals",
        1000,
        [
            options("Blazing Onslaught", "Siege of Ashes"),
            units("Regiment", "Knight-Arcanum"),
            options("General"),
            units("Liberators"),
            options("Reinforced"),
            units("Regiment", "Gardus Steel Soul"),
            options("General"),
        ],
        [FIRST_FIX],
        f"{120 + 2 * 90 + 160} of 1000",
        "Liberators",
    ),
    "wh40k-killteam": Play(
        "Warhammer 40,000: Kill Team (2024)",
        "Kommandos",
        "",
        [
            options("Add Kommando Boss Nob", "Big Choppa"),
            units(*["Kommando Boy"] * 8, "Kommando Dakka Boy", "Kommando Dakka Boy"),
        ],
        [FIRST_FIX],
        "",
        "Kommando Dakka Boy",
    ),
    "warhammer-the-old-world": Play(
        "Warhammer The Old World",
        "Dwarfen Mountain Holds",
        1000,
        [
            units("King"),
            options("General"),
            units("Quarrellers", "Thunderers", "Dwarf Warriors"),
            count("Dwarf Warrior", 20),
            units("Ungrim Ironfist"),  # who is a second King
        ],
        [click("#remove")],
        f"{125 + 45 + 50 + 20 * 8} of 1000",
        "Dwarf Warriors",
    ),
    "trenchcrusade": Play(
        "Trench Crusade",
        "New Antioch",
        700,
        [options("Disabled", "Add Lieutenant"), click("#copy"), units("Yeoman")],
        [FIRST_FIX],
        f"{70 + 35} of 700",
        "Yeoman",
    ),
    "boltaction": Play(
        "Bolt Action 2.0",
        "Armies of Germany",
        1000,
        [units("Heer Grenadier Squad"), count("Regular Soldier", 9), units("Elefant")],
        [options("Regular")],
        f"{10 * 10 + 510} of 1000",
        "Elefant",
    ),
}


@pytest.mark.parametrize("width", [1300, 390])
@pytest.mark.parametrize("repository", PLAYS)
def test_build_mend_and_print(page, repository, width):
    play = PLAYS[repository]
    page.set_viewport_size({"width": width, "height": 900})
    with serving(app()) as url:
        page.goto(url)
        page.fill("#source", str(DATA / "now" / f"{repository}.zip"))
        page.click("#add-source")
        expect(page.locator("#download")).to_be_hidden(timeout=60_000)
        start(page, play.game, play.faction, play.limit)
        expect(page.locator("#findings .error")).to_have_count(0)
        for step in play.build:
            step(page)
        expect(page.locator("#verdict")).to_have_text("not legal")
        for step in play.mend:
            step(page)
        expect(page.locator("#verdict")).to_have_text("legal")
        expect(page.locator(".budget")).to_contain_text(play.total)
        show(play.unit)(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert Axe().run(page).generate_snapshot() == ""
        assert all(play.unit in text for text in printed(page))
