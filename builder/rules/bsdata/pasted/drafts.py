"""Puts each paragraph of a text into an army, and keeps what a list would say of it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import takewhile

from builder.documents.army_list import Word
from builder.model import input_bounds
from builder.model.findings import Finding, Place, unreadable
from builder.model.pasted import Paragraph, Pasted, Piece
from builder.model.words import shorten
from builder.rules.bsdata.building.amounts import amounts_for
from builder.rules.bsdata.building.loadouts import with_amounts
from builder.rules.bsdata.building.trials import Trials
from builder.rules.bsdata.data.book import Book
from builder.rules.bsdata.engine.army import Army, Pick
from builder.rules.bsdata.engine.army_wide import is_army_wide
from builder.rules.bsdata.engine.battle_size import size_of
from builder.rules.bsdata.engine.breaches import breaches_of
from builder.rules.bsdata.engine.defaults import Defaults
from builder.rules.bsdata.engine.looks import shown_name
from builder.rules.bsdata.engine.remedies import ways_to_meet
from builder.rules.bsdata.engine.taking import add_force, settle
from builder.rules.bsdata.engine.ways import at_end_of
from builder.rules.bsdata.game import by_id, main_currency
from builder.rules.bsdata.lists.choices import Choice
from builder.rules.bsdata.lists.mustering import Muster
from builder.rules.bsdata.lists.names import force_among, match_in
from builder.rules.bsdata.lists.outline import key_to, pick_at
from builder.rules.bsdata.lists.spelling import choice_of
from builder.rules.bsdata.pasted.headings import faction_called
from builder.rules.bsdata.pasted.search import Loadout, nearest_loadout
from builder.rules.bsdata.pasted.settings import left_unsaid, setting_named
from builder.rules.bsdata.pasted.wanted import ANY_MODEL, Wanted, stem, vocabulary_of


@dataclass(eq=False)
class Draft:
    paragraph: Paragraph
    choice: Choice
    pick: Pick | None = None
    members: list["Draft"] = field(default_factory=list)
    strays: list[Piece] = field(default_factory=list)  # that name nothing in it

    def walk(self) -> Iterator["Draft"]:
        yield self
        for member in self.members:
            yield from member.walk()

    def finished(self) -> Choice:
        if self.choice.units is None:
            return self.choice
        return replace(self.choice, units=tuple(each.finished() for each in self.members))


class Drafter:
    def __init__(self, muster: Muster, pasted: Pasted) -> None:
        self.muster, self.pasted, self.army = muster, pasted, muster.army
        self.findings: list[Finding] = []
        self._place = Place(pasted.file)
        self._solved: dict[object, Loadout] = {}
        self._vocabulary_of = cache(vocabulary_of)
        units = (each for top in pasted.paragraphs for each in top.walk() if each.pieces)
        self._refuse_if_many(len({(each.name, _gist(each.pieces)) for each in units}), 1)

    def force(self, paragraph: Paragraph, home: Army | Pick, book: Book) -> Draft:
        faction = faction_called(self.muster.system, paragraph.faction or "")
        own = self.muster.system.book(faction) if faction else book
        offered = (
            [f.under(own) for f in home.entry.forces] if isinstance(home, Pick) else own.forces
        )
        found = ((force_among(home, offered, t), t, n) for t, n in _titles(paragraph.name))
        child, type_, name = next((each for each in found if each[0]), (None, paragraph.name, ""))
        choice = Choice(self._place, Word(child.entry.name if child else type_, self._place))
        choice = replace(choice, name=name, notes=paragraph.notes, units=())
        if own is not book:
            choice = replace(choice, faction=Word(own.name, self._place))
        draft = Draft(paragraph, choice)
        if child is None:  # it stays in the list, where it is an error, with its units' names
            self._not_understood(paragraph.line, paragraph.name, "the game has no such force here")
            draft.members = [self._as_typed(each) for each in paragraph.members]
            return draft
        draft.pick = force = add_force(home, child)
        Defaults().fill(self.army, within=force)
        for member in paragraph.members:
            if member.faction is None:
                self._paragraph(member, draft, force)
            else:
                draft.members.append(self.force(member, force, own))
        return draft

    def finish(self, forces: Sequence[Draft]) -> None:
        """Only the whole army shows what it lacks, and so what a word in another language meant."""
        settle(self.army)
        if forces and not self.pasted.is_whole:
            self._assume_settings(forces[0])
        for draft in [each for force in forces for each in force.walk()]:
            if self.pasted.is_whole and draft.pick and draft.pick.is_force:
                unnamed = (top for top in draft.pick.members if top.made_up)
                draft.members += (Draft(Paragraph("", 1), choice_of(top, 0)) for top in unnamed)
            for piece in draft.strays:
                if piece.count or not self._take_as_what_is_lacking(draft, piece):
                    why = f"{draft.choice.word.text} has no such option"
                    self._not_understood(piece.line, piece.name, why)

    def _assume_settings(self, force: Draft) -> None:
        for option, why in list(left_unsaid(force.pick, self.pasted.total)) if force.pick else ():
            said = f"The text names no {shown_name(option.top)} that Muster knows."
            message = f"{said} {shown_name(option)} was taken, which {why}."
            self.findings.append(self.pasted.warning("assumed", 1, message))
            self._set(force, option, 1)

    def _paragraph(self, paragraph: Paragraph, home: Draft, force: Pick) -> None:
        for type_, name in _titles(paragraph.name):
            match = match_in(force, [()], Choice(self._place, Word(type_, self._place)), hard=False)
            if match.ways and match.times == 1 and (paragraph.pieces or not paragraph.is_heading):
                offers = [at_end_of(force, way) for way in match.ways]
                home.members.append(self._unit(paragraph, offers, name))
                return
        is_bare = not paragraph.pieces
        option = setting_named(force, paragraph.name, paragraph.price) if is_bare else None
        if option and not paragraph.is_heading:
            self._set(home, option, paragraph.line)
        elif renamed := _of_a_renamed_setting(force, paragraph):
            self._set(home, renamed, paragraph.line)
        elif paragraph.pieces or (paragraph.price and any(_is_unit(e) for e in home.members)):
            why = f"{force.entry.book.name} has no such unit"
            self._not_understood(paragraph.line, paragraph.name, why)
            home.members.append(self._as_typed(paragraph))
        elif not paragraph.is_heading:
            self._not_understood(paragraph.line, paragraph.name)

    def _set(self, home: Draft, option: Pick, line: int) -> None:
        """A setting may have several of its options named, each on a line of its own."""
        setting = option.top
        earlier = next((e for e in home.members if e.pick and e.pick.is_of(setting)), None)
        paragraph = earlier.paragraph if earlier else Paragraph(shown_name(setting), line)
        paragraph.pieces.append(Piece(shown_name(option), line))
        if (size := size_of(option)) and not self.pasted.limits:
            types = setting.entry.book.cost_types
            self.pasted.limits[main_currency(types.values())] = size
            self.army.set_limits(by_id(self.pasted.limits, types))
        draft = self._unit(paragraph, [setting], "")
        leading = sum(1 for _ in takewhile(lambda each: not _is_unit(each), home.members))
        if earlier:
            home.members[home.members.index(earlier)] = draft
        else:
            home.members.insert(leading, draft)

    def _unit(self, paragraph: Paragraph, offers: Sequence[Pick], name: str) -> Draft:
        """Of several units of one name, the one that comes nearest."""
        force, tried, solved = offers[0].force, [], len(self._solved)
        there = force.member_at(offers[0].route)
        is_replaced = there.made_up or is_army_wide(there)
        trials = Trials(self.muster, force, there if is_replaced else None)
        for offer in (force.offer_at(each.route) for each in offers[:3]):
            wanted = Wanted(paragraph, self._vocabulary_of(offer.entry), self.pasted.is_whole)
            key = offer, paragraph.models, _gist(paragraph.pieces)
            if key not in self._solved:
                self._refuse_if_many(len(self._solved) + 1, paragraph.line)
                self._solved[key] = nearest_loadout(
                    trials, choice_of(offer), paragraph.pieces, wanted
                )
            strays = [piece for piece in wanted.pieces if not wanted.names[piece]]
            tried.append((len(strays), self._solved[key], wanted, strays))
        _, loadout, wanted, strays = min(tried, key=lambda each: (each[0], each[1].weight))
        choice = replace(loadout.choice, name=name, notes=paragraph.notes)
        top = trials.keep(choice)
        # A copy of an earlier unit waits for `finish`, since settling after each is quadratic.
        if is_replaced or len(self._solved) > solved:
            settle(self.army)
        own = {stem(choice.word.text), *map(stem, _words_for(top))}
        strays = [each for each in strays if stem(each.name) not in own]
        self.findings += self._shortfalls(loadout, wanted, choice, paragraph.line)
        return Draft(paragraph, replace(choice, count=paragraph.count), top, strays=strays)

    def _shortfalls(
        self, loadout: Loadout, wanted: Wanted, unit: Choice, line: int
    ) -> Iterator[Finding]:
        said = {
            name: (f"{wanted.counts[name]}× {shorten(piece.name)}", wanted.counts[name], piece.line)
            for piece, name in wanted.names.items()
            if name
        }
        said[ANY_MODEL] = f"{wanted.models} models", wanted.models, line
        for name, (what, count, at) in said.items():
            if off := loadout.gap.spare.get(name, 0) - loadout.gap.lacking.get(name, 0):
                message = (
                    f"The text gives {unit.word.text} {what}, "
                    f"and the nearest that its options allow is {count + off}."
                )
                yield self.pasted.warning("other-gear", at, message, "Look the unit over.")

    def _take_as_what_is_lacking(self, draft: Draft, piece: Piece) -> bool:
        top = draft.pick
        if top is None or ":" in piece.name:
            return False
        self.army.start_afresh()
        wide = (t for t in breaches_of(self.army).limits if t.constraint.kind == "min")
        needs = (t for t in wide if not isinstance(t.scope, Pick) or t.scope.is_force)
        offers = [offer for need in needs for offer in ways_to_meet(need) if offer.top is top]
        if len(offers) != 1:
            return False
        name, key = shown_name(offers[0]), key_to(offers[0], top)
        trials = Trials(self.muster, top.force, top)
        with trials.of(draft.choice) as again:
            assert again
            amounts = amounts_for(pick_at(again, key), 1)
            draft.choice = with_amounts(self.muster, draft.choice, again, amounts)
        draft.pick = trials.keep(draft.choice)
        settle(self.army)
        message = f"“{shorten(piece.name)}” was taken to mean {name}, which the army needs."
        self.findings.append(self.pasted.warning("assumed", piece.line, message))
        return True

    def _as_typed(self, paragraph: Paragraph) -> Draft:
        """With what the text says of it as its notes, so that none of that is lost."""
        pieces = (each for top in paragraph.pieces for each in top.walk() if each.name)
        gear = ", ".join(
            f"{each.count}× {each.name}" if each.count else each.name for each in pieces
        )
        notes = " ".join(filter(None, (paragraph.notes, gear)))[: input_bounds.TEXT_LENGTH]
        choice = Choice(self._place, Word(paragraph.name, self._place), notes=notes)
        draft = Draft(paragraph, choice if paragraph.faction is None else replace(choice, units=()))
        draft.members = list(map(self._as_typed, paragraph.members))
        return draft

    def _not_understood(self, line: int, text: str, why: str = "") -> None:
        self.findings.append(self.pasted.not_understood(line, text, why))

    def _refuse_if_many(self, units: int, line: int) -> None:
        if units > input_bounds.PASTED_UNITS:
            message = f"A pasted list has at most {input_bounds.PASTED_UNITS} different units."
            raise unreadable(Place(self.pasted.file, line), message, "Split it.")


def _titles(title: str) -> Iterator[tuple[str, str]]:
    """As a type and a name. Muster writes `Name (Type)`, and either may have brackets in it."""
    yield title, ""
    if title.endswith(")"):
        for found in re.finditer(r" \(", title[: input_bounds.NAME_LENGTH]):
            yield title[found.end() : -1], title[: found.start()]


def _of_a_renamed_setting(force: Pick, paragraph: Paragraph) -> Pick | None:
    """Its one option, where that still has its name."""
    if paragraph.price or len(paragraph.pieces) != 1:
        return None
    return setting_named(force, paragraph.pieces[0].name, None)


def _is_unit(draft: Draft) -> bool:
    return not (draft.pick and is_army_wide(draft.pick))


def _gist(pieces: Sequence[Piece]) -> tuple[object, ...]:
    return tuple((each.name, each.count, _gist(each.inside)) for each in pieces)


def _words_for(top: Pick | None) -> Iterator[str]:
    """Its keywords, and the names that its parts have only once they are taken."""
    for part in (top, *top.inside()) if top else ():
        yield shown_name(part)
        yield from map(part.entry.book.name_of, part.categories or ())
