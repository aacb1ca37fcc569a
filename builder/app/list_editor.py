"""Makes one change to a stored list, and saves it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from builder.app.clashes import holding, merged
from builder.app.history import Snapshot, Step, Way
from builder.app.host import Pictures
from builder.app.open_lists import OpenList, OpenLists, snapshot_of
from builder.app.papers import Record
from builder.app.pins import pinned, registers_in_use
from builder.app.store import Changed, Stored
from builder.documents.list_file import ListFile
from builder.documents.splicer import Splicer
from builder.documents.yaml_tree import encode_like
from builder.model.edits import WHOLE_LIST, Action, Edit, Identity
from builder.model.findings import refusal
from builder.model.force import Force
from builder.model.words import digest
from builder.rules.protocol import Workbook


@dataclass(frozen=True, slots=True)
class Change:
    """How a change came to be asked for. A program need give only the version that it saw."""

    version: str
    id: str = ""  # one that arrives twice is made once
    step: str = ""
    turn: int = 0  # its place among the changes of its step
    label: str = ""
    was: frozenset[str] | None = None  # with this, it need not be the list's latest version


class Outcome(NamedTuple):
    current: OpenList
    focus: Identity | None = None  # None where there is no more to show than before
    holding: frozenset[str] | None = None  # what the edit left in its control


class ListEditor:
    def __init__(self, lists: OpenLists, pictures: Pictures) -> None:
        self._lists, self._store, self._pictures = lists, lists.store, pictures

    def apply(self, name: str, change: Change, edit_for: Callable[[Force], Edit]) -> Outcome:
        with self._store.locked():
            before = self._lists.open(name)
            if before.history.has_had(change.id, change.step, change.turn):
                return Outcome(before)
            old, edit = _as_seen(before, change), edit_for(before.opened.force)
            if change.was is None:
                new = old.apply(edit)
                return Outcome(self._taken(before, new, edit, change), _there(new, new.focus))
            # The player's own earlier letters are no clash, though their answer may have been lost.
            is_own = before.history.is_in_step(change.step)
            new = merged(old, edit, holding(old, edit) if is_own else change.was)
            has_moved_on = new is not old and new.focus != edit.unit
            focus = _there(new, new.focus) if has_moved_on else None
            return Outcome(self._taken(before, new, edit, change), focus, holding(new, edit))

    def travel(self, name: str, change: Change, way: Way) -> Outcome:
        """Undo or Redo, which leave the print options as they are."""
        with self._store.locked():
            before = self._lists.open(name)
            step = before.history.next_step(way)
            if step is None or before.history.has_had(change.id):
                return Outcome(before)
            old, then = _as_seen(before, change), before.history.snapshot(step.to)
            new = self._recalled(before, then._replace(text=_printed_like(then.text, old)))
            after = self._saved(before, new)
            history = before.history.after_taking(way, snapshot_of(new, after.stored), change.id)
            return Outcome(self._lists.keep(after, history), _there(new, step.shows))

    def restore(self, name: str, change: Change, version: str) -> Outcome:
        with self._store.locked():
            before = self._lists.open(name)
            _as_seen(before, change)
            if (then := before.history.at_version(version)) is None:
                message = "That version of the list is from too long ago."
                raise refusal("forgotten", before.opened.force.file, message, "")
            new = self._recalled(before, then)
            after = self._saved(before, new)
            step = Step("", "going back to an earlier version")
            history = before.history.after(snapshot_of(new, after.stored), change.id, step)
            return Outcome(self._lists.keep(after, history))

    def note(self, name: str, changed: Callable[[OpenList], Record]) -> Outcome:
        """Changes what is kept beside the list, which is no step of Undo."""
        with self._store.locked():
            changed(self._lists.open(name)).keep(self._store, name)
            return Outcome(self._lists.open(name))

    def add_photo(self, data: bytes, file_name: str) -> str:
        """Keeps a copy of card size, and returns the name that a list calls it by."""
        jpeg = self._pictures.card_photo(data, file_name).jpeg
        name = f"photos/{digest(jpeg.hex(), length=10)}.jpg"
        self._store.add_photo(name, jpeg)
        return name

    def _taken(self, before: OpenList, new: Workbook, edit: Edit, change: Change) -> OpenList:
        step = Step(change.step, change.label or "a change", edit.unit, new.focus, change.turn)
        new = self._with_codes_kept(before, new)
        after, history = self._saved(before, new), before.history
        if after.stored != before.stored:
            is_step = edit.action is not Action.SET_PRINT_OPTION
            history = history.after(
                snapshot_of(new, after.stored), change.id, step if is_step else None
            )
        return self._lists.keep(after, history)

    def _with_codes_kept(self, before: OpenList, new: Workbook) -> Workbook:
        old = before.opened.workbook_to("edit it")
        registers = registers_in_use(self._store, before.name, old) if new is not old else []
        return (
            pinned(registers, old.force, new, partial(self._opened, before)) if registers else new
        )

    def _opened(self, current: OpenList, list_file: ListFile) -> Workbook:
        return current.opener.open_list(list_file, self._store.photos).workbook_to("edit it")

    def _recalled(self, current: OpenList, then: Snapshot) -> Workbook:
        list_file = current.opened.workbook_to("edit it").list_file
        recalled = list_file.rewritten(then.text)
        return self._opened(current, recalled.named(then.identities.split(), recalled.seed))

    def _saved(self, before: OpenList, workbook: Workbook) -> OpenList:
        stored = Stored(encode_like(workbook.text, before.stored.data))
        opened = before.opener.reopen(workbook, self._store.photos)
        if stored != before.stored:
            self._store.write(before.name, stored.data, before.stored.version)
        return replace(before, stored=stored, opened=opened)


def _there(workbook: Workbook, unit: Identity) -> Identity:
    return unit if workbook.force.unit(unit) else WHOLE_LIST


def _as_seen(current: OpenList, change: Change) -> Workbook:
    opened = current.opened
    if not opened.editable:
        hint = "Change it where it was made."
        raise refusal("not-editable", opened.force.file, "This file cannot be edited here.", hint)
    if change.was is None and current.stored.version != change.version:
        raise Changed.at(opened.force.file)
    return opened.workbook_to("edit it")


def _printed_like(text: str, workbook: Workbook) -> str:
    """An earlier text, with the print options that the list has now."""
    document = workbook.list_file.document
    splicer, now = Splicer.of(text, document.file), document.root.get("print")
    then = splicer.document.root.get("print")
    if not (then and then.pairs and now and now.pairs):
        return splicer.put((), "print", now and now.plain()).text
    # One by one, to keep any comments among them.
    for pair in (*now.pairs.values(), *then.pairs.values()):
        splicer = splicer.put(("print",), pair.name, now.text_of(pair.name) or None)
    return splicer.text
