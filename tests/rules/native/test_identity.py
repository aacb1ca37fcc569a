from tests.support import MODERN, codes, force


def links(units):
    return {unit.name: unit.link for unit in force(f"{MODERN}name: A\nunits: {units}").walk()}


def test_a_link_survives_reordering_and_new_gear():
    before = links("[{name: Ann, weapon: RPK}, {name: Bo, id: bo, weapon: RPD}]")
    after = links("[{name: New}, {units: [{name: Bob, id: bo}]}, {name: Ann, weapon: M14}]")
    assert (before["Ann"], before["Bo"]) == (after["Ann"], after["Bob"])


def test_two_units_with_one_name_have_different_links():
    first, second = force("game: tiny-wars\nunits: [Tank, Tank]").units
    assert first.link != second.link


def test_the_fingerprint_ignores_the_spelling_and_order_of_choices():
    typed = (
        "weapon: AK47, armour: [Western, Special Forces]",
        "Armor: [special forces, WESTERN], weapon: [ak-47]",
    )
    assert len({force(f"{MODERN}units: [{{{keys}}}]").fingerprint for keys in typed}) == 1


def test_an_id_is_used_once():
    assert "duplicate-id" in codes(
        force("game: tiny-wars\nunits: [{type: Tank, id: a}, {type: Tank, id: a}]")
    )


def test_the_fingerprint_follows_the_army_and_not_its_layout():
    plain = force("game: tiny-wars\nunits: [Tank, Scout]").fingerprint
    assert (
        force(
            "game: tiny-wars  # mine\nprint: {paper: letter}\nunits:\n- Tank\n- Scout"
        ).fingerprint
        == plain
    )
    assert force("game: tiny-wars\nunits: [Tank, Titan]").fingerprint != plain
