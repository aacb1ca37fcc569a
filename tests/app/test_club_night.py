"""An organiser's evening at the command line."""

import csv
import json
import pickle
import re
import shutil
from pathlib import Path

import pytest

from builder.app.library import Library
from builder.app.opener import Opener
from builder.desktop import cores
from builder.desktop.host import DESKTOP
from builder.exchange import list_code
from builder.model.colours import one_each
from tests.app.test_pasted_lists import APP
from tests.rules.bsdata import invented
from tests.support import EXAMPLES, MODERN, job, pages_of, print_job, rasters, save, text_of

EVENT = "game: tiny-wars\nlimit: 16\n"
HARBOUR = "game: Harbour Wars\n"
NIGHT = ("week2", "--event", "week2/event.yaml")


def squad(player, units="[2x Infantry, Tank]", more=""):
    return f"name: {player}s Squad\nplayer: {player}\ngame: tiny-wars\n{more}units: {units}\n"


def link_to(text):
    return list_code.link_to(job(text).parcel, "https://club.example/")


@pytest.fixture
def table(muster):
    def rows(*more):
        return list(csv.DictReader(muster("check", *NIGHT, "--csv", *more).stdout.splitlines()))

    return rows


@pytest.fixture
def found(muster):
    """The codes of the errors in one entry."""

    def codes(event, entry, *more):
        save(event, "week2/event.yaml")
        save(entry, "week2/ann.yaml")
        (report,) = json.loads(muster("check", *NIGHT, "--json", *more).stdout)
        return [each["code"] for each in report["findings"] if each["severity"] == "error"]

    return codes


@pytest.fixture
def raid(muster):
    """The same community army as a list and as a roster."""
    invented.install(invented.SYSTEM, invented.DOCKERS)
    path = save(invented.HEADING + invented.RAID.replace("\n    ", "\n"), "raid.yaml")
    muster("export", path, "-o", "raid.rosz", "--catalogs", "data")
    Path("week2").mkdir()
    return path


def test_every_kind_of_entry_and_every_other_file_is_accounted_for(muster, table):
    save(EVENT + "players: Ann, Bo, Cy, Dee, Eve, Flo, Gus, Hal", "week2/event.yaml")
    save(squad("ann"), "week2/one.yaml")
    muster("cards", save(squad("Bo")), "-o", "week2/two.pdf")
    text = muster("show", save("game: tiny-wars\nunits: [Tank, Scout]"), "--format", "text").stdout
    save(text, "week2/cy_list (1).txt")
    save(f"Dee: {link_to(squad('Dee'))}\nand {link_to(squad('Eve'))}\n", "week2/chat.txt")
    save(f"[InternetShortcut]\r\nURL={link_to(squad('Ivy'))}\r\n", "week2/link.url")
    save(link_to(squad("Flo"))[:-30], "week2/flo.txt")
    Path("week2/gus.yaml").symlink_to("gone.yaml")
    Path("week2/loop").symlink_to("loop")
    save("Bring dice.", "week2/notes.txt")
    save("Café at 7".encode("cp1252"), "week2/more.txt")
    save(f"# may-drop counts units\n{EVENT}", "week2/old-event.yaml")
    rows = table()
    assert [(row["Player"], row["Verdict"], row["Files"]) for row in rows] == [
        *(("Dee", "legal", "chat.txt"), ("Eve", "legal", "chat.txt")),
        *(("Cy", "legal", "cy_list (1).txt"), ("Flo", "unreadable", "flo.txt")),
        *(("Gus", "unreadable", "gus.yaml"), ("Ivy", "legal", "link.url")),
        *(("", "unreadable", "loop"), ("Ann", "legal", "one.yaml"), ("Bo", "legal", "two.pdf")),
        ("Hal", "not entered", ""),
    ]
    assert "link to a file that is not there" in rows[4]["Remarks"]
    assert "Ivy is not among the event's players" in rows[5]["Remarks"]
    result = muster("check", *NIGHT, "--json")
    assert "Not checked: more.txt, notes.txt and old-event.yaml" in result.stderr
    assert ("Not entered: Hal." in result.stderr, result.exit_code) == (True, 2)


@pytest.mark.parametrize(
    ("stem", "players", "player"),
    [
        ("Ann_Lee", "", "Ann Lee"),
        ("wk2-annLee-dockers", "[Ann, Ann Lee]", "Ann Lee"),
        ("ann (2)", "[Ann Lee, Bo Lee]", "Ann Lee"),
        ("lee", "[Ann Lee, Bo Lee]", "lee"),
        ("annual", "[Ann]", "annual"),
        ("cara_diaz_wk1", "[Cara Díaz, Cara Lee]", "Cara Díaz"),
        ("ann_week2", "[Ann Lee, Bo]", "Ann Lee"),
        ("bob_iron-will", "[Will, Bob Smith]", "bob iron-will"),
    ],
)
def test_a_rosters_player_is_in_its_files_name(raid, table, stem, players, player):
    save(f"{HARBOUR}players: {players}", "week2/event.yaml")
    shutil.copy("raid.rosz", f"week2/{stem}.rosz")
    assert table()[0]["Player"] == player


