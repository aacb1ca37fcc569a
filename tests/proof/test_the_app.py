"""Real games, fetched by faction, and real lists in links."""

import json
from pathlib import Path, PurePosixPath

import pytest

from builder.app.library import Library
from builder.app.opener import Opener
from tests.proof.big_lists import LISTS
from tests.proof.real_data import DATA, MARKS, TEXT_LISTS, files_in, two_thousand_points
from tests.support import pages_of, poor_photo, print_job, rasters, save
from tests.web.in_a_page import added, client_of

pytestmark = MARKS
APP = "https://harbour-wargames-club.github.io/muster/"


@pytest.mark.parametrize(
    ("name", "game", "faction"),
    [
        ("wh40k-10e", "Warhammer 40,000 10th Edition", "Xenos - Aeldari"),
        ("wh40k-10e", "Warhammer 40,000 10th Edition", "Imperium - Adeptus Astartes - Iron Hands"),
        ("wh40k-11e", "Warhammer 40,000 11th Edition", "Xenos - Necrons"),
        ("age-of-sigmar-4th", "Age of Sigmar 4.0", "Stormcast Eternals"),
        ("wh40k-killteam", "Warhammer 40,000: Kill Team (2021)", "Death Guard"),
        ("warhammer-the-old-world", "Warhammer The Old World", "Kingdom of Bretonnia"),
        ("trenchcrusade", "Trench Crusade", "Heretic Legion"),
    ],
)
def test_a_faction_fetched_alone_offers_what_the_whole_game_does(
    github, muster, name, game, faction
):
    files = files_in(name)
    github.push_files(files, "real/game")
    last = added(client_of(), "real/game", game=game, faction=faction)
    assert last.get("faction") == faction, last
    whole = Library([DATA / "now" / f"{name}.zip"]).community
    system = next(each for each in whole.systems if each.name == game)
    book = system.book(next(each for each in system.factions if each.name == faction))
    needed = {PurePosixPath(source.file.name).name for source in book.sources}
    assert set(files) - set(Library().kept[0].current.unfetched) >= needed
    assert len(set(github.sent_whole) - needed) <= 2  # a likely name can be the wrong one
    offered = ("games", game, "--faction", faction, "--json")
    mine = json.loads(muster(*offered).stdout)["types"]
    Path("community").rename("aside")
    everything = muster(*offered, "--catalogs", DATA / "now" / f"{name}.zip")
    assert mine == json.loads(everything.stdout)["types"] != []


@pytest.mark.parametrize(("name", "faction"), LISTS)
def test_two_thousand_points_scan_from_a_poor_photo(muster, name, faction):
    scan_poor_photos(muster, two_thousand_points(name, faction), DATA / "now" / f"{name}.zip", 1)


@pytest.mark.skipif(not TEXT_LISTS.is_dir(), reason="MUSTER_TEXT_LISTS names no folder")
def test_so_does_a_tournament_list_of_two_codes(muster):
    data = DATA / "now" / "wh40k-11e.zip"
    muster("import", TEXT_LISTS / "official-app.txt", "-o", "list.yaml", "--catalogs", data)
    scan_poor_photos(muster, Path("list.yaml"), data, 2)


def scan_poor_photos(muster, path, data, codes):
    opened = Opener(Library([data])).open(path)
    job = print_job(opened, {"app_url": APP}, even_if_illegal=True)
    assert len(job.sheet.list_codes) == codes
    pdf = job.sheet_pdf()
    (page,) = (number for number, text in enumerate(pages_of(pdf)) if "Open on a phone" in text)
    picture = rasters(pdf, 300)[page]
    for seed in range(5):
        photo = save(poor_photo(picture, seed), "photo.jpg")
        result = muster("import", photo, "-o", "again.yaml", "--overwrite", "--catalogs", data)
        assert opened.force.total in result.output
