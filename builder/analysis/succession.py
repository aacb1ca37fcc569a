"""Which unit of an edited force is which of those that its page had.

A wrong guess would open the wrong unit and hand it another's ticks. So units are paired only on
signs that leave no doubt, and one that is left over says which others it may be.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from builder.model.force import Force
from builder.model.links import codes_of, edition_of, family_of, link_in
from builder.model.register import Heading, Register, Registered, inside_sign, sign_of
from builder.model.unit import NOT_GEAR, Unit
from builder.model.words import digest, fold

_MOST_OFFERED = 30


def register_for(force: Force, before: Register | None = None, link: str = "") -> Register:
    """With `link`, that stands in for the list's own, which another page has."""
    link = link or force.link
    before = before or Register(link=link, heading=heading_of(force))
    fresh = list(_units_afresh(force))
    keys = _Pairing(before, fresh, _bound_to_their_links(force)).keys()
    taken, edition = {*before.owners(), *(unit.key for unit in before.units)}, edition_of(force)
    newcomers = [unit for unit in fresh if unit.key not in keys]
    for unit in newcomers:
        key = unit.link
        while key in taken:
            key = digest(key, edition)
        taken.add(key)
        keys[unit.key] = key
    known, codes, mates = {u.key: u for u in before.units}, codes_of(force), _card_mates(force)
    present = []
    for unit in fresh:
        key = keys[unit.key]
        was = known.pop(key, unit)
        names = _each_once(was.was_called, [was.name])
        # Nothing says which of its copies have gone, so their ticks are the player's to place.
        is_fewer = unit.copies < was.copies
        changes = {
            "key": key,
            "home": keys.get(unit.home, unit.home),
            "codes": _each_once(was.codes, (key, codes[unit.link])),
            "mates": _each_once(was.mates, (keys[each] for each in mates.get(unit.link, ()))),
            "was_called": tuple(name for name in names if fold(name) != fold(unit.name)),
            "recounts": was.recounts + 1 if is_fewer else was.recounts,
        }
        present.append(unit.model_copy(update=changes))
    return Register(
        link=before.link,
        links=_each_once(before.links, (before.link, link)),
        heading=heading_of(force),
        units=(*present, *_departed(list(known.values()), newcomers, keys)),
    )


def is_the_same_list(register: Register, force: Force) -> bool:
    """As against another that has been saved over its file."""
    heading, present = register.heading, register.present
    if heading.game not in ("", force.game.family):
        return False
    if force.link in register.links or (force.player and heading.player == force.player):
        return True
    if force.player and heading.player:
        return units_in_common(register, force) == len(present)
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


def _units_afresh(force: Force) -> Iterator[Registered]:
    """Each with its link for a key, and with no past."""
    homes = {member.link: unit.link for unit in force.walk() for member in unit.units}
    for unit in force.walk():
        yield Registered(
            key=unit.link,
            link=unit.link,
            name=unit.name,
            type=sign_of((unit.type_name, *_names_in(unit, ("keywords",)))),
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
    alike: dict[Hashable, list[str]] = defaultdict(list)
    for unit in force.walk():
        alike[unit.likeness].append(unit.link)
    return {first: others for first, *others in alike.values()}


def _each_once(*groups: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each for group in groups for each in group))


def _departed(
    unpaired: Sequence[Registered], newcomers: Sequence[Registered], keys: dict[str, str]
) -> Iterator[Registered]:
    lookalikes: dict[Hashable, list[str]] = defaultdict(list)
    for unit in newcomers:
        for sign in _faint_signs(unit):
            lookalikes[sign].append(keys[unit.key])
    heirs = {
        unit.key: _each_once(*(lookalikes[sign][:_MOST_OFFERED] for sign in _faint_signs(unit)))
        for unit in unpaired
        if not unit.has_left
    }
    for unit in unpaired:
        may_be = heirs.get(unit.key) or _each_once(*(heirs.get(key, [key]) for key in unit.may_be))
        yield unit.model_copy(update={"has_left": True, "may_be": may_be[:_MOST_OFFERED]})


def _faint_signs(unit: Registered) -> tuple[Hashable, ...]:
    return fold(unit.name), _but_for_its_name(unit)


def _but_for_its_name(unit: Registered) -> Hashable:
    return unit.inside or unit.type, unit.kit


@dataclass(frozen=True, slots=True, eq=False)
class _Placed:
    unit: Registered
    place: int  # among all that its group holds
    rank: int  # among those of its name there
    namesakes: int


