"""A community game through each command, and in the browser."""

import io
import json
import zipfile
from pathlib import Path

import pytest

import builder
from builder.exchange.zips import zipped
from builder.rules.bsdata.data import files
from tests.rules.bsdata.invented import (
    DOCKERS,
    HEADING,
    RAID,
    SYSTEM,
    as_json,
    catalogue,
    checked,
    entry,
    files_of,
    force,
    game,
    group,
    install,
    least,
    link,
    model,
    modifier,
    most,
    opened,
    rule,
    shared,
    system,
    unit,
    when,
)
from tests.support import save, text_of
from tests.web.test_routes import app

DATA = ("--catalogs", "data")


def packed(members, folder="harbour-wars-main/", comment=b""):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = comment
        for name, content in members.items():
            archive.writestr(folder + name, content)
    return data.getvalue()


@pytest.fixture
def raid():
    install(SYSTEM, DOCKERS)
    opened(RAID)


@pytest.fixture
def roster(raid, muster):
    assert muster("export", "list.yaml", "-o", "raid.rosz", *DATA).exit_code == 0
    return "raid.rosz"


def report(muster, *arguments):
    return json.loads(muster("check", *arguments, "--json").stdout)[0]


XML = files_of(SYSTEM, DOCKERS)
ZIPPED = {f"{name}z": zipped({name: data}) for name, data in XML.items()}
AS_SAVED = {
    "XML": XML,
    "JSON": files_of(SYSTEM, DOCKERS, spell=as_json),
    "zipped one by one": ZIPPED,
    "a zip": {"game.zip": packed(XML)},
    "a release": {"game.bsr": packed({"index.xml": "<dataIndex/>", **ZIPPED}, "")},
    "both plain and zipped": XML | {k: v for k, v in ZIPPED.items() if k.endswith(".catz")},
    "in capitals, with a mark": {k.upper(): b"\xef\xbb\xbf" + v for k, v in XML.items()},
    "UTF-16": {k: v.decode().replace("utf-8", "utf-16").encode("utf-16") for k, v in XML.items()},
    "beside other things": {**XML, "package.json": b"{}", "a.zip": packed({}), "b.json": b"[1,"},
}


@pytest.mark.parametrize("form", AS_SAVED)
def test_the_data_in_any_form(form):
    for name, data in AS_SAVED[form].items():
        save(data, f"data/{name}")
    army = checked(RAID)
    assert (army.verdict, army.costs, army.findings) == ("legal", {"pts": 145}, ())


@pytest.mark.parametrize("name", ["harbour wars", "hw", "harbour-wars-main", "Download"])
def test_a_game_answers_to_its_name_its_id_and_its_repository(name):
    save(packed(XML, comment=b"ab" * 20), "Download.zip")
    found = builder.check(save(f"game: {name}\ndata: abababa\nunits: []"), catalogs="Download.zip")
    assert (found["game"], found["catalog"]["version"]) == ("harbour-wars", "ab" * 20)


@pytest.mark.parametrize(("commit", "warned"), [("abc1234def", False), ("abc1235def", True)])
def test_a_downloads_folder_tells_its_commit(commit, warned):
    install(SYSTEM, DOCKERS, folder="data/harbour-wars-abc1234")
    found = [each.code for each in checked(f"data: {commit}\nunits: []").findings]
    assert ("other-catalog" in found) == warned


def test_a_roster_says_when_its_data_could_not_be_read(roster, muster):
    save(packed(XML)[:-30], "cut.zip")
    assert "This zip is damaged" in muster("check", roster, "--catalogs", "cut.zip").output


def test_a_game_that_is_not_at_hand_says_how_to_add_it(muster):
    result = muster("check", save(f"{HEADING}units: []"))
    assert (result.exit_code, "--catalogs" in result.output) == (2, True)


def test_community_data_never_takes_a_bundled_games_name(muster):
    install(system(name="Tiny Wars"))
    assert (
        report(muster, save("game: Tiny Wars\nunits: [Tank]"), *DATA)["catalog"]["origin"]
        == "bundled"
    )


def test_building_and_getting_the_list_back_from_its_pdf(raid, muster):
    cards, sheet = builder.build("list.yaml", catalogs="data")
    assert all(words in text_of(cards.read_bytes()) for words in ("Big Ann", '7"', "owe her money"))
    assert "Harbour Wars · community data" in text_of(sheet.read_bytes())
    again, original = report(muster, sheet, *DATA), report(muster, "list.yaml", *DATA)
    assert (again["fingerprint"], again["units"], again["findings"]) == (
        original["fingerprint"],
        original["units"],
        [],
    )