def test_two_players_with_one_roster_are_two_entries(raid, table):
    save(HARBOUR, "week2/event.yaml")
    for name in ("ann", "bo"):
        shutil.copy("raid.rosz", f"week2/{name}.rosz")
    assert [row["Player"] for row in table()] == ["ann", "bo"]


def test_all_are_priced_by_one_version_of_the_data(muster, raid):
    """The Foreman now costs 5 more, the boots have another id, and the Guild another name."""
    save(HARBOUR, "week2/event.yaml")
    save(raid.read_text() + "data: abcdef1234\n", "week2/ann.yaml")
    shutil.copy("raid.rosz", "week2/bo.rosz")
    save(APP, "week2/cy.txt")
    for path in Path("data").rglob("*.cat"):
        data = path.read_text().replace('"40"', '"45"').replace("sea-boots", "boots")
        path.write_text(data.replace('name="Guild"', 'name="Union"'))
    result = muster("check", *NIGHT, "--catalogs", "data", "--json")
    reports = json.loads(result.stdout)
    assert [report["costs"]["pts"] for report in reports[:2]] == [150, 150]
    assert reports[1]["legal"]
    (version,) = {report["catalog"]["version"] for report in reports}
    assert version[:10] in muster("check", *NIGHT, "--catalogs", "data").stdout


SOLDIER = MODERN + "units: [{name: Titan, weapon: RPG-7, armour: Western, training: Western}]"


@pytest.mark.parametrize(
    ("banned", "entry", "is_banned"),
    [
        ("[tank]", squad("Ann"), True),
        ("Titan, Combat Unit", squad("Ann", "[Scout]"), True),
        ("[Infantry]", squad("Ann", "[{type: APC, units: [Infantry]}]"), True),
        ("[Tank]", squad("Ann", "[Scout, {type: Tank, fielded: false}]"), False),
        ("[Tank]", squad("Ann", "[{type: Scout, name: Tank}]"), False),
        ("[rpg 7]", SOLDIER, True),
        ("[RPK]", SOLDIER, False),
    ],
)
def test_bans(found, banned, entry, is_banned):
    event = MODERN if entry == SOLDIER else EVENT
    assert found(f"{event}banned: {banned}", entry) == ["banned"] * is_banned


@pytest.mark.parametrize(
    ("banned", "breaches"),
    [
        ("Gang", 2),
        ("Maul", 1),
        ("Lookout", 1),
        ("hero", 1),
        ("Salt", 1),
        ("Tar", 0),
        ("Big Ann", 0),
    ],
)
@pytest.mark.parametrize("as_what", ["list", "roster", "saved roster"])
def test_bans_in_a_community_game(muster, raid, banned, breaches, as_what):
    save(f"{HARBOUR}banned: [{banned}]", "week2/event.yaml")
    shutil.copy(raid if as_what == "list" else "raid.rosz", "week2")
    data = () if as_what == "saved roster" else ("--catalogs", "data")
    (report,) = json.loads(muster("check", *NIGHT, "--json", *data).stdout)
    assert [each["code"] for each in report["findings"]].count("banned") == breaches


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("banned: [Titna]", "event.yaml:3:10: error: .*Titna.*\n.*Titan"),
        ("previous: ../week0", "event.yaml:3:11: error: .*week0"),
        ("may-drop: -1", "event.yaml:3:11: error: .*whole number"),
        ("players: {Ann: 1}", "event.yaml:3:10: error: .*takes names"),
        ("may_drop: 1\nbaned: [Tank]", "event.yaml:4:1: error: .*\n.*banned"),
    ],
)
def test_a_fault_in_the_event_is_said_once(muster, line, said):
    save(EVENT + line, "week2/event.yaml")
    save(squad("Ann"), "week2/ann.yaml")
    result = muster("check", *NIGHT)
    assert (result.exit_code, len(re.findall(said, result.output))) == (2, 1), result.output


def test_a_ban_that_a_community_game_lacks_is_doubted(muster, raid):
    save(f"{HARBOUR}banned: [Sea Boots, Boots, Gangs]", "week2/event.yaml")
    shutil.copy(raid, "week2")
    said = muster("check", *NIGHT, "--catalogs", "data").stderr
    assert re.findall("“(.+)” is banned, and is not in", said) == ["Boots", "Gangs"]


