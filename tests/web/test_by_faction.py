"""A web page gets a community game file by file."""

import io

import pytest
from werkzeug import Response

from builder.app.library import Library
from builder.model import input_bounds
from tests.app.stand_in import REPO
from tests.rules.bsdata.invented import (
    DOCKERS,
    HEADING,
    SYSTEM,
    as_json,
    as_xml,
    catalogue,
    changed,
    files_of,
    install,
    link,
    model,
    part,
    rule,
    shared,
)
from tests.support import save
from tests.web.in_a_page import added, client_of, link_to, visit

PADDING = [rule(f"Rule {number}", "Long. " * 200) for number in range(10)]
ARMOURY = catalogue("Armoury", shared(model("Mule", cost=9)), *PADDING, library=True)
BYSTANDERS = catalogue("Stall Keepers", model("Hawker", cost=1), *PADDING)


def smugglers(library_name="Armoury"):
    uses = part("catalogueLinks", id="uses", name=library_name, targetId="armoury")
    return catalogue("Port - Smugglers", uses, link("mule"), model("Runner", cost=7))


def total(muster, faction="Smugglers", units="[Runner, Mule]"):
    return muster("check", save(f"{HEADING}faction: {faction}\nunits: {units}\n")).output


@pytest.fixture
def client():
    return client_of()


@pytest.mark.parametrize("spell", [as_xml, as_json])
def test_only_what_a_faction_needs_is_fetched(client, github, muster, spell):
    files = files_of(SYSTEM, DOCKERS, smugglers(), ARMOURY, BYSTANDERS, spell=spell)
    system, _, own, armoury, _ = files
    github.push_files(files)
    question = added(client, REPO, game="Harbour Wars")
    assert list(question["factions"].values()) == [
        *("Armoury", "Port - Dockers", "Port - Smugglers", "Stall Keepers")
    ]
    assert not github.sent_whole
    assert added(client, REPO, game="Harbour Wars", file=own)["faction"] == "Port - Smugglers"
    assert sorted(github.sent_whole) == sorted([system, own, armoury])
    assert not any("codeload" in path for path in github.asked)
    assert "16 pts" in total(muster)


@pytest.mark.parametrize("spell", [as_xml, as_json])
def test_a_library_that_has_been_renamed_is_found_by_glimpses(client, github, muster, spell):
    github.push_files(
        files_of(SYSTEM, smugglers("Port Smuggling"), ARMOURY, BYSTANDERS, spell=spell)
    )
    added(client, REPO, faction="Port - Smugglers", game="Harbour Wars")
    assert not any("Stall Keepers" in path for path in github.sent_whole)
    assert "16 pts" in total(muster)


def test_more_factions_come_from_the_same_commit_and_an_update_brings_those_in_use(
    client, github, muster
):
    first = github.push(SYSTEM, DOCKERS, smugglers(), ARMOURY, BYSTANDERS)
    added(client, REPO, file="Port - Smugglers.cat")
    dearer = changed(smugglers(), runner={"costs": [{"name": "pts", "typeId": "pts", "value": 8}]})
    renamed = changed(ARMOURY, armoury={"name": "Stables"})
    second = github.push(SYSTEM, DOCKERS, dearer, renamed, BYSTANDERS, day="2026-06-01")
    github.asked.clear()
    assert first[:10] in added(client, REPO, file="Port - Dockers.cat")["done"]
    assert github.asked == [f"/raw/{REPO}/{first}/Port - Dockers.cat"]
    assert second[:10] in added(client, "", "/games/harbour-wars/update")["done"]
    (game,) = Library().kept
    assert [version.id for version in game.versions] == [second, first]
    assert list(game.current.unfetched) == ["Stall Keepers.cat"]
    assert "17 pts" in total(muster)
    assert "Nothing is new" in added(client, "", "/games/harbour-wars/update")["done"]


def test_a_faction_that_is_not_here_is_never_taken_for_one_that_is(client, github, muster):
    github.push(SYSTEM, DOCKERS, catalogue("Port - Rogue Dockers", model("Foreman", cost=1)))
    added(client, REPO, file="Port - Rogue Dockers.cat")
    assert "“Dockers” of Harbour Wars has not been fetched" in total(muster, "Dockers", "[Foreman]")
    assert "1 pt" in total(muster, "Rogue", "[Foreman]")
    muster("data", "update")
    assert "40 pts" in total(muster, "Dockers", "[Foreman]")