def test_the_table_and_the_sheet_have_its_gear_and_roles(raid, muster):
    assert "4× Maul" in muster("show", "list.yaml", "--format", "csv", *DATA).stdout
    muster("sheet", "list.yaml", "-o", "sheet.html", *DATA)
    assert "Troops" in Path("sheet.html").read_text("utf-8")


def test_games(raid, muster):
    games = json.loads(muster("games", "--json", *DATA).stdout)
    assert games[-1] == {
        "id": "harbour-wars",
        "name": "Harbour Wars",
        "origin": "community",
        "factions": ["Port - Dockers"],
    }
    assert {each["origin"] for each in games[:-1]} == {"bundled"}
    one = json.loads(muster("games", "hw", "--faction", "Dockers", "--json", *DATA).stdout)
    assert [list(each.values()) for each in one["types"]] == [
        ["Guild", "", {"pts": 0}],
        ["Foreman", "Hero", {"pts": 40}],
        ["Gang", "Troops", {"pts": 30}],
    ]
    options = " ".join(muster("games", "hw", "--type", "Foreman", *DATA).output.split())
    assert "Sea Boots 15 pts the Salt guild" in options


def test_games_and_new_take_a_faction_for_our_own_games_too(muster):
    catalog = "id: toy\nname: Toy\nfactions: [North, South]\ntypes:\n  Scout: {cost: 2}\n"
    save(catalog + "  Bear: {cost: 5, factions: north}", "data/toy.yaml")
    types = json.loads(muster("games", "toy", "--faction", "south", "--json", *DATA).stdout)[
        "types"
    ]
    assert [(each["name"], *each["costs"].values()) for each in types] == [("Scout", 2)]
    muster("new", "toy", "list.yaml", "--faction", "South", *DATA)
    assert report(muster, "list.yaml", *DATA)["faction"] == "South"
    assert muster("games", "toy", "--faction", "East", *DATA).exit_code == 2


def test_new_writes_a_legal_list_that_names_its_force_and_data(muster):
    install(SYSTEM, DOCKERS, catalogue("Pirates"))
    assert "--faction with Pirates or Port - Dockers" in muster("new", "hw", *DATA).output
    muster("new", "hw", "list.yaml", "--faction", "Dockers", *DATA)
    found, text = report(muster, "list.yaml", *DATA), Path("list.yaml").read_text("utf-8")
    assert (found["legal"], found["costs"], found["findings"]) == (True, {"pts": 40}, [])
    assert f"force: Crew\ndata: {found['catalog']['version']}" in text


def test_a_roster_is_checked_in_full_with_its_data_and_as_saved_without(roster, muster):
    full, bare = report(muster, roster, *DATA), report(muster, roster)
    assert (full["checked"], full["costs"], full["findings"]) == ("all", {"pts": 145}, [])
    assert (bare["checked"], "--catalogs" in bare["findings"][0]["hint"]) == ("costs", True)
    same = ("name", "game", "costs", "limits", "fingerprint", "units")
    assert [full[key] for key in same] == [bare[key] for key in same]
    assert full["catalog"]["origin"] == bare["catalog"]["origin"] == "imported"


def edit_the_data(*changes):
    path = Path("data/Port - Dockers.cat")
    for old, new in changes:
        path.write_bytes(path.read_bytes().replace(old, new))


def test_what_todays_data_changes_is_said(roster, muster):
    edit_the_data((b'value="40"', b'value="50"'), (b">4+<", b">3+<"), (b"6 inches", b"9 inches"))
    today = report(muster, roster, *DATA)
    assert [each["code"] for each in today["findings"]] == ["over-limit", "data-changed"]
    assert today["findings"][1]["message"] == (
        "Big Ann (Foreman) has changed since it was saved: it was 55 pts and is 65; "
        "Foreman had Save 4+ and has 3+; Loud is worded differently."
    )
    then = report(muster, roster, "--as-saved", *DATA)
    assert (then["legal"], then["checked"], then["costs"]) == (True, "costs", {"pts": 145})


def test_a_roster_with_a_choice_that_has_gone_is_read_as_saved(roster, muster):
    edit_the_data((b'id="lookout"', b'id="watchman"'))
    found = report(muster, roster, *DATA)
    assert (found["legal"], found["checked"], found["costs"]) == (True, "costs", {"pts": 145})
    assert "does not have Lookout" in found["findings"][-1]["message"]
    assert "legal. 145 of 150" in muster("import", roster, *DATA).output  # by its names


