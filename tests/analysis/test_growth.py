from builder.analysis.fill import fill
from builder.app.checks import owned
from tests.rules.bsdata.invented import FLEET, FLEET_SYSTEM, HEADING, install
from tests.rules.bsdata.test_building import builder
from tests.support import opened, save

HOST = """
    stats: {size: {entered: true, start: 5, min: 5, max: 20}}
    types:
      Spears: {models: = size, cost-per-model: 3, stats: [size], tags: foot}
      Scout: {cost: 4, tags: foot}
      Wing: {group: true, holds: scout}
    limits: {scouts: {of: scout, in: wing, max: 4}}
"""


def offered(workbook, collection=None):
    growths = fill(workbook, collection, grow=True).growths
    assert all(workbook.apply(each.edit).force.legal for each in growths)
    return [(each.text, *each.force.costs.values()) for each in growths]


def test_a_unit_grows_as_far_as_the_limits_allow_and_a_group_takes_more():
    workbook = opened("limit: 40\nunits: [Spears, {type: Wing, units: [2x Scout]}]", HOST).workbook
    assert offered(workbook) == [
        ("Spears: 10 models, in place of 5", 38),
        ("4× Scout in Wing, in place of 2", 31),
        ("Add Scout to Wing", 27),
    ]


def test_only_as_far_as_the_collection_goes():
    workbook = opened("limit: 24\nunits: [Spears]", HOST).workbook
    shelf = owned(save("units: [{type: Spears, stats: {size: 7}}]", "shelf.yaml"), workbook)
    assert offered(workbook, shelf) == [("Spears: 7 models, in place of 5", 21)]


def test_a_transport_takes_passengers(muster):
    path = save("game: tiny-wars\nlimit: 17\nunits: [3x Tank, APC]")
    assert "Add Infantry to APC, for 17 of 17 credits" in muster("fill", path).output


def test_a_community_unit_grows_and_a_force_inside_takes_more():
    install(FLEET_SYSTEM, FLEET)
    crew = builder(f"{HEADING}faction: Dockers\nlimit: 135\nunits:\n")
    crew.pick("Salt", "Add Foreman").add("Boat", "Gang")
    assert crew.total == 40 + 3 * 10
    found = dict(offered(crew.workbook))
    assert found["Add Gang to Boat"] == 100
    assert [text for text in found if text.startswith("Gang in Boat: ")] != []