class _Sign(NamedTuple):
    """Those with the same sign are paired in order, if there are as many now as there were."""

    of: Callable[[_Placed], Hashable]
    is_within_a_group: bool = True
    allows_more: bool = False  # than there were, where it cannot matter which is the new one
    same: Callable[[_Placed], int] = lambda _: 0  # what each pair must also have in common


def _in_full(each: _Placed) -> Hashable:
    unit = each.unit
    return fold(unit.name), unit.kit, unit.stats, unit.inside


def _as_equipped(each: _Placed) -> Hashable:
    return fold(each.unit.name), each.unit.kit, each.unit.inside


# The surest first.
_SIGNS = (
    _Sign(lambda each: (_in_full(each), each.rank, each.namesakes)),
    _Sign(_in_full, allows_more=True),
    _Sign(_as_equipped, allows_more=True),
    _Sign(lambda each: fold(each.unit.name), same=lambda each: each.rank),  # re-equipped
    _Sign(lambda each: _but_for_its_name(each.unit), same=lambda each: each.place),  # renamed
    _Sign(_as_equipped, is_within_a_group=False),  # moved, or in a group that was renamed
)


def _placed(units: Sequence[Registered]) -> Iterator[_Placed]:
    namesakes = Counter((unit.home, fold(unit.name)) for unit in units)
    places, ranks = Counter[str](), Counter[tuple[str, str]]()
    for unit in units:
        called = unit.home, fold(unit.name)
        places[unit.home] += 1
        ranks[called] += 1
        yield _Placed(unit, places[unit.home], ranks[called], namesakes[called])


class _Pairing:
    def __init__(self, before: Register, fresh: Sequence[Registered], bound: set[str]) -> None:
        self._before, self._fresh, self._bound = before, fresh, bound
        self._old, self._new = list(_placed(before.present)), list(_placed(fresh))
        self._groups = {unit.key for unit in fresh}
        self._keys: dict[str, str] = {}

    def keys(self) -> dict[str, str]:
        """The old key of each unit that has one, by its link."""
        self._by_their_pins()
        # A group that has been paired tells its members from their twins in other groups.
        while any(map(self._by_a_sign, _SIGNS)):
            pass
        self._on_their_return()
        return self._keys

    def _by_their_pins(self) -> None:
        """A pin gives a unit's key or, if it was made with no sight of this page, its last link."""
        by_key = {unit.key: unit for unit in self._before.units}
        by_link = {unit.link: unit for unit in self._before.present}
        free = set(by_key)
        for unit in (unit for unit in self._fresh if unit.is_pinned):
            claims = filter(None, (by_key.get(unit.link), by_link.get(unit.link)))
            if old := next((old for old in claims if old.key in free), None):
                self._keys[unit.key] = old.key
                free.remove(old.key)

    def _by_a_sign(self, sign: _Sign) -> bool:
        paired, before = set(self._keys.values()), len(self._keys)
        olds: dict[Hashable, list[_Placed]] = defaultdict(list)
        news: dict[Hashable, list[_Placed]] = defaultdict(list)
        for each in (each for each in self._old if each.unit.key not in paired):
            olds[each.unit.home if sign.is_within_a_group else "", sign.of(each)].append(each)
        for each in (each for each in self._new if self._is_open(each.unit)):
            home = self._old_home(each.unit) if sign.is_within_a_group else ""
            news[home, sign.of(each)].append(each)
        for shared in olds.keys() & news.keys():
            were, are = olds[shared], news[shared]
            if len(were) == len(are) or (sign.allows_more and len(were) < len(are)):
                pairs = zip(were, are, strict=False)
                self._keys |= {
                    n.unit.key: o.unit.key for o, n in pairs if sign.same(o) == sign.same(n)
                }
        return len(self._keys) > before

    def _on_their_return(self) -> None:
        """One that is put back as it was, with no namesake to be taken for."""
        namesakes = Counter(family_of(unit.link) for unit in self._fresh)
        paired = set(self._keys.values())
        gone = {
            (unit.key, unit.kit, unit.inside)
            for unit in self._before.units
            if unit.has_left and not unit.may_be and unit.key not in paired
        }
        for unit in filter(self._is_open, self._fresh):
            if namesakes[family_of(unit.link)] == 1 and (unit.link, unit.kit, unit.inside) in gone:
                self._keys[unit.key] = unit.link

    def _is_open(self, unit: Registered) -> bool:
        return unit.key not in self._keys and unit.link not in self._bound

    def _old_home(self, unit: Registered) -> str | None:
        return self._keys.get(unit.home) if unit.home in self._groups else unit.home
