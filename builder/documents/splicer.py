"""Changes a list by splicing its text, so that every other byte stays as the player left it.

Loading and dumping would respell what was typed. So a change goes in three steps:

1. Stop any sharing. An alias or a `<<` makes one piece of text stand for several entries. Those
   that the change would reach are written out in full first (`_detached`, `_unshared`).
2. Splice. Each node knows where its text starts and ends, so a change is a few (start, end, new
   text), in the style of what is around it: within brackets for a "flow" collection, and as
   indented lines for a "block" one (`_put`, `_insert`, `_cut_pair` and the like).
3. Prove it. The same change is made to the plain data, the new text is parsed, and the two must
   agree (`_changed`). A layout that step 2 did not foresee is refused, and never saved wrong.

For example, `put(("units", 0), "weapon", "Axe")` on `- {weapon: Club}  # borrowed` replaces just
the four letters of `Club`.
"""

import copy
import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from builder.documents.yaml_tree import COLON, Document, Node, Pair, TooBig, read_document
from builder.documents.yaml_writer import entry_lines, inline, pair_lines
from builder.model.findings import MusterError, refusal
from builder.model.words import fold

Path = tuple[str | int, ...]
_Splice = tuple[int, int, str]  # the text from one offset to another, and what takes its place
_LINE_END = re.compile(r"\r\n|\n|\r|\Z")
_COMMA = re.compile(r"(?:\s|#[^\r\n]*)*,[ \t]*")


def path_to(address: tuple[int, ...]) -> Path:
    return tuple(step for index in address for step in ("units", index))


