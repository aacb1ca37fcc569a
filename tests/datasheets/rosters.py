"""Short ways to write an invented roster for a game that has a guide, or for one that has none."""

import json
from pathlib import Path

from builder.app.library import Library
from builder.app.opener import Opener
from tests.exchange.test_roster_models import chosen, line
from tests.support import save

TENTH, ELEVENTH = (f"Warhammer 40,000 {n}th Edition" for n in (10, 11))
SIGMAR = "Age of Sigmar 4.0"


def gun(name, *, number=1, keywords="-", **stats):
    stats = {"Range": '24"', "A": 1, "BS": "4+", "S": 4, "AP": 0, "D": 1} | stats
    return chosen(name, number=number, profiles=[line(name, "Guns", **stats, Keywords=keywords)])


def blade(name, *, number=1, keywords="-", **stats):
    stats = {"Range": "Melee", "A": 1, "WS": "4+", "S": 4, "AP": 0, "D": 1} | stats
    return chosen(name, number=number, profiles=[line(name, "Blades", **stats, Keywords=keywords)])


def ability(name, text):
    return line(name, "Abilities", Description=text)


def squad(name, size, *gear, abilities=(), keywords=(), rules=None, more=None, **stats):
    stats = stats if "Health" in stats else {"M": '5"', "T": 4, "SV": "4+", "W": 1} | stats
    models = chosen(name, *gear, type="model", number=size, profiles=[line(name, "Unit", **stats)])
    return chosen(
        name,
        models,
        type="unit",
        profiles=list(abilities),
        categories=[{"name": keyword} for keyword in keywords],
        rules=[{"name": key, "description": text} for key, text in (rules or {}).items()],
        **more or {},
    )


def host(name, size, *gear, save="4+", health=1, **more):
    return squad(name, size, *gear, Move='5"', Health=health, Save=save, Control=1, **more)


def spear(name, *, number=1, keywords="-", **stats):
    stats = {"Atk": 1, "Hit": "4+", "Wnd": "4+", "Rnd": "-", "Dmg": 1} | stats
    return chosen(name, number=number, profiles=[line(name, "Melee", **stats, Ability=keywords)])


def timed(name, timing, effect):
    return line(name, "Ability (Activated)", Timing=timing, Declare="-", Effect=effect)


def roster(system, *units, name="army.json", **more):
    army = {"name": Path(name).stem.title(), "gameSystemName": system, **more}
    return save(json.dumps({"roster": army | {"forces": [{"selections": list(units)}]}}), name)


def opened(system, *units, **more):
    return Opener(Library([Path("games")])).open(roster(system, *units, **more))
