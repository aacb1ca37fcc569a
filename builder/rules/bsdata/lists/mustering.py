"""Puts together the army that a list describes, and says which of its words meant nothing."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from builder.documents.army_list import Word, readings
from builder.documents.yaml_writer import inline
from builder.model import input_bounds
from builder.model.findings import Finding, Hint, MusterError, Place, unreadable
from builder.model.suggestions import suggest
from builder.model.values import Number
from builder.model.words import fold, series, shorten
from builder.rules.bsdata.data.book import Book
from builder.rules.bsdata.data.entries import Child, Entry
from builder.rules.bsdata.data.systems import System
from builder.rules.bsdata.engine.army import Army, Label, Pick
from builder.rules.bsdata.engine.defaults import Defaults
from builder.rules.bsdata.engine.looks import shown_name, title_of
from builder.rules.bsdata.engine.menus import is_shown
from builder.rules.bsdata.engine.taking import add_force, take
from builder.rules.bsdata.engine.ways import Way, at_end_of, holders_in
from builder.rules.bsdata.lists.choices import Choice, Choices, checked_count
from builder.rules.bsdata.lists.factions import faction_in
from builder.rules.bsdata.lists.joins import join
from builder.rules.bsdata.lists.names import Match, force_among, match_in

_Matches = Mapping[tuple[Choice, Entry], Match]
_TRIES = 3


def mustered(
    choices: Choices, system: System, book: Book, limits: Mapping[str, Number]
) -> "Muster":
    """What a name means can rest on what comes after it, so the finished army has the last word."""
    known: _Matches = {}
    for _ in range(_TRIES):
        muster = Muster(choices, system, Army(choices.place, limits), known)
        muster.enlist(book)
        later = muster.second_thoughts()
        if all(match.ways[:1] == muster.matches[key].ways[:1] for key, match in later.items()):
            break
        known = {**known, **later}
    muster.report(later)
    return muster


class Muster:
    def __init__(self, choices: Choices, system: System, army: Army, known: _Matches) -> None:
        self.choices, self.system, self.army = choices, system, army
        self.findings: list[Finding] = []
        self.picks: dict[Choice, list[Pick]] = {}  # one for each copy
        self.offers: dict[Choice, Pick] = {}  # what each names, even with a count of 0
        self.parts: dict[Choice, list[Choice]] = {}  # of those that name several things at once
        self.own_force: Pick | None = None  # the one that the list's top entries go into
        self.unclear: set[Choice] = set()  # those that name nothing, or several things
        self.matches = dict(known)
        self._doubtful: dict[tuple[Choice, Entry], Pick] = {}  # with the owner of each
        self._named: set[Pick] = set()
        self._implied: set[Pick] = set()  # the children that `with` looked through
        self._units = 0

    def enlist(self, book: Book) -> None:
        choices = self.choices
        first = force_among(self.army, book.forces, choices.force.text if choices.force else "")
        if first is None:
            self._no_such_force(choices.force or Word("", choices.place), book.forces)
            first = force_among(self.army, book.forces, "")
        if first:
            offer = self.army.offer(first)
            units = [each for each in choices.units if each.is_fielded]
            beside = [each for each in units if self._stands_beside(each, offer)]
            if len(beside) < len(units) or not beside:
                self.own_force = force = add_force(self.army, first, Label(choices.place))
                self._fill(force, [each for each in units if each not in beside])
            for choice in beside:
                self._add_force(self.army, choice, book)
        Defaults(self._named).fill(self.army)
        self.findings += join(self.army, self.picks, choices.unfielded)

    def enlist_one(self, force: Pick, choice: Choice, at: int) -> Pick | None:
        """One unit more, at that position in its force. The rest are not worked out again."""
        self.army.start_afresh()
        self.picks, self.offers, self._units = {}, {}, 0
        self._fill(force, [choice])
        top = next((picks[0] for picks in self.picks.values() if picks[0].is_top), None)
        if top:
            force.members.remove(top)
            force.members.insert(at, top)
            Defaults(self._named).fill(self.army, within=top)
        return top

    def _stands_beside(self, choice: Choice, main: Pick) -> bool:
        if choice.units is None:
            return False
        nested = self._force_meant(main, choice, main.entry.forces)
        beside = self._force_meant(self.army, choice, main.entry.book.forces)
        return not nested and bool(beside or choice.faction)

    def _force_meant(
        self, home: Army | Pick, choice: Choice, offered: Sequence[Child]
    ) -> tuple[Child, int] | None:
        words = readings(choice.type.text) if choice.type else ()
        for name, times in [(choice.ref.text, 1)] if choice.ref else words:
            if child := force_among(home, offered, name):
                return child, times
        return None

    def _add_force(self, home: Army | Pick, choice: Choice, book: Book) -> None:
        try:
            if choice.faction:
                book = self.system.book(faction_in(self.system, choice.faction, choice.place))
        except MusterError as error:
            if error.is_unreadable:
                raise
            self.findings += error.findings
            return
        offered = book.forces
        if isinstance(home, Pick):
            offered = [each.under(book) for each in home.entry.forces]
        meant = self._force_meant(home, choice, offered)
        if meant is None:
            self.unclear.add(choice)
            others = book.forces if home is self.own_force else []
            self._no_such_force(choice.word, [*offered, *others])
            return
        for _ in range(self._copies(choice, meant[1])):
            force = add_force(home, meant[0], _label(choice))
            self.picks.setdefault(choice, []).append(force)
            self._fill(force, choice.units or ())

    def _no_such_force(self, typed: Word, offered: Sequence[Child]) -> None:
        what = f"no force “{shorten(typed.text)}” here" if typed.text else "no forces"
        hint = suggest(typed.text, (child.entry.name for child in offered))
        self._unknown(typed.place, f"{self.system.name} has {what}.", hint)

    def _fill(self, owner: Pick, choices: Sequence[Choice]) -> None:
        holders = list(holders_in(owner)) if choices else []
        for choice in (each for each in choices if each.is_fielded):
            if choice.units is not None:
                self._add_force(owner, choice, owner.entry.book)
                continue
            if (parts := self._parted(owner, holders, choice))[1:]:
                self.parts[choice] = parts
            for each in parts:
                key = (each, owner.entry)
                match = self.matches.get(key) or match_in(owner, holders, each)
                self.matches[key] = match
                if not match.is_certain:
                    self._doubtful.setdefault(key, owner)
                if match.is_misnamed:
                    self._misnamed(each.word, at_end_of(owner, match.ways[0]))
                if match.ways:
                    self._take(owner, match.ways[0], each, match.times)

    def _parted(self, owner: Pick, holders: Sequence[Way], choice: Choice) -> list[Choice]:
        """`with: Sword, Shield` is one piece of text to YAML, and two options to a player."""
        if choice in self.parts:
            return self.parts[choice]
        if not choice.type or "," not in choice.type.text or choice.options or choice.ref:
            return [choice]
        names = (Word(name.strip(), choice.place) for name in choice.type.text.split(","))
        parts = [replace(choice, type=name) for name in names if name.text]
        is_several = not match_in(owner, holders, choice).ways
        return (
            parts
            if is_several and all(match_in(owner, holders, p).ways for p in parts)
            else [choice]
        )

    def _take(self, owner: Pick, way: Way, choice: Choice, times: int) -> None:
        for route in way[:-1]:
            owner = owner.member_at(route)
            if not owner.amount:
                owner = take(owner)
                self._implied.add(owner)
        offer = owner.offer_at(way[-1])
        self._named.add(offer)
        self.offers.setdefault(choice, offer)
        count = checked_count(choice.count * times, choice.place)
        amounts = [1] * self._copies(choice, times) if offer.is_repeated else [count] * bool(count)
        for amount in amounts:
            pick = owner.member_at(way[-1]) if self._implied else offer
            if pick in self._implied:
                self._implied.remove(pick)
                pick.set_amount(amount)
                pick.label = _label(choice)
            else:
                pick = take(offer, amount, _label(choice))
            self.picks.setdefault(choice, []).append(pick)
            self._fill(pick, choice.options)

    def _copies(self, choice: Choice, times: int) -> int:
        copies = checked_count(choice.count * times, choice.place)
        self._units += copies
        if self._units > input_bounds.ENTRIES:
            message = f"A list has at most {input_bounds.ENTRIES:,} units and forces."
            raise unreadable(choice.place, message, "Split it.")
        return copies

    def second_thoughts(self) -> _Matches:
        later = {}
        for (choice, entry), owner in self._doubtful.items():
            holders = list(holders_in(owner))
            match = match_in(owner, holders, choice)
            later[choice, entry] = match if match.ways else match_in(owner, holders, choice, True)
        return later

    def report(self, later: _Matches) -> None:
        for key, match in later.items():
            choice, owner = key[0], self._doubtful[key]
            if match.ways[1:]:
                self.unclear.add(choice)
                self._ambiguous(choice.word, [at_end_of(owner, way) for way in match.ways])
            elif match.is_guess or not self.matches[key].ways:
                self.unclear.add(choice)
                self._not_on_offer(choice.word, owner)

    def _ambiguous(self, typed: Word, meant: Sequence[Pick]) -> None:
        refs = (f'ref: "{each.ref}" ({_whereabouts(each)})' for each in meant)
        message = f"“{shorten(typed.text)}” could be any of {len(meant)} entries."
        hint = Hint(f"Write it as a mapping, with {series(refs, 'or', most=len(meant))}.")
        self.findings.append(Finding("ambiguous-choice", typed.place, message, hint))

    def _misnamed(self, typed: Word, meant: Pick) -> None:
        message = (
            f"The ref of “{shorten(typed.text)}” leads to {shown_name(meant)}, which was taken."
        )
        hint = "Correct the name, or remove the ref."
        self.findings.append(Finding("other-name", typed.place, message, hint, "warning"))

    def _not_on_offer(self, typed: Word, owner: Pick) -> None:
        name = list(readings(typed.text))[-1][0]
        whose = owner.entry.book.name if owner.is_force else title_of(owner)
        hint = next(_deeper(owner, name), "") or suggest(name, _names_in(owner))
        what = "unit" if owner.is_force else "option"
        self._unknown(typed.place, f"{whose} has no {what} “{shorten(name)}”.", hint)

    def _unknown(self, place: Place, message: str, hint: str) -> None:
        self.findings.append(Finding("unknown-choice", place, message, hint))


def _label(choice: Choice) -> Label:
    return Label(choice.place, choice.name, choice.notes, choice.id, choice.image)


def _whereabouts(pick: Pick) -> str:
    book, parent = pick.entry.book, pick.parent or pick
    return book.name_of(pick.primary) or book.name if parent.is_force else shown_name(parent)


def _names_in(owner: Pick) -> list[str]:
    holders = [at_end_of(owner, way) for way in holders_in(owner)]
    offers = [holder.member_at(route) for holder in holders for route in holder.entry.routes]
    return [shown_name(each) for each in [each for each in offers if is_shown(each)] or offers]


def _deeper(owner: Pick, name: str) -> Iterator[str]:
    """Hints for a name that is right, and in the wrong place."""
    if owner.is_force and force_among(owner, [*owner.entry.forces, *owner.entry.book.forces], name):
        yield Hint("That is a force: give it `units:`.", "That is a force, and has no units.")
    for route in owner.entry.routes:
        if fold(name) in route[-1].entry.routes_by_name and is_shown(owner.member_at(route)):
            holder = route[-1].entry.name
            belongs = f"It is an option of {holder}"
            yield Hint(
                f"{belongs}: write {inline({'type': holder, 'with': [name]})}.", f"{belongs}."
            )
