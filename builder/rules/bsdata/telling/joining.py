"""Findings on who leads whom, and who carries what."""

from collections.abc import Iterator, Sequence

from builder.model.findings import Finding
from builder.model.words import fold, series
from builder.rules.bsdata.data.logic import Association
from builder.rules.bsdata.engine.army import Pick
from builder.rules.bsdata.engine.breaches import Breaches, partners
from builder.rules.bsdata.engine.looks import info_of, title_of


def findings_on_joining(found: Breaches) -> Iterator[tuple[Pick, Finding]]:
    for pick, association in found.unattached:
        yield pick, _unattached(pick, association)
    for pick in found.wrongly_joined:
        yield pick, _wrongly_joined(pick)
    for pick in filter(_names_no_such_unit, found.joined_on_trust):
        message = f"Nothing in the data says that {title_of(pick)} can join {_led_by(pick)}."
        yield pick, Finding("not-checked", pick.place, message, "Check the rulebook.", "warning")


def _unattached(pick: Pick, association: Association) -> Finding:
    if not pick.is_top:
        bearer = pick.entry.book.name_of(association.partners.query.child) or "model"
        message = f"{title_of(pick.top)} has no {bearer} to carry {title_of(pick)}."
        return Finding("cannot-join", pick.place, message, "Add one, or remove it.")
    return Finding(
        "cannot-join", pick.place, f"{title_of(pick)} must join a unit.", _can_join(pick)
    )


def _led_by(leader: Pick) -> str:
    return title_of(leader.joins or leader)


def could_join(leader: Pick, tops: Sequence[Pick]) -> list[Pick]:
    """Of those units. Most data says who may lead whom only in a leader's text."""
    if leader.entry.associations:
        allowed = {p.top for each in leader.entry.associations for p in partners(leader, each)}
        return [top for top in tops if top in allowed]
    others = [top for top in tops if top.entry.target is not leader.entry.target]
    return _named_by(leader, others)


def _names_no_such_unit(leader: Pick) -> bool:
    return not _named_by(leader, [leader.joins or leader])


def _named_by(leader: Pick, tops: Sequence[Pick]) -> list[Pick]:
    texts = _texts_of(leader) if tops else {}
    naming = (
        (top, {n for n, text in texts.items() if fold(top.entry.name) in text}) for top in tops
    )
    return [top for top, names in naming if names and not _is_a_fellow(top, leader, names)]


def _is_a_fellow(top: Pick, leader: Pick, rules: set[str]) -> bool:
    """Another leader has the very rules that name it, as one whom he may serve beside."""
    return top.entry.target is not leader.entry.target and rules <= _texts_of(top).keys()


def _texts_of(top: Pick) -> dict[str, str]:
    """Folded, by the names of its rules and profiles."""
    texts: dict[str, str] = {}
    for info in (info for part in (top, *top.inside()) for info in info_of(part)):
        said = (info.description, *(each.text for each in info.characteristics))
        texts[info.name] = " ".join((texts.get(info.name, ""), *map(fold, said)))
    return texts


def _wrongly_joined(leader: Pick) -> Finding:
    message = f"{title_of(leader)} cannot join {_led_by(leader)}."
    return Finding("cannot-join", leader.place, message, _can_join(leader))


def _can_join(leader: Pick) -> str:
    ways = (partners(leader, each) for each in leader.entry.associations)
    names = dict.fromkeys(title_of(each.top) for way in ways for each in way)
    return f"It can join {series(names, 'or')}." if names else "It can join no unit in this list."
