"""An army as a list file, in as few words as read back as that army."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any

from builder.documents.list_file import ListFile
from builder.documents.yaml_writer import list_text
from builder.model.values import Number, typed
from builder.model.words import fold, slug
from builder.rules.bsdata.data.systems import System
from builder.rules.bsdata.engine.army import Army, Pick
from builder.rules.bsdata.engine.defaults import fixed_in
from builder.rules.bsdata.engine.totals import costs_of
from builder.rules.bsdata.game import main_currency
from builder.rules.bsdata.lists.choices import Choice, read_choices
from builder.rules.bsdata.lists.mustering import Muster, mustered
from builder.rules.bsdata.lists.spelling import spelled, with_count
from builder.selections.selection import added

_TRIES = 8  # each puts right one more level of the army
_Written = list[tuple[Pick, "_Written"]]  # in the shape of the file's entries


def list_of(army: Army, system: System, name: str) -> tuple[str, bool]:
    """With whether it reads back as the same army. Each draft is read back to see what it lacks."""
    book, writer = army.forces[0].entry.book, _Writer(army)
    types = book.cost_types.values()
    limits = {
        each.name: typed(army.limits.get(each.id, 0))
        for each in types
        if army.limits.get(each.id, 0) != max(each.default_limit, 0)
    }
    heading = {
        "name": name,
        "game": system.name,
        "faction": book.name if book.root is not book.system else "",
        "force": army.forces[0].entry.name or army.forces[0].entry.id,
        "data": system.version,
        "limit": next(iter(limits.values())) if list(limits) == [main_currency(types)] else limits,
    }
    essence = _essence(army)
    for _ in range(_TRIES):
        entries, written = writer.entries()
        text = list_text(
            {key: value for key, value in heading.items() if value} | {"units": entries}
        )
        choices = read_choices(ListFile.from_text(text, army.place.file))
        again = mustered(choices, system, book, army.limits)
        if not again.findings and _essence(again.army) == essence:
            return text, True
        if not writer.learn_from(again, written):
            break
    return text, False


def _essence(army: Army) -> dict[object, Number]:
    """How many there are of each thing in each place, and at what cost, however it is stacked."""

    def place_of(pick: Pick) -> object:
        book = pick.entry.book.id if pick.is_force else ""
        return pick.owner and place_of(pick.owner), pick.entry.id, book

    essence: dict[object, Number] = defaultdict(int)
    for pick in army.everything():
        place = place_of(pick), pick.joins and place_of(pick.joins)
        for what, amount in (("", pick.number), *costs_of(pick).items()):
            essence[place, what] += amount
    return essence


class _Writer:
    def __init__(self, army: Army) -> None:
        self.army = army
        self.with_ref: set[Pick] = set()
        self.declined: dict[Pick, dict[Pick, None]] = {}  # offers, by their owners
        self.spelled_out: set[Pick] = set()  # owners whose mandatory gear must be named after all
        first = army.forces[0]
        is_plain = not army.forces[1:] and not (
            first.label and (first.label.name or first.label.notes)
        )
        self.own_force = first if is_plain else None
        self.called = _names_to_join_by(army)

    def entries(self) -> tuple[list[Any], _Written]:
        return self._inside(self.own_force) if self.own_force else self._all(self.army.forces)

    def _inside(self, owner: Pick) -> tuple[list[Any], _Written]:
        members = [each for each in owner.members if not self._goes_without_saying(each)]
        return self._all([*members, *self.declined.get(owner, ()), *owner.forces])

    def _goes_without_saying(self, pick: Pick) -> bool:
        owner, label = pick.owner, pick.label
        if not owner or owner.is_force or owner in self.spelled_out or pick in self.declined:
            return False
        alike = [each for each in owner.members if each.is_of(pick)]
        is_fixed = fixed_in(owner).get(owner.offer_at(pick.route)) == pick.amount and not alike[1:]
        is_plain = pick.entry.kind == "upgrade" and not (label and (label.name or label.notes))
        return is_fixed and is_plain and all(map(self._goes_without_saying, pick.members))

    def _all(self, picks: Iterable[Pick]) -> tuple[list[Any], _Written]:
        entries, written = [], []
        drafts = ((pick, *self._entry(pick)) for pick in picks)
        for entry, same in groupby(drafts, key=lambda draft: draft[1]):
            copies = list(same)
            first, _, inside = copies[0]
            entries.append(with_count(entry, sum(pick.amount for pick, _, _ in copies)))
            written.append((first, inside))
        return entries, written

    def _entry(self, pick: Pick) -> tuple[dict[str, Any], _Written]:
        label, (inside, written) = pick.label, self._inside(pick)
        home = pick.owner or self.army.forces[0]
        is_allied = pick.is_force and pick.entry.book is not home.entry.book
        ref = "::".join(pick.entry.ids) if pick.is_force else pick.ref
        entry = {
            "type": spelled(pick),
            "ref": ref if pick in self.with_ref else "",
            "faction": pick.entry.book.name if is_allied else "",
            "name": label and label.name,
            "id": self.called[pick] if pick in self.called and _needs_id(pick, self.called) else "",
            "joins": self.called[pick.joins] if pick.joins else "",
            "notes": label and label.notes,
            "with": () if pick.is_force else inside,
        }
        said = {key: value for key, value in entry.items() if value}
        return said | ({"units": inside} if pick.is_force else {}), written

    def learn_from(self, again: Muster, written: _Written) -> bool:
        """Whether there is anything new to try."""
        before = self._lessons()
        ours, theirs = self.own_force, next(iter(again.army.forces), None)
        if ours and (theirs is None or theirs.entry is not ours.entry or again.army.forces[1:]):
            self.own_force = None
            return True
        if ours and theirs:
            self._compare_defaults(ours, theirs)
        self._compare(again, again.choices.units, written, theirs if ours else None)
        if self._lessons() == before:  # so the order matters, and what is made up comes last
            self.spelled_out.update(self.army.everything())
        return self._lessons() != before

    def _lessons(self) -> int:
        return len(self.with_ref) + len(self.spelled_out) + sum(map(len, self.declined.values()))

    def _compare(
        self, again: Muster, choices: Iterable[Choice], written: _Written, owner: Pick | None
    ) -> None:
        for choice, (ours, inside) in zip(choices, written, strict=False):
            theirs = next((p for p in again.picks.get(choice, ()) if p.owner is owner), None)
            is_same = theirs and (theirs.entry.id, theirs.ref) == (ours.entry.id, ours.ref)
            if choice in again.unclear or (ours.amount and not is_same):
                self.with_ref.add(ours)
            elif theirs:
                self._compare_defaults(ours, theirs)
                self._compare(again, choice.units or choice.options, inside, theirs)

    def _compare_defaults(self, ours: Pick, theirs: Pick) -> None:
        had, has = _amounts(ours), _amounts(theirs)
        for pick in theirs.members:
            if pick.made_up and pick.ref not in had:
                self.declined.setdefault(ours, {})[ours.offer_at(pick.route)] = None
        for pick in filter(self._goes_without_saying, ours.members):
            twin = next((each for each in theirs.members if each.ref == pick.ref), None)
            if twin and has[pick.ref] == had[pick.ref]:
                self._compare_defaults(pick, twin)
            else:
                self.spelled_out.add(ours)


def _amounts(owner: Pick) -> Mapping[str, Number]:
    return added({pick.ref: pick.amount} for pick in owner.members)


def _name_of(top: Pick) -> str:
    return (top.label and top.label.name) or top.entry.name


def _needs_id(top: Pick, called: Mapping[Pick, str]) -> bool:
    return called[top] != _name_of(top)


def _names_to_join_by(army: Army) -> dict[Pick, str]:
    """A unit's name where no other has it, and otherwise an id."""
    tops = [top for force in army.all_forces() for top in force.members]
    names = Counter(fold(name) for top in tops for name in {_name_of(top), top.entry.name})
    joined = dict.fromkeys(top.joins for top in tops if top.joins)
    return {
        top: _name_of(top) if names[fold(_name_of(top))] == 1 else f"{slug(_name_of(top))}-{at}"
        for at, top in enumerate(joined, 1)
    }