def test_import_gives_back_the_list_that_was_exported(roster, muster):
    assert muster("import", roster, *DATA).exit_code == 0
    again, original = report(muster, "raid.yaml", *DATA), report(muster, "list.yaml", *DATA)
    assert (again["units"], again["limits"]) == (original["units"], original["limits"])
    text = Path("raid.yaml").read_text("utf-8")
    assert all(words in text for words in ("joins: Night Shift", "owe her money", "force: Crew"))
    assert not any(words in text for words in ("ref:", "Cap", "pts"))
    assert "exists already" in muster("import", roster, *DATA).output
    assert "needs the data of Harbour Wars" in muster("import", roster, "-o", "b.yaml").output


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("units: [{type: Hand, with: [0x Rope]}]", "0x Rope"),
        ('units: [{type: Hand, with: [{ref: "r::gun"}]}]', 'ref: "r::gun"'),
        ("units: [{type: Hand, joins: b}, Hand, {type: Hand, id: b}]", "joins: hand-1"),
        ("units: [{type: Raid, name: Left, units: [Hand]}, {type: Raid, units: []}]", "name: Left"),
        ("units: [Hand, {type: Wing, faction: Pirates, units: [Parrot]}]", "faction: Pirates"),
        ("limit: 0\nunits: [Hand]", "limit: 0"),
    ],
)
def test_import_says_whatever_it_must_to_keep_the_choices(muster, text, written):
    guns = group("Left", link("gun", id="l")), group("Right", link("gun", id="r"))
    leads = rule("Leader", "It can join a Hand.")
    hand = model("Hand", entry("Rope", cost=1, defaultAmount=1), leads, *guns)
    rules = system(force("Fleet", force("Wing")), force("Raid"), limit=99)
    pirates = catalogue("Pirates", model("Parrot", cost=2))
    install(rules, catalogue("Dockers", shared(entry("Gun")), hand), pirates)
    assert opened(f"faction: Dockers\n{text}").force.findings == ()
    muster("export", "list.yaml", "-o", "a.ros", *DATA)
    assert "warning" not in muster("import", "a.ros", *DATA).output
    muster("export", "a.yaml", "-o", "b.ros", *DATA)
    assert written in Path("a.yaml").read_text("utf-8")
    assert Path("a.ros").read_bytes() == Path("b.ros").read_bytes()


def test_export_loses_nothing_and_replaces_nothing(roster, muster):
    assert "exists already" in muster("export", "list.yaml", "-o", roster, *DATA).output
    opened("units: [Forman]", "typo.yaml")
    assert (muster("export", "typo.yaml", *DATA).exit_code, Path("typo.rosz").exists()) == (
        1,
        False,
    )
    save("game: tiny-wars\nunits: [Tank]", "own.yaml")
    assert "not a community game" in muster("export", "own.yaml").output


def test_an_event_holds_lists_and_rosters_to_its_limit(roster, muster):
    save("game: hw\nlimit: 100", "event.yaml")
    save("game: tiny-wars\nlimit: 9\nunits: [4x Infantry]", "other.yaml")
    found = json.loads(muster("check", ".", "--event", "event.yaml", "--json", *DATA).stdout)
    assert [[each["code"] for each in one["findings"]] for one in found] == [
        ["over-limit"],
        ["wrong-game"],
        ["over-limit"],
    ]


def test_data_beside_the_lists_is_not_taken_for_a_roster(muster):
    install(SYSTEM, DOCKERS, spell=as_json)
    opened(RAID, "data/list.yaml")
    assert len(json.loads(muster("check", "data", "--json", *DATA).stdout)) == 1


def test_a_folder_of_lists_parses_the_data_once(raid, muster, monkeypatch):
    parsed, parser = [], files.XMLParser
    monkeypatch.setattr(files, "XMLParser", lambda **how: parsed.append(1) or parser(**how))
    assert muster("check", *["list.yaml"] * 5, *DATA).exit_code == 0
    assert len(parsed) == 2


def test_catalog_check_reports_to_the_datas_authors(muster):
    game(
        model("Hand", modifier("teleport", "pts", 1, id="m1")),
        model("Gull", link("gone")),
        shared(unit("Boat", link("boat"))),
        link("b", id="a"),
        link("a", id="b"),
        link("stores", container="catalogueLinks", name="Stores"),
    )
    result = muster("catalog", "check", "data")
    lines = Path("data/Dockers.cat").read_text("utf-8").splitlines()
    assert result.exit_code == 1
    for id_, words in (
        ("m1", "does not know the modifier type “teleport”"),
        ("to-gone", "leads to “gone”, which is not there"),
        ("to-boat", "go round in a loop, through Boat"),
        ("to-stores", "links to Stores, which is not there"),
    ):
        (said,) = (line for line in result.output.splitlines() if words in line)
        line = next(number for number, text in enumerate(lines, 1) if f' id="{id_}"' in text)
        assert f"Dockers.cat:{line}:" in said
    assert "1 error, 4 warnings" in result.output


