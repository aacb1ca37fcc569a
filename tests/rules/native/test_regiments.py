"""Units of many models, whose size the player picks."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from builder.analysis.attacks import odds_of
from builder.render.cards.shapes import Box, Text
from tests.support import codes, force, job, opened, print_job, save, stats, text_of
from tests.web.test_routes import app

CATALOG = """
factions: [Free Cities]
stats: {attacks: , wounds: , size: {entered: true, start: 10, min: 5, max: 40}}
types:
  Pikes:
    models: = size
    cost-per-model: 6
    factions: free-cities
    stats: {attacks: 1, wounds: 2, size: }
    slots: [command]
    gear: Drum
slots:
  command:
    max: 3
    choices: {Champion: {cost: 10, one-model: true, add: {attacks: 1}}, Banner: 35, Drum: 0}
rules:
  phalanx: |
    It fights in ranks.

    It may not wheel.
limits: {banners: {of: banner, max: 1}}
tracks: {wounds: = wounds * models}
attack:
  heading: Chance of a wound
  shots: = attacks * models
  hit: {roll: D6, at-least: 6}
  kill: []
  targets: [Anyone]
"""


def pikes(size, more="", limit=1000):
    entry = f"{{type: Pikes, stats: {{size: {size}}}, {more}}}"
    return f"faction: Free Cities\nlimit: {limit}\nunits: [{entry}]"


@pytest.mark.parametrize("size", [3, 45])
def test_a_size_out_of_bounds_is_an_error_and_is_priced_as_typed(size):
    found = force(pikes(size), CATALOG)
    assert (codes(found), found.costs) == (["bad-value"], {"points": 6 * size})
    assert stats(found.units[0])["size"] == size


def test_a_blank_size_does_not_make_a_regiment_free():
    blank = CATALOG.replace("start: 10, ", "")
    assert codes(force("faction: Free Cities\nlimit: 50\nunits: [Pikes]", blank)) == ["blank-cost"]


def test_hints_say_what_can_be_done():
    (mistyped,) = force(pikes(5, "models: 20"), CATALOG).findings
    assert "stats: {size: 20}" in mistyped.hint
    (banners,) = force(pikes(25, "command: Banner"), CATALOG).findings
    assert "once for each model" in banners.hint


@pytest.mark.parametrize(
    ("owned", "fielded", "said"),
    [(10, pikes(40), "has 10 of the 40"), (100, pikes(20, "count: 2"), "legal. 240")],
)
def test_a_collection_counts_miniatures(muster, owned, fielded, said):
    opened(fielded, CATALOG)
    save(f"- {{type: Pikes, stats: {{size: {owned}}}}}", "owned.yaml")
    assert (
        said
        in muster("check", "list.yaml", "--catalogs", "games", "--collection", "owned.yaml").output
    )


def test_fill_picks_a_size(muster):
    opened(pikes(10, limit=6 * 17), CATALOG)
    best = json.loads(muster("fill", "list.yaml", "--catalogs", "games", "--json").stdout)[0]
    assert best["add"] == [{"type": "Pikes", "stats": {"size": "7"}}]


def test_odds_can_count_every_model_under_the_authors_heading():
    odds = odds_of(force(pikes(5), CATALOG))
    assert odds.heading == "Chance of a wound"
    assert odds.shooters[0].chances[0].per_activation == 1 - Fraction(5, 6) ** 5


def test_a_champion_prints_only_what_differs():
    (champion,) = force(pikes(5, "command: Champion"), CATALOG).units[0].profiles
    assert stats(champion)["wounds"] == 2
    assert [(stat.id, stat.value) for stat in champion.stats if stat.printed] == [("attacks", 2)]


def test_too_many_wounds_to_tick_are_given_as_a_number():
    assert "Wounds (of 80)" in text_of(job(pikes(40), CATALOG).cards_pdf())


def test_long_tracks_line_up_and_are_named_on_each_card():
    printed = job(pikes(30, "count: 3"), CATALOG)
    faces = printed.faces(printed.force.units[0])
    assert len(faces) > 1
    for face in faces:
        assert "Wounds (60)" in [shape.text for shape in face.shapes if isinstance(shape, Text)]
        last = [s.y - 15 for s in face.shapes if isinstance(s, Text) and s.text == "Destroyed"]
        squares = (s for s in face.shapes if isinstance(s, Box) and s.width == s.height)
        boxes = [box for box in squares if box.y < min(last, default=face.height)]
        assert len({min(b.x for b in boxes if b.y == box.y) for box in boxes}) == 1


@pytest.mark.parametrize("count", range(7, 14))
def test_each_stat_of_a_mount_keeps_its_label(count):
    names = [f"z{letter}" for letter in "abcdefghijklm"[:count]]
    line = ", ".join(f"{name}: 7" for name in names)
    catalog = f"stats: {names}\ntypes: {{Knight: {{profiles: {{Horse: {{stats: {{{line}}}}}}}}}}}"
    text = text_of(job("units: [Knight]", catalog).cards_pdf()).lower()
    assert [name for name in names if name not in text] == []


def test_what_a_back_has_no_room_for_is_named():
    catalog = f"types: {{Orc: 1}}\nreference: {{Magic: {{on-back: true, text: {'word ' * 900}}}}}"
    printed = print_job(opened("units: [Orc]", catalog), {"backs": "long-edge"})
    printed.cards_pdf()
    assert [f.message for f in printed.warnings] == ["The backs have no room for Magic."]


def test_the_price_list_keeps_paragraphs_and_names(muster):
    opened(pikes(5), CATALOG)
    listing = muster("games", "toy", "--catalogs", "games").output
    assert "It fights in ranks. It may not wheel." in listing
    assert "only for Free Cities" in listing


def test_the_builder_shows_price_and_sizes_and_offers_nothing_pointless():
    save(f"id: toy\nname: Toy\n{CATALOG}", "games/toy.yaml")
    save(f"game: toy\n{pikes(5)}", "lists/a.yaml")
    page = app(catalogs=Path("games")).test_client().get("/lists/a.yaml").text
    assert all(text in page for text in ("6 a model", "Size (5–40)", "pick-command-banner"))
    assert not any(text in page for text in ('id="group"', "pick-command-drum"))


def test_gear_for_one_model_counts_and_costs_once():
    catalog = """
        types: {squad: {models: 5, slots: kit}}
        slots:
          kit:
            max: any
            choices:
              Banner: {one-model: true, cost-per-model: 3}
              Shield: {cost-per-model: 1}
        limits: {banners: {of: banner, max: 2}, shields: {of: shield, max: 9}}
    """
    army = force("units: [{type: squad, count: 2, kit: [Banner, Shield]}]", catalog)
    assert [finding.message for finding in army.findings] == [
        "The force may have at most 9 Shield, and has 10."
    ]
    assert army.costs == {"points": 2 * (3 + 5)}
