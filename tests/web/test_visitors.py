"""Forces that come in links."""

from pathlib import Path

import pytest

from builder.exchange import list_code
from builder.exchange.parcel import Parcel, Stamp
from tests.support import EXAMPLES, save
from tests.web.in_a_page import APP, client_of, link_to, visit
from tests.web.window import Window

SQUAD = "name: Squad\ngame: tiny-wars\nunits: [Scout, Tank]\n"


@pytest.fixture
def client():
    return client_of()


def shared(text=SQUAD):
    save(text, "theirs/a.yaml")
    return link_to(client_of("theirs"), "a.yaml")


def forces(client):
    return {each["name"]: each for each in client.get("/forces").json}


def test_a_link_that_is_opened_twice_is_one_force_with_its_sender_s_codes(client):
    link = shared()
    for _ in range(2):
        assert "Keep a copy to edit" in visit(client, link).text
    (mine,), (theirs,) = forces(client).values(), forces(client_of("theirs")).values()
    assert mine["isVisitor"]
    assert mine["link"] == theirs["link"]
    assert f":{mine['mark']}:" in link
    assert mine["mark"] == theirs["mark"]


def test_a_link_to_the_player_s_own_list_opens_that(client):
    save(SQUAD, "lists/a.yaml")
    assert "Edit this list" in visit(client, shared()).text
    assert list(forces(client)) == ["a.yaml"]


@pytest.mark.parametrize("made_mine_by", ["keeping", "editing"])
def test_a_link_never_changes_a_list_of_the_player_s(client, made_mine_by):
    visit(client, shared())
    if made_mine_by == "keeping":
        client.post("/lists/a.yaml/keep")
    else:
        Window(client).send(at="0", edit="field", key="count", value="3")
    before = Path("lists/a.yaml").read_bytes()
    for units in ("Titan", "Titan, APC"):
        visit(client, shared(SQUAD.replace("Scout, Tank", units)))
    assert Path("lists/a.yaml").read_bytes() == before
    mine, theirs = forces(client)["a.yaml"], forces(client)["a-2.yaml"]
    assert (len(forces(client)), mine["isVisitor"], theirs["isVisitor"]) == (2, False, True)
    assert theirs["link"] == f"{mine['link']}-2"
    assert "11 credits" in theirs["about"]


def test_a_link_keeps_the_codes_of_a_list_that_took_a_deleted_one_s_name(client):
    sender = client_of("theirs")
    shared()
    sender.post("/lists/a.yaml/delete")
    link = shared()
    visit(client, link)
    assert forces(client)["a.yaml"]["link"] == forces(sender)["a.yaml"]["link"]
    assert forces(client)["a.yaml"]["link"].endswith("-2")


@pytest.mark.parametrize(
    ("version", "credits", "said"),
    [("1", 5, "It was 5 credits for its player."), ("0", 6, "another version of the game")],
)
def test_a_force_that_was_made_under_other_rules_says_so(client, version, credits, said):
    stamp = Stamp(catalog="tiny-wars", version=version, costs={"credits": credits})
    assert said in visit(client, list_code.link_to(Parcel(SQUAD, stamp), APP)).text


def test_a_page_that_is_drawn_ahead_pins_nothing(client):
    save(SQUAD.replace("Tank", "Scout"), "lists/a.yaml")
    assert "Scout" in client.get(f"/forces/{forces(client)['a.yaml']['link']}").text
    assert Window(client).send(at="0", edit="remove") == 200
    assert "link/" not in Path("lists/a.yaml").read_text("utf-8")


def test_a_roster_cannot_be_shared(client):
    save((EXAMPLES / "rosters/brinewatch.json").read_bytes(), "lists/watch.json")
    assert "cannot travel in a link" in client.get("/lists/watch.json/share").text


def test_two_players_who_start_the_same_list_get_two_forces(client):
    for folder in ("ada", "bea"):
        sender = client_of(folder)
        sender.post("/new", data={"game": "tiny-wars", "start": "starter"})
        visit(client, link_to(sender, "starter-squad.yaml"))
    assert len({each["link"].partition("-")[0] for each in forces(client).values()}) == 2


def test_an_edition_that_a_link_replaces_is_in_the_trash(client):
    for text in (SQUAD, SQUAD.replace("Tank", "Titan")):
        visit(client, shared(text))
    assert "Tank" in Path("lists/.trash/a.yaml").read_text("utf-8")


def test_a_link_with_too_many_entries_is_not_worked_out(client, monkeypatch):
    link = shared("game: tiny-wars\nlimit: 99\nunits: [Tank, Tank, Tank]")
    monkeypatch.setattr("builder.model.input_bounds.LINK_UNITS", 2)
    monkeypatch.setattr("builder.app.opener.Opener.open_parcel", None)
    assert "limit of 2 units in a link" in visit(client, link).text


def test_a_force_past_the_bound_on_a_link_is_not_stored(client):
    page = visit(client, shared(SQUAD.replace("Tank", "1000x Tank"))).text
    assert "limit of 1,000 units in a link" in page
    assert not forces(client)
