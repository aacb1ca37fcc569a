"""A group's card, and a price that is the same wherever it is printed."""

import re

from builder.exchange.plain_text import as_text
from builder.render.cards.card import cards_of
from builder.render.cards.shapes import Box
from builder.render.force_table import ForceTable
from tests.support import MODERN, force, job, phone_page, text_of

TEAM = f"""{MODERN}defaults: {{armour: Western, training: Western}}
units:
  - name: Alpha
    units:
      - {{name: Boss, rank: Sergeant, weapon: M4A1, notes: Has the map.}}
      - {{name: Rifleman, count: 3, weapon: AK47}}
      - {{name: Grenadier, weapon: M203}}
"""
CONVOY = """
    game: tiny-wars
    units: [{type: APC, count: 2, units: [2x Infantry]}, Tank]
"""


def squares(printed):
    shapes = printed.deck().leaves[0].front.shapes
    return sum(isinstance(s, Box) and s.width == s.height and bool(s.stroke) for s in shapes)


def test_a_groups_card_has_a_row_and_a_box_for_each_member():
    printed = job(TEAM)
    assert [card.name for card in cards_of(printed.force, printed.layout)] == [
        *("Alpha", "Boss", "Rifleman", "Grenadier")
    ]
    # An AK47 moves 12, reaches 11, and has Accuracy 3 and Power 4. Training adds 2 to two of them.
    assert "3× Rifleman AK47 14″▲ 11″ 5▲ 4 4 0″ 4 3▲" in text_of(printed.cards_pdf())
    assert squares(printed) == 5


def test_without_the_members_own_cards_it_tells_all():
    printed = job(TEAM, groups_only=True, size="tarot")
    text = text_of(printed.cards_pdf())
    assert (len(printed.deck().leaves), squares(printed)) == (1, 5)
    assert all(words in text for words in ("Western training", "Has the map.", "blast radius"))


def test_a_member_asked_for_by_name_still_gets_his_card():
    printed = job(TEAM, groups_only=True)
    assert [card.name for card in cards_of(printed.force, printed.layout, ["Boss"])] == ["Boss"]


def test_a_price_is_the_same_everywhere_and_the_column_adds_up():
    printed = job(CONVOY)
    convoy, (credits,), prices = printed.force, printed.force.currencies, ["6", "8", "4"]
    lines = ForceTable.of(convoy).lines
    assert [line.price(credits) for line in lines] == prices
    assert [line.in_all(credits) for line in lines] == ["14 credits in all", "4 in the force", ""]
    assert [card.cost for card in cards_of(convoy, printed.layout)] == prices
    assert re.findall(r'<td class="cost">(\d+)', printed.sheet.page()) == prices
    assert re.findall(r'class="cost">\D*(\d+)', phone_page(convoy)) == prices
    assert re.findall(r"\((\d+) Cr\)", as_text(convoy)) == prices


def test_a_groups_total_stays_out_of_the_column():
    team = force(TEAM)
    group, *members = (line.price(team.currencies[0]) for line in ForceTable.of(team).lines)
    assert (group, sum(map(int, members))) == ("", team.costs["points"])


def test_the_box_that_brings_a_morale_check_is_marked():
    printed = job("game: shanghai-2095\nunits: [{name: Gang, units: [5x figure]}]")
    (losses,) = printed.force.units[0].tracks
    assert (losses.boxes, losses.marked) == (5, ((3, "Morale check"),))
    assert "! ! Morale check" in text_of(printed.cards_pdf())