@dataclass(frozen=True, slots=True)
class Splicer:
    """Each method returns the Splicer of the changed text."""

    document: Document

    @classmethod
    def of(cls, text: str, file: str) -> "Splicer":
        return cls(read_document(text, file))

    @property
    def text(self) -> str:
        return self.document.text

    def node(self, path: Path) -> Node:
        """Raises LookupError where there is none."""
        node = self.document.root
        for step in path:
            if isinstance(step, str):
                node = (node.pairs or {})[fold(step)].value
            else:  # `units: Tank` is a sequence of one
                node = ([node] if node.text else node.items or [])[step]
        return node

    def put(self, path: Path, key: str, value: Any) -> "Splicer":
        """Sets a key of the mapping at `path`. None removes it."""
        pair = (self.node(path).pairs or {}).get(fold(key))
        if (pair.value.plain() if pair else None) == value:
            return self
        splicer = self._detached(path)._unshared(path, key)
        holder = splicer.node(path)
        return splicer._changed(
            splicer._put(holder, key, value), path, lambda data: _set(data, key, value)
        )

    def replace(self, path: Path, value: Any) -> "Splicer":
        """Replaces an item of a sequence."""
        splicer = self._without_sharing(path)
        node, index = splicer.node(path), path[-1]
        text = inline(value)
        in_block = not splicer.node(path[:-1]).flow and not splicer._rest_of_line(node.end).strip()
        if isinstance(value, dict) and value and in_block:
            text = (
                splicer._indented(entry_lines(value), node.place.column - 3).lstrip()[2:].rstrip()
            )
        return splicer._changed(
            [(node.start, node.end, text)], path[:-1], lambda data: data.__setitem__(index, value)
        )

    def insert(self, path: Path, index: int, value: Any, key: str = "units") -> "Splicer":
        """Adds an item to a sequence in the mapping at `path`."""
        units = self.node(path).get(key)
        if units is None or not (units.items or units.text):
            return self.put(path, key, [value])
        path = (*path, key)
        splicer = self._listed(path)._detached(path)
        return splicer._changed(
            [splicer._insert(splicer.node(path), index, value)],
            path,
            lambda data: data.insert(index, value),
        )

    def remove(self, path: Path) -> "Splicer":
        """Takes an item out of a sequence. A group that loses its last member stays a group."""
        splicer = self._without_sharing(path)
        units, index = splicer.node(path[:-1]), int(path[-1])
        items = units.items or []
        if units.flow:
            splice = splicer._cut_from_flow([(item.start, item.end) for item in items], index)
        else:
            splice = (*splicer._lines_of(items[index]), "")
        return splicer._changed([splice], path[:-1], lambda data: data.pop(index))

    def laid_out_like(self, path: Path, original: Path) -> "Splicer":
        """Gives a copy of an item the lines and comments of its original, where both have lines."""
        copied, source = self.node(path), self.node(original)
        holders = self.node(path[:-1]), self.node(original[:-1])
        if any(holder.flow or not holder.items for holder in holders):
            return self
        shift = self._column(self._dash(copied)) - self._column(self._dash(source))
        lines = self.text[slice(*self._lines_of(source, with_comments=True))].splitlines()
        moved = [
            " " * shift + line if shift > 0 else re.sub(f"^ {{0,{-shift}}}", "", line)
            for line in lines
        ]
        try:
            return self._changed(
                [(*self._lines_of(copied), self._indented(moved, 0))], (), lambda _: None
            )
        except MusterError:  # it leans on an anchor that now comes after it
            return self

    def swap(self, path: Path, other: int) -> "Splicer":
        """Swaps an item with another of its sequence, each with its own comments."""
        index = int(path[-1])
        splicer = self._detached(path[:-1])._unshared(
            path[:-1], slice(min(index, other), max(index, other) + 1)
        )
        units = splicer.node(path[:-1])
        nodes = splicer.node(path), splicer.node((*path[:-1], other))
        spans = [
            (n.start, n.end) if units.flow else splicer._lines_of(n, with_comments=True)
            for n in nodes
        ]
        spans = [
            (start, start + len(splicer.text[start:end].rstrip("\r\n"))) for start, end in spans
        ]
        splices = [(*here, splicer.text[slice(*there)]) for here, there in (spans, spans[::-1])]

        def exchange(data: Any) -> None:
            data[index], data[other] = data[other], data[index]

        return splicer._changed(splices, path[:-1], exchange)

    def _without_sharing(self, item: Path) -> "Splicer":
        units, index = item[:-1], int(item[-1])
        return self._listed(units)._detached(units)._unshared(units, slice(index, index + 1))

    def _listed(self, path: Path) -> "Splicer":
        """`units: Tank` as `units: [Tank]`."""
        node = self.node(path)
        return self._spliced([(node.start, node.end, inline([node.text]))]) if node.text else self

    def _detached(self, path: Path) -> "Splicer":
        """With the node at `path` in one place only, so that a change to it reaches no other."""
        along = [self.node(path[:length]) for length in range(len(path) + 1)]
        for step, (holder, node) in zip(path, pairwise(along), strict=True):
            pair = (holder.pairs or {}).get(fold(str(step)))
            if pair and pair.merged:
                return self._spliced([self._add_pair(holder, pair.name, node.plain())])._detached(
                    path
                )
            if node.alias_of:
                return self._written_out([node])._detached(path)
        return self._written_out([a for a in self.document.aliases if a.alias_of in along])

    def _unshared(self, path: Path, which: slice | str) -> "Splicer":
        """With nothing referring to the items, or the key, that are about to move or go."""
        holder = self.node(path)
        if isinstance(which, str):
            pair = (holder.pairs or {}).get(fold(which))
            nodes = [pair.value] if pair and not pair.merged else []
        else:
            nodes = (holder.items or [])[which]
        span = range(nodes[0].start, nodes[-1].end) if nodes else range(0)
        aliases = self.document.aliases
        return self._written_out([a for a in aliases if a.alias_of and a.alias_of.start in span])

    def _written_out(self, aliases: list[Node]) -> "Splicer":
        splices = [(alias.start, alias.end, inline(alias.plain())) for alias in aliases]
        return self._spliced(splices) if splices else self

    def _put(self, holder: Node, key: str, value: Any) -> list[_Splice]:
        pairs = holder.pairs or {}
        pair = pairs.get(fold(key))
        if pair is None or pair.merged:
            return [self._add_pair(holder, key, value)]
        start, colon = pair.key.start, self._after_colon(pair)
        end = pair.value.end
        inherits = "<<" in self.text[holder.start : holder.end]
        own = [each for each in pairs.values() if not each.merged]
        if value is None and not inherits:
            if holder.flow:
                spans = [(each.key.start, max(each.value.end, each.key.end)) for each in own]
                return [self._cut_from_flow(spans, own.index(pair))]
            return [self._cut_pair(own, pair, end)]
        if value is None:  # cutting it would uncover the value that `<<` brings
            return [(colon, end, ' ""')]
        if not holder.flow and len(lines := pair_lines(pair.name, value)) > 1:
            # Members go on lines below the key, after any comment on its line.
            line_end = self._line_end(end)
            below = self._indented(lines[1:], pair.key.place.column - 1).rstrip("\r\n")
            return [(colon, end, ""), (line_end, line_end, self._newline + below)]
        if pair.value.start > colon and not self.text[colon : pair.value.start].strip(" "):
            # The old value is on the key's line, so the spaces before it stay.
            return [(pair.value.start, end, inline(value))]
        return [(colon, end, (" " if colon > start else "") + inline(value))]

    def _add_pair(self, holder: Node, key: str, value: Any) -> _Splice:
        """After the last of the mapping's own pairs, and in line with them."""
        own = [pair for pair in (holder.pairs or {}).values() if not pair.merged]
        if holder.flow:
            opening = self.text.index("{", holder.start) + 1
            text = f"{inline(key)}: {inline(value)}"
            if own and not own[-1].value.empty:
                return own[-1].value.end, own[-1].value.end, f", {text}"
            return opening, opening, text + (", " if holder.pairs else "")
        column = (
            own[0].key.place.column if own else self._column(self.text.index("<<", holder.start))
        )
        lines = self._indented(pair_lines(key, value), column - 1)
        units = next((pair for pair in own[1:] if fold(pair.name) == "units"), None)
        if units:  # a group's own keys read best above its members
            at = self._line_start(units.key.start)
            return at, at, lines
        at = self._line_end(holder.end)
        return at, at, self._newline + lines.rstrip("\r\n")

    def _cut_pair(self, own: list[Pair], pair: Pair, end: int) -> _Splice:
        start = pair.key.start
        if len(own) == 1:
            return start, end, "{}"
        if self.text[self._line_start(start) : start].strip():  # it shares its line with a dash
            following = own[own.index(pair) + 1].key.start
            return start, end if "#" in self.text[end:following] else following, ""
        return self._line_start(start), self._next_line(end), ""

    def _cut_from_flow(self, spans: list[tuple[int, int]], index: int) -> _Splice:
        """With one comma: the one after it, or for the last the one before. Comments stay."""
        start, end = spans[index]
        if comma := _COMMA.match(self.text, end):
            return start, comma.end(), self.text[end : comma.end()].rstrip(" \t")[:-1]
        before = self.text[spans[index - 1][1] : start] if index else "#"
        return (start if "#" in before else spans[index - 1][1]), end, ""

    def _insert(self, units: Node, index: int, value: Any) -> _Splice:
        items = units.items or []
        if units.flow:
            if index < len(items):
                return items[index].start, items[index].start, f"{inline(value)}, "
            return items[-1].end, items[-1].end, f", {inline(value)}"
        lines = self._indented(entry_lines(value), self._column(self._dash(items[0])) - 1)
        if index == 0:
            at = self._lines_of(items[0], with_comments=True)[0]
            return at, at, lines
        at = self._line_end(items[index - 1].end)
        return at, at, self._newline + lines.rstrip("\r\n")

    def _changed(
        self, splices: list[_Splice], path: Path, change: Callable[[Any], object]
    ) -> "Splicer":
        """`change` does to the plain data at `path` what the splices should do to the text."""
        expected = data = _data(self.document.root)
        for step in path:
            data = data[fold(step) if isinstance(step, str) else step]
        change(data)
        splicer = self._spliced(splices)
        if splicer.document.faults or _tidy(_data(splicer.document.root)) != _tidy(expected):
            raise self._unsafe()
        return splicer

    def _spliced(self, splices: list[_Splice]) -> "Splicer":
        text = self.text
        for start, end, new in sorted(splices, reverse=True):
            text = text[:start] + new + text[end:]
        try:
            return Splicer(read_document(text, self.document.file, self.document))
        except MusterError as error:
            raise (error if isinstance(error, TooBig) else self._unsafe()) from None

    def _unsafe(self) -> MusterError:
        message = "This part of the file is laid out in a way that Muster cannot change safely."
        return refusal("not-editable", self.document.file, message, "Change it in a text editor.")

    @property
    def _newline(self) -> str:
        return "\r\n" if "\r\n" in self.text else "\n"

    def _indented(self, lines: list[str], indent: int) -> str:
        return "".join(" " * indent + line + self._newline for line in lines)

    def _after_colon(self, pair: Pair) -> int:
        colon = COLON.match(self.text, pair.key.end)
        return colon.end() if colon else pair.key.end

    def _dash(self, item: Node) -> int:
        """The parser gives no place for it, so it is the last to start a line before the item."""
        dashes = re.finditer(r"^[ ]*(-)(?=\s|$)", self.text[: item.start + 1], re.MULTILINE)
        return max(dash.start(1) for dash in dashes)

    def _lines_of(self, item: Node, with_comments: bool = False) -> tuple[int, int]:
        """An item's whole lines. The comments directly above it are taken to be its own."""
        start = self._line_start(self._dash(item))
        while (
            with_comments
            and start
            and self.text[self._line_start(start - 1) : start].lstrip()[:1] == "#"
        ):
            start = self._line_start(start - 1)
        return start, self._next_line(item.end)

    def _column(self, at: int) -> int:
        return at - self._line_start(at) + 1

    def _line_start(self, at: int) -> int:
        return self.text.rfind("\n", 0, at) + 1

    def _line_end(self, at: int) -> int:
        return at + len(self._rest_of_line(at))

    def _rest_of_line(self, at: int) -> str:
        return _LINE_END.split(self.text[at:], maxsplit=1)[0]

    def _next_line(self, at: int) -> int:
        return self.text.find("\n", at) + 1 or len(self.text)


def _data(node: Node) -> Any:
    """As plain data, with keys folded and empty items still in their places."""
    if node.pairs is not None:
        return {key: _data(pair.value) for key, pair in node.pairs.items()}
    return node.text if node.items is None else [_data(item) for item in node.items]


def _set(data: dict[str, Any], key: str, value: Any) -> None:
    data[fold(key)] = copy.deepcopy(value)


def _tidy(data: Any) -> Any:
    """Without the differences that mean nothing to a list."""
    if isinstance(data, dict):
        kept = ((fold(key), _tidy(value)) for key, value in data.items())
        return {key: value for key, value in kept if value is not None}
    if isinstance(data, list):
        return [item for item in map(_tidy, data) if item is not None] or None
    return None if data is None else str(data).strip() or None
