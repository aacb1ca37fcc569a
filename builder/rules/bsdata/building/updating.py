"""Carries a list over to another version of its game's data, following renames by their ids."""

from dataclasses import replace

from builder.documents.army_list import Word
from builder.documents.splicer import Splicer, path_to
from builder.documents.text_edits import Edited
from builder.rules.bsdata.building.cursor import Cursor, with_items
from builder.rules.bsdata.building.joining import with_joins_kept
from builder.rules.bsdata.building.old_defaults import with_defaults_kept
from builder.rules.bsdata.data.systems import System
from builder.rules.bsdata.engine.army import Pick
from builder.rules.bsdata.engine.looks import shown_name
from builder.rules.bsdata.lists.choices import Choice
from builder.rules.bsdata.lists.mustering import Muster
from builder.rules.bsdata.lists.resolve import Resolved, resolve
from builder.rules.bsdata.lists.spelling import choice_of, data_of, leads_to


def carried_over(old: Resolved, system: System) -> Resolved:
    """Whatever the new data no longer has stays in the file, where it is named as an error."""
    whole = old.everyone or old
    choices, own = whole.muster.choices, whole.muster.own_force
    by_ids = _ByIds(whole.muster, system)
    heading = replace(choices.heading, faction=by_ids.faction(choices.heading.faction, old.book.id))
    force = by_ids.force_word(choices.force, own)
    units = tuple(map(by_ids.pinned, choices.units))
    tried = resolve(
        old.list_file,
        system,
        old.terms,
        replace(choices, heading=heading, force=force, units=units),
    )

    splicer = Splicer(old.list_file.document).put((), "data", system.version)
    if choices.heading.game.text == old.system.name:
        splicer = splicer.put((), "game", system.name)
    if heading.faction != choices.heading.faction and heading.faction:
        splicer = splicer.put((), "faction", heading.faction.text)
    if (
        own
        and choices.force
        and (now := tried.muster.own_force)
        and now.entry.name != own.entry.name
    ):
        splicer = splicer.put((), "force", now.entry.name)
    for line in whole.outline.lines.values():
        if line.choice and line.choice in by_ids.twins:
            splicer = by_ids.respelled(Cursor(whole, line), tried.muster, splicer)
    list_file, _ = Edited(splicer, ()).of(old.list_file)
    return with_defaults_kept(old, with_joins_kept(old, resolve(list_file, system, old.terms)))


class _ByIds:
    """Gives each choice the ref of what it meant, so that it means the same in the new data."""

    def __init__(self, old: Muster, system: System) -> None:
        self.old, self.system = old, system
        self.twins: dict[Choice, Choice] = {}

    def faction(self, typed: Word | None, id_: str) -> Word | None:
        then, now = self.old.system.catalogue(id_), self.system.catalogue(id_)
        is_renamed = typed and then and now and then.name != now.name
        return typed._replace(text=now.name) if is_renamed and typed and now else typed

    def force_word(self, typed: Word | None, force: Pick | None) -> Word | None:
        if not (typed and force):
            return typed
        book = self.system.book(self.system.catalogue(force.entry.book.id))
        is_kept = any(child.entry.id == force.entry.id for child in book.forces)
        return typed._replace(text=force.entry.id) if is_kept else typed

    def pinned(self, choice: Choice) -> Choice:
        picks = self.old.picks.get(choice, [])
        pick = next(iter(picks), self.old.offers.get(choice))
        parts = (part for each in choice.options for part in self.old.parts.get(each, [each]))
        twin = replace(choice, options=tuple(map(self.pinned, parts)))
        if pick and pick.is_force:
            is_kept = (
                pick.entry.id in self.system.book(self.system.catalogue(pick.entry.book.id)).by_id
            )
            twin = replace(
                twin,
                ref=Word(pick.entry.id, choice.place) if is_kept else choice.ref,
                faction=self.faction(choice.faction, pick.entry.book.id),
                units=tuple(map(self.pinned, choice.units or ())),
            )
        elif pick:
            name, ref = choice.word._replace(text=pick.entry.name), Word(pick.ref, choice.place)
            count = sum(int(each.amount) for each in picks if each.owner is pick.owner)
            twin = replace(twin, type=name, ref=ref, count=count)
        self.twins[choice] = twin
        return twin

    def respelled(self, cursor: Cursor, new: Muster, splicer: Splicer) -> Splicer:
        choice, at = cursor.choice, cursor.line.address
        twin, path = self.twins[choice], path_to(at)
        if cursor.line.is_force:
            for force in new.picks.get(twin, [])[:1]:
                if cursor.pick.entry.name != force.entry.name:
                    splicer = cursor.with_keys(splicer).put(path, "type", force.entry.name)
                if twin.faction and twin.faction != choice.faction:
                    splicer = splicer.put(path, "faction", twin.faction.text)
            return splicer
        renamed = self._renamed(choice, new, None)
        if (renamed.type, renamed.ref) != (choice.type, choice.ref):
            splicer = cursor.with_keys(splicer).put(path, "type", renamed.word.text)
            splicer = splicer.put(path, "ref", renamed.ref and renamed.ref.text)
        return with_items(splicer, path, choice, renamed)

    def _renamed(self, choice: Choice, new: Muster, holder: Pick | None) -> Choice:
        """As it was typed, wherever that still means the same thing."""
        twin = self.twins[choice]
        pick = next(iter(new.picks.get(twin, ())), new.offers.get(twin))
        if pick is None or pick.owner is None:
            return choice
        parts = [part for each in choice.options for part in self.old.parts.get(each, [each])]
        options = tuple(self._renamed(part, new, pick) for part in parts)
        then = next(iter(self.old.picks.get(choice, ())), None)
        if list(map(data_of, options)) != list(map(data_of, parts)):
            choice = replace(choice, options=options)
        is_misnamed = choice.ref and then and shown_name(then) != shown_name(pick)
        if leads_to(holder or pick.owner, choice, pick) and not is_misnamed:
            return choice
        named = choice_of(pick, holder=holder)
        return replace(choice, type=named.type, ref=named.ref, count=twin.count)
