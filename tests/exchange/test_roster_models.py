"""Who carries what, in rosters."""

import json

import pytest

from builder.app.opener import Opener
from builder.datasheets.army import Army
from builder.exchange.plain_text import as_text
from tests.exchange.test_rosters import REAL
from tests.support import phone_page, print_job, save, text_of


def line(name, kind, **stats):
    values = [{"name": key, "$text": str(value)} for key, value in stats.items()]
    return {"name": name, "typeName": kind, "characteristics": values}


def chosen(name, *inside, type="upgrade", number=1, **more):
    return {"name": name, "type": type, "number": number, "selections": list(inside), **more}


def weapon(name, number=1, power=3, **more):
    return chosen(name, number=number, profiles=[line(name, "Weapon", S=power, AP=0, D=1)], **more)


def model(name, number, *gear, wounds=1, **more):
    profiles = [line(name, "Model", M=6, T=3, W=wounds)]
    return chosen(name, *gear, type="model", number=number, profiles=profiles, **more)


def roster(*forces, **more):
    every = [{"name": "Regiment", "selections": list(units)} for units in forces]
    data = {"roster": {"name": "Host", "gameSystemName": "Toy", "forces": every, **more}}
    return Opener.with_catalogs(None).open(save(json.dumps(data), "r.json"))


def levy(sergeant, troopers, **more):
    men = model("Sergeant", 1, weapon(sergeant)), model("Trooper", 4, weapon(troopers, 4))
    return chosen("Levy", *men, type="unit", **more)


def test_every_output_says_who_carries_what():
    opened = roster([levy("Flamer", "Rifle"), levy("Rifle", "Flamer")])
    job = print_job(opened)
    cards, phone = text_of(job.cards_pdf()), phone_page(opened.force)
    for sergeant, troopers in (("Flamer", "Rifle"), ("Rifle", "Flamer")):
        assert f"Sergeant: {sergeant} 4× Trooper: {troopers}" in cards
        assert f"Sergeant: {sergeant}; 4× Trooper: {troopers}" in job.sheet.page()
        assert f"4× Trooper:</b> {troopers}" in phone
        assert f"• Sergeant\n      • {sergeant}\n" in as_text(opened.force)


def test_two_weapons_of_one_name_each_name_their_bearer():
    men = model("Boss", 1, weapon("Club", power=5)), model("Lad", 4, weapon("Club", 4))
    cards = text_of(print_job(roster([chosen("Mob", *men, type="unit")])).cards_pdf())
    assert "Club (Boss) 5 0 1" in cards
    assert "Club (Lad) 3 0 1" in cards


def test_a_mount_has_its_own_gear_and_is_not_counted():
    warg = chosen("Warg", weapon("Fangs"), profiles=[line("Warg", "Model", M=10, T=4, W=2)])
    (rider,) = roster([model("Rider", 1, weapon("Spear"), warg)]).force.units
    assert [(m.name, m.gear, m.wounds, m.is_mount) for m in rider.lineup] == [
        ("Rider", (("Spear", 1),), 1, False),
        ("Warg", (("Fangs", 1),), 2, True),
    ]
    assert rider.models == 1


def test_a_led_unit_has_a_card_of_its_own_and_no_weapon_gives_a_keyword():
    pistol = weapon("Pistol", categories=[{"name": "Sidearm"}])
    chief = model("Chief", 1, pistol, associations=[{"to": "b"}], categories=[{"name": "Hero"}])
    job = print_job(roster([chief, levy("Rifle", "Rifle", id="b"), levy("Rifle", "Rifle")]))
    sheets = Army(job.force).sheets
    assert [sheet.ties for sheet in sheets] == [("Joins Levy 1",), ("Joined by Chief",), ()]
    assert sheets[0].keywords == ("Hero",)


def test_forces_of_one_name_stay_apart(muster):
    force = roster(*[[levy("Rifle", "Rifle")]] * 3).force
    assert [unit.groups for unit in force.units] == [(f"Regiment {n}",) for n in (1, 2, 3)]
    assert "[Regiment 3]" in muster("show", "r.json").output
    assert muster("cards", "r.json", "--only", "Regiment").exit_code == 0


def test_three_thirds_fit_their_whole():
    third = model("Beast", 1, costs=[{"name": "pts", "value": 50 / 3}])
    force = roster([third] * 3, costLimits=[{"name": "pts", "value": 50}]).force
    assert (force.legal, force.costs) == (True, {"pts": 50})


def real(name):
    if not REAL.is_dir():
        pytest.skip("MUSTER_ROSTERS names no folder of real rosters")
    return Opener.with_catalogs(None).open(next(REAL.glob(f"*{name}*"))).force


def named(force, name):
    return next(unit for unit in force.units if name in unit.name)


def test_gothmogs_warband():
    orcs = [m for m in named(real("mesbg"), "Gothmog").lineup if m.name == "Orc Warrior"]
    assert [(m.count, m.gear[-1][0]) for m in orcs] == [(6, "Spear"), (5, "Shield"), (1, "Banner")]


@pytest.mark.parametrize(
    ("file", "unit", "models"), [("hh2", "Centurion", 1), ("wulfen", "Wulfen", 5)]
)
def test_real_units_have_their_true_size(file, unit, models):
    assert named(real(file), unit).models == models


def test_real_regiments_and_old_roles():
    assert (
        len(
            {unit.groups for unit in real("lots-o-letters").units if "Regiment" in str(unit.groups)}
        )
        == 3
    )
    assert all(unit.type_name for unit in real("bs201_wham").units)


def test_gear_beside_the_models_is_theirs_unless_there_is_far_too_much():
    def mob(size):
        men = (model(f"Man {n}", 1) for n in range(size))
        gear = (chosen(f"Thing {n}", number=size) for n in range(size))
        return roster([chosen("Mob", *men, *gear, type="unit")]).force.units[0]

    assert mob(2).who_carries_what == "Man 0: Thing 0, Thing 1; Man 1: Thing 0, Thing 1"
    assert (mob(60).lineup[0].gear, len(mob(60).shared_gear[0].names)) == ((), 60)