@pytest.mark.parametrize(
    ("units", "may_drop", "is_legal"),
    [
        ("[Tank, Scout, Infantry, Infantry]", 0, True),
        ("[2x Infantry, {type: Tank, name: Anvil}]", 0, True),
        ("[2x Infantry, {type: Tank, fielded: false}]", 0, True),
        ("[{type: APC, units: [2x Infantry]}, Tank]", 0, True),
        ("[Infantry, Tank]", 0, False),
        ("[Infantry, Tank]", 1, True),
        ("[2x Infantry, {type: Titan, name: Tank}]", 0, False),
        ("[4x Scout]", 2, False),
        ("[4x Scout]", 3, True),
    ],
)
def test_last_rounds_units_must_stay(found, units, may_drop, is_legal):
    save(squad("ANN"), "week1/first.yaml")
    event = f"{EVENT}previous: ../week1\n" + f"may-drop: {may_drop}" * bool(may_drop)
    assert found(event, squad("Ann", units)) == ["dropped-units"] * (not is_legal)


def test_each_players_changes_are_shown(muster, table):
    save(squad("Ann"), "week1/ann.yaml")
    save("units: [", "week1/bo.yaml")
    save("game: tiny-wars\nunits: [Scout]", "week1/third.yaml")
    save(EVENT + "previous: ../week1", "week2/event.yaml")
    save(squad("Ann", "[2x Infantry, {type: Tank, fielded: no}, Scout]"), "week2/ann.yaml")
    save(squad("Bo"), "week2/bo.yaml")
    save("game: tiny-wars\nunits: [Tank]", "week2/third.yaml")
    ann, bo, third = table()
    assert ann["Changes"] == "Added Scout (2 credits); Tank is not fielded"
    assert (bo["Verdict"], "has no list to compare" in bo["Remarks"]) == ("legal", True)
    assert third["Verdict"] == "not legal"
    result = muster("check", *NIGHT)
    assert "Ann · Anns Squad, since the last round\n  Added Scout" in result.stdout
    assert "No one is compared with the last round's bo.yaml" in result.stderr
    changes = json.loads(muster("check", *NIGHT, "--json").stdout)[0]["changes"]
    assert [each["change"] for each in changes] == ["added", "fielding"]


def test_a_newcomer_is_not_taken_for_a_namesake(found):
    save(squad("Ann Lee"), "week1/lee.yaml")
    assert found(EVENT + "previous: ../week1", squad("Ann", "[Scout]")) == []


def test_a_player_who_spells_their_name_anew_is_still_held_to_their_list(found):
    save(squad("Hal Jones"), "week1/hal.yaml")
    entry = squad("Hal Jones", "[Scout]").replace("player: Hal Jones", "player: Hal J.")
    assert found(EVENT + "previous: ../week1", entry) == ["dropped-units"]


def test_a_line_that_is_not_understood_leaves_a_text_partly_checked(raid, table):
    save(HARBOUR, "week2/event.yaml")
    save(APP, "week2/ann.txt")
    save(f"{APP}\nand a Kraken\n", "week2/bo.txt")
    ann, bo = table("--catalogs", "data")
    assert (ann["Verdict"], bo["Verdict"]) == ("legal", "no errors found; only partly checked")
    assert "“and a Kraken” was not understood" in bo["Remarks"]


def test_a_player_is_held_to_the_list_that_could_be_played(table):
    save(squad("Ann", "[3x Titan]"), "week1/ann.yaml")
    save(squad("Ann", "[Tank]"), "week1/ann (2).yaml")
    save(EVENT + "previous: ../week1", "week2/event.yaml")
    save(squad("Ann", "[2x Titan]"), "week2/ann.yaml")
    (row,) = table()
    assert (row["Verdict"], "compared with ann (2).yaml" in row["Remarks"]) == ("not legal", True)


def test_links_in_one_file_go_by_their_lists_names(table):
    def chat(week, **lists):
        texts = (f"name: {name}\ngame: tiny-wars\nunits: {units}" for name, units in lists.items())
        save("\n".join(map(link_to, texts)), f"{week}/chat.txt")

    chat("week1", Hammer="[2x Tank]", Swarm="[Scout]")
    chat("week2", Hammer="[Scout, Titan]", Swarm="[2x Scout]")
    save(EVENT + "previous: ../week1", "week2/event.yaml")
    assert [row["Verdict"] for row in table()] == ["not legal", "legal"]


def test_a_roster_and_a_list_are_compared_with_each_other(raid, found):
    Path("week1").mkdir()
    shutil.copy("raid.rosz", "week1/ann.rosz")
    event, data = f"{HARBOUR}previous: ../week1", ("--catalogs", "data")
    entry = raid.read_text().replace("Night Shift", "Day Shift").replace(", Lookout", "")
    assert found(event, entry, *data) == []
    assert found(event, entry.replace("  - Gang\n", ""), *data) == ["dropped-units"]


