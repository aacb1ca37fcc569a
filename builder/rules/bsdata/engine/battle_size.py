"""The size of game that a choice for the whole army stands for, which only its name says."""

import re

from builder.rules.bsdata.engine.army import Army, Pick
from builder.rules.bsdata.engine.army_wide import is_army_wide
from builder.rules.bsdata.engine.looks import shown_name

_SIZE = re.compile(r"(?<![\d-])(\d{3,6})\s?(?:point|pt)", re.IGNORECASE)


def size_of(option: Pick) -> int | None:
    found = _SIZE.search(shown_name(option))
    return int(found[1]) if found else None


def size_chosen(army: Army) -> int | None:
    settings = (top for force in army.forces[:1] for top in force.members if is_army_wide(top))
    return next(filter(None, (size_of(each) for top in settings for each in top.members)), None)
