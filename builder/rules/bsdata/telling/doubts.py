"""What stands between a list and a full check. Any of these leaves it only partly checked."""

from collections.abc import Iterator

from builder.model.findings import Finding, Place
from builder.model.words import series
from builder.rules.bsdata.data.entries import Linked
from builder.rules.bsdata.engine.army import Army
from builder.rules.bsdata.engine.looks import title_of

_BY_HAND = "Check that rule in the rulebook."
_TELL = "Check it in the rulebook, and tell the data's authors."


def doubts_about(army: Army) -> Iterator[Finding]:
    """To be asked last, since it rests on all that has been looked at."""

    def doubt(code: str, message: str, hint: str, where: Place = army.place) -> Finding:
        return Finding(code, where, message, hint, "warning")

    books = dict.fromkeys(force.entry.book for force in army.all_forces())
    if missing := dict.fromkeys(name for book in books for name in book.missing):
        message = f"The game's data lacks {series(missing)}, whose rules were not checked."
        yield doubt("missing-library", message, "Get the whole of the game's data.")
    places: dict[Linked, Place] = {
        pick.entry: pick.place for pick in reversed(list(army.everything()))
    }
    for name, unknown, where in (
        *((book.name, book.unknown, army.place) for book in books),
        *((each.name, each.unknown, places.get(each, army.place)) for each in list(army.touched)),
    ):
        if words := dict.fromkeys(map(str, unknown)):
            message = (
                f"{name} has a rule that was not checked: Muster does not know {series(words)}."
            )
            yield doubt("not-understood", message, _BY_HAND, where)
    if looping := dict.fromkeys(each.name for each in army.loops):
        yield doubt("data-loop", f"The data for {series(looping)} goes round in a loop.", _TELL)
    holders = (each for each in army.touched if each.book.link_loops)
    if circles := dict.fromkeys(each.name for each in holders if each.has_looping_link):
        yield doubt("data-loop", f"In {series(circles)}, links lead only to one another.", _TELL)
    if picks := [pick for pick in army.cost_loops if pick.amount]:
        names = series(dict.fromkeys(map(title_of, picks)))
        message = (
            f"In the data, the costs of {names} rest on one another, so none can be worked out."
        )
        hint = "They are counted at their printed costs. Remove one, or tell the data's authors."
        yield Finding("cost-loop", picks[0].place, message, hint)


def unlimited(army: Army) -> Iterator[Finding]:
    if army.lacks_limit:
        message = "Some of the game's rules go by the size of the game, and the list has no limit."
        yield Finding("no-limit", army.place, message, "Give it a limit.", "warning")