@pytest.fixture
def night():
    """Four decks of three cards, one entry that is not legal and one that cannot be read."""
    save(EVENT, "week2/event.yaml")
    for player in ("Ann", "Bo", "Cy", "杜"):
        own = "print: {paper: letter, size: tarot, colour: red}\n"
        save(squad(player, "[Infantry, Scout, Tank]", own), f"week2/{player}.yaml")
    save(squad("Eve", "[3x Titan]"), "week2/eve.yaml")
    save("units: [", "week2/flo.yaml")


def test_the_decks_share_pages_each_in_its_own_colour(muster, night):
    muster("cards", "week2/Ann.yaml", "-o", "week2/copy.pdf")
    result = muster("cards", *NIGHT, "-o", "week2/night.pdf")
    pdf = Path("week2/night.pdf").read_bytes()
    owners = [re.findall(r"(\w+) · \w+ Squad", page) for page in pages_of(pdf)]
    assert owners == [["Ann"] * 3 + ["Bo"] * 3 + ["Cy"] * 3, ["杜"] * 3]
    # An A4 page has three rows of poker cards, 88.9 mm high, and each begins with its band.
    page, top = rasters(pdf, dpi=25.4)[0], (297 - 3 * 88.9) / 2
    assert len({page.getpixel((12, round(top + 88.9 * row + 2))) for row in range(3)}) == 3
    assert re.findall(r"Left out week2.(\w+)", result.output) == ["eve", "flo"]
    assert result.exit_code == 2
    assert (
        "night.pdf" not in muster("cards", *NIGHT, "-o", "week2/night.pdf").output.split("Wrote")[0]
    )
    assert "a file being read" in muster("cards", *NIGHT, "-o", "week2/copy.pdf").output


def test_no_two_of_many_players_have_one_colour():
    colours = one_each(["#123456", None, "#123456", *[None] * 300])
    assert (colours[0], len(set(colours))) == ("#123456", 303)


def test_a_folder_is_built_twice_into_itself_and_no_file_takes_anothers_name(muster, quick_sheets):
    save(squad("Ann"), "week2/list.yaml")
    save(squad("Bo"), "week2/LIST.yml")
    save(squad("Cy", more="print: {size: 190x260mm, backs: fold}\n"), "week2/cy.yaml")
    for _ in range(2):
        result = muster("build", "week2", "-o", "week2")
    assert sorted(path.name for path in Path("week2").glob("*-cards.pdf")) == [
        *("LIST-cards.pdf", "list-2-cards.pdf")
    ]
    assert "Anns Squad" in text_of(Path("week2/list-2-cards.pdf").read_bytes())
    assert re.findall(r"Left out week2.(.+): it cannot be printed", result.output) == ["cy.yaml"]


def test_anothers_pdf_with_a_printouts_name_is_printed_and_kept(muster, quick_sheets):
    save(squad("Ann"), "week2/army.yaml")
    muster("cards", save(squad("Bo")), "-o", "week2/army-cards.pdf")
    bos = Path("week2/army-cards.pdf").read_bytes()
    assert "Printed 2 lists." in muster("build", "week2", "-o", "week2").output
    assert Path("week2/army-cards.pdf").read_bytes() == bos


def test_the_sheets_go_end_to_end(muster):
    paths = [save(squad(player), f"{player}.yaml") for player in ("Ann", "Bo")]
    muster("sheet", *paths, "-o", "all.pdf")
    pages = pages_of(Path("all.pdf").read_bytes())
    assert [re.search(r"\w+ Squad", page)[0] for page in pages] == ["Anns Squad", "Bos Squad"]


def test_other_cores_print_the_same_and_say_how_far_they_are(muster, night, monkeypatch):
    printed = []
    monkeypatch.setattr(cores, "_JOBS_TO_A_CORE", 1)
    for count in (1, 2):
        monkeypatch.setattr(cores, "CORES", count)
        result = muster("cards", *NIGHT, "-o", "night.pdf", "--base-url", "https://club.example")
        printed.append(Path("night.pdf").read_bytes())
    assert printed[0] == printed[1]
    assert "Printing 4 of 4" in result.stderr


def test_a_job_can_go_to_another_process_and_its_result_come_back(raid):
    library = Library([Path("data"), EXAMPLES / "catalogs"])
    for path in (raid, Path("raid.rosz"), *(EXAMPLES / "lists").iterdir()):
        sent = pickle.loads(pickle.dumps(print_job(Opener(library).open(path).closed())))
        assert sent.host is DESKTOP
        assert pickle.loads(pickle.dumps(cut := sent.cut_cards())) == cut
