"""Where each printed code leads: to its unit, or to a signpost that says why it cannot."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from builder.model.links import family_of, number_in
from builder.model.register import Register, Registered
from builder.render.phone.entries import Entry


class Pointer(NamedTuple):
    ticks: str  # what they are kept under
    anchor: str
    name: str
    gist: str


class Stray(NamedTuple):
    """Where a phone may have ticks that now belong to no unit, with those that could have them."""

    ticks: str
    name: str
    copies: int | None  # None where it is no longer known how many there were
    heirs: list[str]


class Signpost(NamedTuple):
    codes: list[str]
    gone: Registered | None  # None for codes that have been printed for two who are both here
    name: str
    may_be: list[Pointer]
    mates: list[Pointer]  # that shared its card
    others: list[Pointer]  # that have had these codes too


class Signposts:
    def __init__(self, register: Register, entries: Sequence[Entry]) -> None:
        self._known = {unit.key: unit for unit in register.units}
        self._keys, self._owners = register.keys, register.owners()
        self._names = _names_by_link(entries)
        self._families = Counter(family_of(unit.link) for unit in register.units)

    def pointer(self, link: str) -> Pointer:
        key = self._keys.get(link, link)
        is_shared = len(self._owners.get(key, ())) > 1
        unit = self._known.get(key)  # the army's own entry is no unit
        ticks, gist = (unit.ticks(), unit.gist) if unit else (key, "")
        return Pointer(ticks, f"unit-{key}" if is_shared else key, self._names[link], gist)

    def other_codes(self, link: str) -> list[str]:
        """That lead straight to this unit, besides its anchor."""
        key = self._keys.get(link)
        codes = self._known[key].codes if key else ()
        return [code for code in codes if code != key and len(self._owners[code]) == 1]

    def mates_elsewhere(self, entry: Entry) -> list[Pointer]:
        """Those that once shared its card, and have been changed since."""
        own = self._registered(entry)
        here = {unit.key for unit in own}
        return self._present(key for unit in own for key in unit.mates if key not in here)

    def earlier_names(self, entry: Entry) -> list[str]:
        return list(dict.fromkeys(n for unit in self._registered(entry) for n in unit.was_called))

    @property
    def all(self) -> list[Signpost]:
        codes: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for code, owners in self._owners.items():
            if owners[1:] or owners[0].has_left:
                codes[tuple(unit.key for unit in owners)].append(code)
        return [self._signpost(its, keys) for keys, its in codes.items()]

    @property
    def strays(self) -> Iterator[Stray]:
        namesakes = defaultdict(list)
        for unit in (unit for unit in self._known.values() if not unit.has_left):
            namesakes[unit.name].append(unit.ticks())
        for unit in self._known.values():
            if unit.has_left and (heirs := [each.ticks for each in self._present(unit.may_be)]):
                name = self._name_of(unit) + (unit.gist and f" ({unit.gist})")
                yield Stray(unit.ticks(), name, unit.copies, heirs)
            for recounts in range(unit.recounts if namesakes[unit.name] else 0):
                heirs = [*namesakes[unit.name], *(m.ticks for m in self._present(unit.mates))]
                yield Stray(unit.ticks(recounts), unit.name, None, heirs)

    def _signpost(self, codes: list[str], keys: Sequence[str]) -> Signpost:
        gone = next((self._known[key] for key in keys if self._known[key].has_left), None)
        may_be = self._present(gone.may_be if gone else ())
        mates = [each for each in self._present(gone.mates if gone else ()) if each not in may_be]
        others = [each for each in self._present(keys) if each not in (*may_be, *mates)]
        return Signpost(codes, gone, self._name_of(gone) if gone else "", may_be, mates, others)

    def _name_of(self, gone: Registered) -> str:
        has_namesakes = self._families[family_of(gone.link)] > 1
        return f"{gone.name} {number_in(gone.link)}" if has_namesakes else gone.name

    def _registered(self, entry: Entry) -> list[Registered]:
        return [self._known[self._keys[u.link]] for u in entry.units if u.link in self._keys]

    def _present(self, keys: Iterable[str]) -> list[Pointer]:
        units = (self._known.get(key) for key in dict.fromkeys(keys))
        return [self.pointer(unit.link) for unit in units if unit and not unit.has_left]


def _names_by_link(entries: Sequence[Entry]) -> Mapping[str, str]:
    names = {unit.link: entry.title for entry in entries for unit in entry.units}
    for copy in (copy for entry in entries if entry.units[1:] for copy in entry.copies):
        names[copy.unit.link] = copy.name if copy.unit.copies == 1 else copy.unit.title
    return names