def test_sound_data_passes_its_check(raid, muster):
    for path in ("data", "data/Port - Dockers.cat"):
        assert "0 errors, 0 warnings" in muster("catalog", "check", path).output


def test_the_browser_shows_a_list_and_switches_a_roster(roster, monkeypatch):
    monkeypatch.setenv("MUSTER_CATALOGS", "data")
    for name in ("list.yaml", roster):
        save(Path(name).read_bytes(), f"lists/{name}")
    client = app().test_client()
    assert "Add units" in client.get("/lists/list.yaml").text
    edit_the_data((b'value="40"', b'value="42"'))
    assert "147 of 150" in client.get(f"/lists/{roster}").text
    switch = {"edit": "as-saved", "value": "true", "version": ""}
    assert "145 of 150" in client.post(f"/lists/{roster}", data=switch).text
    assert "145 of 150" in client.get(f"/lists/{roster}").text
    assert "145 of 150" in client.get("/").text
    assert Path("lists", roster).read_bytes() == Path(roster).read_bytes()


def test_import_keeps_an_order_that_changes_a_price(muster):
    first = [when("before", 1, "any", "self"), when("instanceOf", 1, "cap", "self")]
    after_cap = when("atLeast", 1, "any", "parent", "localConditionGroups", first)
    gun = entry("Gun", modifier("increment", "pts", 10, after_cap), cost=1)
    game(model("Hand", entry("Cap", least(1), most(1)), gun))
    opened("units: [{type: Hand, with: [Cap, Gun]}]")
    muster("export", "list.yaml", "-o", "a.ros", *DATA)
    assert "warning" not in muster("import", "a.ros", *DATA).output
    assert report(muster, "a.yaml", *DATA)["costs"] == {"pts": 11}


def roster_of(forces):
    return save(f'<roster name="R" gameSystemId="hw"><forces>{forces}</forces></roster>', "a.ros")


def saved(tag, id_, inside="", number=1):
    holder = "forces" if inside.startswith("<force") else "selections"
    values = f'name="{id_}" entryId="{id_}" number="{number}" catalogueId="dockers"'
    return f"<{tag} {values}><{holder}>{inside}</{holder}></{tag}>"


def test_import_splits_a_stack_whose_models_differ(muster):
    game(unit("Gang", model("Hand", entry("Gun", cost=5), entry("Oar"), cost=1)))
    gear = saved("selection", "gun", number=3) + saved("selection", "oar", number=7)
    roster_of(
        saved("force", "crew", saved("selection", "gang", saved("selection", "hand", gear, 10)))
    )
    assert muster("import", "a.ros", *DATA).exit_code == 0
    text = " ".join(Path("a.yaml").read_text("utf-8").split())
    assert "count: 3, with: [Gun]" in text and "count: 7, with: [Oar]" in text
    assert report(muster, "a.yaml", *DATA)["costs"] == {"pts": 25}


def test_a_force_inside_one_that_does_not_offer_it(muster):
    game(rules=[force("Crew"), force("Raid")])
    found = report(muster, roster_of(saved("force", "crew", saved("force", "raid"))), *DATA)
    assert "Raid cannot be inside Crew." in [each["message"] for each in found["findings"]]


def test_a_clubs_own_files_are_not_taken_for_community_data(muster):
    save('{"id": "toy", "name": "Toy", "types": {"Scout": {"cost": 1}}}', "toy.json")
    assert (
        muster("check", save("game: toy\nunits: [Scout]"), "--catalogs", "toy.json").exit_code == 0
    )
    save("id: toy\nname: Toy\ntypes: {Scout: {cost: 1}}", "club/toy.yaml")
    save("", "club/notes.json"), save("junk", "club/photos.zip")
    assert [muster("catalog", "check", each).exit_code for each in ("club", "toy.json")] == [0, 0]


@pytest.mark.parametrize(("cost", "code"), [(0, "data-changed"), (5, "too-few")])
def test_gear_that_has_become_mandatory_is_added_only_if_it_is_free(muster, cost, code):
    game(model("hand", entry("Cap", least(1), most(1), cost=cost)))
    found = report(muster, roster_of(saved("force", "crew", saved("selection", "hand"))), *DATA)
    assert [each["code"] for each in found["findings"] if "Cap" in each["message"]] == [code]
