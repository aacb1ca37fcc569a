"""The entry of a list at which a change is made."""

from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from builder.documents import text_edits
from builder.documents.splicer import Path, Splicer, path_to
from builder.documents.text_edits import Edited
from builder.documents.yaml_tree import Node
from builder.model.findings import Address
from builder.model.values import spell
from builder.rules.bsdata.engine.army import Pick
from builder.rules.bsdata.lists.choices import Choice
from builder.rules.bsdata.lists.outline import Line
from builder.rules.bsdata.lists.resolve import Resolved, resolve
from builder.rules.bsdata.lists.spelling import choice_of, data_of, spelled


@dataclass(frozen=True, slots=True)
class Cursor:
    resolved: Resolved
    line: Line

    @property
    def splicer(self) -> Splicer:
        return Splicer(self.resolved.list_file.document)

    @property
    def pick(self) -> Pick:
        if self.line.pick is None:
            raise LookupError(self.line.identity)
        return self.line.pick

    @property
    def choice(self) -> Choice:
        if self.line.choice is None:
            raise LookupError(self.line.identity)
        return self.line.choice

    @property
    def force(self) -> "Cursor":
        """The force that it is, or is in."""
        return self if self.line.is_force else self.to(self.line.address[:-1])

    @property
    def siblings(self) -> list[Address]:
        """The entries that are listed with it, itself among them."""
        members = self.to(self.line.address[:-1]).line.members
        return [m.address for m in members if m is self.line or (m.choice and not m.is_army_wide)]

    def to(self, address: Address) -> "Cursor":
        return replace(self, line=self.resolved.outline.at(address))

    def after(self, edited: Edited) -> "Cursor":
        """At the entry that an edit selects, in the list as it has left it."""
        list_file, focus = edited.of(self.resolved.list_file)
        resolved = resolve(list_file, self.resolved.system, self.resolved.terms)
        return Cursor(resolved, resolved.outline.lines.get(focus, resolved.outline.whole))

    def written_down(self) -> "Cursor":
        """With an entry in the file for a unit that the data added unasked. It keeps its identity.
        So do its twins, which the data no longer adds once the list names one."""
        if self.line.choice:
            return self
        home, list_file = self.to(self.line.address[:-1]).line, self.resolved.list_file
        twins = (m for m in home.members if not m.choice and m.pick and m.pick.is_of(self.pick))
        entry = data_of(choice_of(self.pick))
        for twin in twins:
            edited = text_edits.append(Splicer(list_file.document), home.address, entry)
            list_file, _ = edited.of(list_file)
            identities = {**list_file.identities, edited.selected: twin.identity}
            list_file = replace(list_file, identities=identities)
        resolved = resolve(list_file, self.resolved.system, self.resolved.terms)
        return Cursor(resolved, resolved.outline.lines[self.line.identity])

    def with_keys(self, splicer: Splicer | None = None) -> Splicer:
        """With `2x Name` written as keys, so that it can take more of them."""
        path, picks, splicer = path_to(self.line.address), self.line.picks, splicer or self.splicer
        copies = sum(int(pick.amount) for pick in picks)
        is_counted_by_name = picks and copies != self.choice.count
        name = spelled(picks[0]) if is_counted_by_name else self.choice.word.text
        if splicer.node(path).pairs is None:
            splicer = splicer.replace(path, {"type": name})
        if is_counted_by_name:
            splicer = splicer.put(path, "type", name).put(path, "count", str(copies))
        return splicer

    def with_options(self, changed: Choice) -> Splicer:
        if list(map(data_of, self.choice.options)) == list(map(data_of, changed.options)):
            return self.splicer
        return with_items(self.with_keys(), path_to(self.line.address), self.choice, changed)

    def pinned(self, splicer: Splicer) -> Splicer:
        """A list that Muster has changed says which data and which force it was made for."""
        root, own = splicer.document.root, self.resolved.muster.own_force
        if own and own.entry.name and not root.text_of("force"):
            splicer = splicer.put((), "force", own.entry.name)
        if not root.text_of("data"):
            splicer = splicer.put((), "data", self.resolved.system.version)
        return splicer


def with_items(splicer: Splicer, path: Path, old: Choice, new: Choice) -> Splicer:
    """Sets an entry's `with`. Where that has comments, the lines that do not change stay."""
    before, after = (list(map(data_of, each.options)) for each in (old, new))
    if before == after:
        return splicer
    node = splicer.node(path).get("with")
    if not (
        node and after and _has_comments(splicer, node) and len(node.items or ()) == len(before)
    ):
        return splicer.put(path, "with", after or None)
    opcodes = SequenceMatcher(None, list(map(repr, before)), list(map(repr, after))).get_opcodes()
    for tag, start, stop, new_start, new_stop in reversed(opcodes):
        if tag == "equal":
            continue
        gone, come = range(start, stop), new.options[new_start:new_stop]
        for index, option in zip(gone, come, strict=False):
            splicer = _with_item(splicer, (*path, "with", index), old.options[index], option)
        for option in reversed(come[len(gone) :]):
            splicer = splicer.insert(path, stop, data_of(option), "with")
        for index in reversed(gone[len(come) :]):
            splicer = splicer.remove((*path, "with", index))
    return splicer


def _with_item(splicer: Splicer, path: Path, old: Choice, new: Choice) -> Splicer:
    node = splicer.node(path)
    if node.pairs is None or node.flow or not _has_comments(splicer, node):
        return splicer.replace(path, data_of(new))
    keys = {
        "type": new.word.text,
        "count": spell(new.count) if new.count != 1 or node.get("count") else None,
        "ref": new.ref and new.ref.text,
        "name": new.name or None,
        "notes": new.notes or None,
    }
    for key, value in keys.items():
        splicer = splicer.put(path, key, value)
    return with_items(splicer, path, old, new)


def _has_comments(splicer: Splicer, node: Node) -> bool:
    end = -1 if node.flow else splicer.text.find("\n", node.end)
    return "#" in splicer.text[node.start : max(end, node.end)]
