"""An edit in the browser moves no link that may have been printed."""

import random
import re
from pathlib import Path

import pytest

from builder.analysis.succession import register_for
from builder.app.opener import Opener
from builder.exchange.phone_page import page_in
from tests.phone.table import SOLDIERS
from tests.rules.bsdata.invented import FLEET, FLEET_SYSTEM, HEADING, SMUGGLERS, install
from tests.support import TRIES, save
from tests.web.test_routes import app, edit

TRIPLETS = "name: Three\ngame: tiny-wars\nunits: [Tank, Tank, 2x Tank]\n"
FILE = Path("lists/a.yaml")
pytestmark = pytest.mark.usefixtures("quick_sheets")


def served(text, catalogs=None):
    save(text, FILE)
    return app(catalogs=catalogs).test_client()


def page(client, name="a.yaml"):
    return page_in(client.get(f"/lists/{name}/phone", follow_redirects=True).text).register


def links(catalogs=None):
    return [unit.link for unit in Opener.with_catalogs(catalogs).open(FILE).force.walk()]


def test_a_list_with_no_codes_in_use_is_left_as_it_is_written():
    edit(served(TRIPLETS), "remove", "0")
    assert FILE.read_text() == TRIPLETS.replace("Tank, ", "", 1)


@pytest.mark.parametrize("use", ["phone page", "printed", "published", "base-url"])
def test_removing_one_of_three_twins_moves_no_link(muster, use):
    client = served(
        TRIPLETS + ("print: {base-url: 'https://a.example'}" if use == "base-url" else "")
    )
    if use == "phone page":
        page(client)
    elif use == "printed":
        client.get("/lists/a.yaml/cards.pdf?base-url=https://a.example")
    elif use == "published":
        muster("publish", FILE, "-o", "site")
    before = links()
    edit(client, "remove", "0")
    assert links() == before[1:]
    assert Opener.with_catalogs(None).open(FILE).force.costs == {"credits": 3 * 4}
    edit(client, "add", "", "tank")
    assert links()[-1] not in before


def test_a_recruit_does_not_inherit_from_one_who_was_removed(muster):
    client = served(SOLDIERS + "[{name: Ann, weapon: RPK}, {name: Cy, weapon: M4A1}]")
    muster("publish", FILE, "-o", "site")
    edit(client, "remove", "1")
    edit(client, "add", "", "soldier")
    edit(client, "toggle", "1", "weapon", "m4a1")
    edit(client, "field", "1", "name", "Dee")
    said = muster("publish", FILE, "-o", "site", "--force").output
    assert ("have left the force: Cy" in said, "offer a choice" in said) == (True, False)


def test_undo_takes_the_pins_back_with_the_edit():
    client = served(TRIPLETS)
    page(client)
    edit(client, "remove", "0")
    edit(client, "undo")
    assert FILE.read_text() == TRIPLETS


def test_a_renamed_list_keeps_its_page_and_a_new_one_of_its_old_name_gets_another():
    client = served(TRIPLETS.replace("Three", "A"))
    first = page(client).link
    client.post("/lists/a.yaml/rename", data={"title": "Other"})
    save(TRIPLETS.replace("Three", "A"), FILE)
    assert page(client, "other.yaml").link == first != page(client).link
    assert "<title>Other<" in client.get(f"/p/{first}.html").text


def test_an_edit_by_hand_is_followed_by_the_served_page():
    client = served(SOLDIERS + "[{weapon: M4A1}, {weapon: RPK}]")
    before = page(client)
    save(SOLDIERS.replace("Section", "Patrol") + "[{weapon: RPK}]", FILE)
    after = page_in(client.get(f"/p/{before.link}.html").text).register
    assert [unit.key for unit in after.present] == [before.units[1].key]


def test_a_community_lists_copies_keep_their_links():
    install(FLEET_SYSTEM, FLEET, SMUGGLERS)
    client = served(f"{HEADING}faction: Dockers\nunits: [Gang, 2x Gang, Gang]\n", "data")
    keys = [unit.key for unit in page(client).present if unit.name == "Gang"]
    assert len(keys) == 4
    edit(client, "remove", "0")
    assert [unit.key for unit in page(client).present if unit.name == "Gang"] == keys[1:]
    assert "duplicate-id" not in str(Opener.with_catalogs("data").open(FILE).force.findings[:])


@pytest.mark.parametrize("seed", range(TRIES // 5))
def test_any_edits_leave_each_unit_its_key_on_a_site_that_saw_none_of_them(muster, seed):
    dice, rifle = random.Random(seed), "{weapon: M4A1}"
    team = f"{{name: Team, units: [{rifle}, {rifle}]}}"
    client = served(f"{SOLDIERS}[{rifle}, {rifle}, {team}, {team}]")
    muster("publish", FILE, "-o", "site")
    site, lists = page(client), client.application.extensions["muster"].lists
    keys = {u.identity: site.keys[u.link] for u in lists.open("a.yaml").opened.force.walk()}
    for _ in range(8):
        force = lists.open("a.yaml").opened.force
        spots = [re.sub(r"\D+", ".", str(unit.address)).strip(".") for unit in force.walk()]
        at = dice.choice(spots or [""])
        change = dice.choice(
            [
                ("remove", at),
                ("copy", at),
                ("shift", at, "up"),
                ("add", at, "soldier"),
                ("move", at, "", ""),
                ("field", at, "name", dice.choice(["Team", "Ann", ""])),
                ("field", at, "notes", dice.choice(["Limps.", ""])),
                ("heading", "", "name", dice.choice("XYZ")),
            ]
        )
        edit(client, *change)
        if dice.random() < 0.3:
            page(client)
    force = lists.open("a.yaml").opened.force
    now = register_for(force, site).keys
    assert force.link == site.link
    for unit in force.walk():
        is_new = unit.identity not in keys
        assert (
            now[unit.link] not in keys.values() if is_new else now[unit.link] == keys[unit.identity]
        )
