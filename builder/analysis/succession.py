"""Brings a page's register up to date with its force, after an edit of which nothing is known."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence

from builder.analysis.pairing import Pairing
from builder.model.force import Force
from builder.model.links import codes_of, edition_of, link_in
from builder.model.register import GIST_LENGTH, Heading, Register, Registered, inside_sign, sign_of
from builder.model.suggestions import nearest
from builder.model.unit import NOT_GEAR, Unit, by_likeness
from builder.model.words import digest, fold, shorten

_MOST_OFFERED = 30


def register_for(force: Force, before: Register | None = None, link: str = "") -> Register:
    """With `link`, that stands in for the list's own, which another page has."""
    link = link or force.link
    before = before or Register(link=link, heading=heading_of(force))
    fresh, bound = list(_units_afresh(force)), _bound_to_their_links(force)
    keys = Pairing(before, fresh, bound).keys()
    newcomers = [unit for unit in fresh if unit.key not in keys]
    keys |= _new_keys(newcomers, before, edition_of(force))
    lookalikes = _Lookalikes((unit for unit in newcomers if unit.link not in bound), keys)
    known, codes, mates = {u.key: u for u in before.units}, codes_of(force), _card_mates(force)
    present = []
    for unit in fresh:
        key = keys[unit.key]
        was = known.pop(key, unit)
        # Nothing says which of its copies have gone, so their ticks are the player's to place.
        is_fewer = unit.copies < was.copies
        on_its_card = (keys[link] for link in mates.get(unit.link, ()))
        names = _each_once(was.was_called, [was.name])
        changes = {
            "key": key,
            "home": keys.get(unit.home, unit.home),
            "codes": _each_once(was.codes, (key, codes[unit.link])),
            "mates": _each_once(was.mates, on_its_card, lookalikes.of(was) if is_fewer else ()),
            "was_called": tuple(name for name in names if fold(name) != fold(unit.name)),
            "recounts": was.recounts + 1 if is_fewer else was.recounts,
        }
        present.append(unit.model_copy(update=changes))
    return Register(
        link=before.link,
        links=_each_once(before.links, (before.link, link)),
        heading=heading_of(force),
        units=(*present, *_departed(list(known.values()), lookalikes)),
    )


def is_the_same_list(register: Register, force: Force) -> bool:
    """As against another that has been saved over its file."""
    heading, present = register.heading, register.present
    if heading.game not in ("", force.game.family):
        return False
    if force.link in register.links or (force.player and heading.player == force.player):
        return True
    if force.player and heading.player:
        return _is_respelled(heading.player, force.player)
    kept = Counter(unit.name for unit in present) & Counter(unit.name for unit in force.walk())
    return heading.name == force.name or 2 * kept.total() >= len(present)


def units_in_common(register: Register, force: Force) -> int:
    were = Counter((unit.name, unit.kit) for unit in register.present)
    return (were & Counter((unit.name, _kit_of(unit)) for unit in force.walk())).total()


def heading_of(force: Force) -> Heading:
    return Heading(
        name=force.name,
        player=force.player,
        game=force.game.family,
        label=force.game.label,
        total=force.total,
        verdict=force.verdict,
        fingerprint=force.fingerprint,
        colour=force.game.look.colour,
    )


def _is_respelled(old: str, new: str) -> bool:
    return fold(old) in fold(new) or fold(new) in fold(old) or bool(nearest(old, [new]))


def _units_afresh(force: Force) -> Iterator[Registered]:
    """Each with its link for a key, and with no past."""
    homes = {member.link: unit.link for unit in force.walk() for member in unit.units}
    for unit in force.walk():
        yield Registered(
            key=unit.link,
            link=unit.link,
            name=unit.name,
            type=sign_of((unit.type_name, *_names_in(unit, ("keywords",)))),
            gist=shorten(unit.who_carries_what or unit.shared_kit, GIST_LENGTH),
            home=homes.get(unit.link, ""),
            kit=_kit_of(unit),
            stats=digest(str(unit.count), *(stat.text for stat in unit.stats)),
            inside=inside_sign((member.name, _kit_of(member)) for member in unit.units),
            copies=unit.copies,
            is_pinned=bool(unit.written.id),
        )


def _kit_of(unit: Unit) -> str:
    slots = {gear.slot for gear in unit.gear}.difference(NOT_GEAR)
    return sign_of((unit.notes, *_names_in(unit, slots)))


def _names_in(unit: Unit, slots: Collection[str]) -> list[str]:
    return [name for gear in unit.gear if gear.slot in slots for name in gear.names]


def _bound_to_their_links(force: Force) -> set[str]:
    """The browser knew exactly which unit each of these was, so no likeness can overrule it."""
    return {unit.link for unit in force.walk() if link_in(unit.written.id)}


def _card_mates(force: Force) -> dict[str, list[str]]:
    """Units that are alike share a card, which has the first one's code."""
    cards = by_likeness(force.walk())
    return {first.link: [other.link for other in others] for first, *others in cards}


def _each_once(*groups: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each for group in groups for each in group))


def _new_keys(newcomers: Sequence[Registered], before: Register, edition: str) -> dict[str, str]:
    """A unit's link, unless that has ever been another's."""
    taken, keys = {*before.owners(), *(unit.key for unit in before.units)}, {}
    for unit in newcomers:
        key = unit.link
        while key in taken:
            key = digest(key, edition)
        taken.add(key)
        keys[unit.link] = key
    return keys


class _Lookalikes:
    """The newcomers that could be an old unit, for all that can be told."""

    def __init__(self, newcomers: Iterable[Registered], keys: Mapping[str, str]) -> None:
        self._by_sign: dict[Hashable, list[str]] = defaultdict(list)
        for unit in newcomers:
            for sign in _faint_signs(unit):
                self._by_sign[sign].append(keys[unit.link])

    def of(self, unit: Registered) -> tuple[str, ...]:
        return _each_once(*(self._by_sign[sign][:_MOST_OFFERED] for sign in _faint_signs(unit)))


def _departed(unpaired: Sequence[Registered], lookalikes: _Lookalikes) -> Iterator[Registered]:
    heirs = {unit.key: lookalikes.of(unit) for unit in unpaired if not unit.has_left}
    for unit in unpaired:
        may_be = heirs.get(unit.key) or _each_once(*(heirs.get(key, [key]) for key in unit.may_be))
        yield unit.model_copy(update={"has_left": True, "may_be": may_be[:_MOST_OFFERED]})


def _faint_signs(unit: Registered) -> tuple[Hashable, ...]:
    return fold(unit.name), unit.but_for_its_name