def test_a_game_of_one_faction_or_none_asks_nothing(client, github):
    github.push(SYSTEM, DOCKERS)
    assert added(client, REPO)["faction"] == "Port - Dockers"
    github.push(changed(SYSTEM, hw={"id": "solo", "name": "Solo"}), repo="harbour/solo")
    assert "Added Solo" in added(client, "harbour/solo")["done"]


@pytest.mark.parametrize(
    ("fields", "instead", "problem"),
    [
        ({"file": "Armoury.cat"}, {}, "Armoury is not a faction that can be played."),
        ({"file": "../../other"}, {}, "is not a faction that can be played."),
        ({"faction": "Pirates"}, {}, "has no faction “Pirates”."),
        ({"file": "Port - Smugglers.cat"}, {"/raw": Response(status=429)}, "too many requests"),
        ({}, {f"/api/repos/{REPO}/git": Response("Sign in")}, "not one of GitHub's"),
    ],
)
def test_a_failure_changes_nothing(client, github, fields, instead, problem):
    github.push(SYSTEM, DOCKERS, smugglers(), ARMOURY)
    github.instead = instead
    assert problem in added(client, REPO, **fields)["problem"]
    assert not Library().kept


def test_the_files_together_are_within_the_bound_on_a_download(client, github, monkeypatch):
    github.push(SYSTEM, smugglers(), ARMOURY)
    monkeypatch.setattr(input_bounds, "DOWNLOAD_BYTES", 10_000)
    assert "over Muster's limit" in added(client, REPO, file="Port - Smugglers.cat")["problem"]


def test_a_link_offers_the_faction_that_is_missing_from_where_its_game_came(client, github):
    github.push(SYSTEM, DOCKERS, smugglers(), ARMOURY)
    added(client, REPO, file="Port - Dockers.cat")
    save(f"{HEADING}faction: Port - Smugglers\nunits: [Runner]\n", "theirs/run.yaml")
    link = link_to(client_of("theirs"), "run.yaml")
    github.asked.clear()
    page = visit(client, link).text
    assert "does not have that faction" in page
    assert f'name="source" value="{REPO}"' in page
    assert not github.asked
    added(client, REPO, faction="Port - Smugglers")
    assert "Keep a copy to edit" in visit(client, link).text


def test_a_whole_game_is_never_made_smaller(client, github):
    sha = github.push(SYSTEM, DOCKERS, BYSTANDERS)
    for file in ("Port - Dockers.cat", "Stall Keepers.cat", "Stall Keepers.cat"):
        added(client, REPO, file=file)
    assert added(client, REPO) == {"factions": {}}
    assert [(each.id, each.factions) for each in Library().kept[0].versions] == [(sha, 2)]
    client.post("/games/harbour-wars/remove")
    client.post("/upload", data={"file": (io.BytesIO(github.archives[sha]), "wars.zip")})
    assert "with more factions" in added(client, REPO, file="Stall Keepers.cat")["problem"]


def test_a_list_is_never_read_as_the_only_faction_that_is_here(client, github, muster):
    github.push(SYSTEM, DOCKERS, catalogue("Port - Night Shift", model("Foreman", cost=55)))
    added(client, REPO, file="Port - Dockers.cat")
    assert "No faction is named" in muster("check", save(f"{HEADING}units: [Foreman]")).output
    text = "Raid (55 points)\nDockers\nNight Shift\n\nCHARACTERS\n\nForeman (55 points)\n"
    said = muster("import", save(text, "raid.txt")).output
    assert "“Night Shift” of Harbour Wars has not been fetched" in said


def test_a_faction_that_an_earlier_version_lacks_is_read_from_the_newest(client, github, muster):
    first = github.push(SYSTEM, DOCKERS, BYSTANDERS)
    added(client, REPO, file="Port - Dockers.cat")
    github.push(SYSTEM, DOCKERS, BYSTANDERS, day="2026-06-01")
    added(client, "", "/games/harbour-wars/update")
    added(client, REPO, file="Stall Keepers.cat")
    said = total(muster, "Stall Keepers", f"[3x Hawker]\ndata: {first}")
    assert "3 pts" in said
    assert "It was read by its names" in said


def test_a_roster_names_the_faction_that_it_lacks(client, github, muster):
    github.push(SYSTEM, DOCKERS, BYSTANDERS)
    install(SYSTEM, BYSTANDERS)
    muster("export", save(f"{HEADING}units: [Hawker]"), "-o", "theirs.rosz", "--catalogs", "data")
    added(client, REPO, file="Port - Dockers.cat")
    for command in ("check", "import"):
        assert (
            "“Stall Keepers” of Harbour Wars has not been" in muster(command, "theirs.rosz").output
        )
