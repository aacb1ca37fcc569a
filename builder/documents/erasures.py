"""Offers to take out a key or a value that means nothing, since no form has a field for it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from builder.documents.yaml_tree import Node
from builder.model.edits import Action, Fix
from builder.model.findings import Finding, Place

_MEANINGLESS = (
    *("unknown-key", "unknown-choice", "bad-value"),
    *("derived-stat", "repeated-key", "duplicate-id"),
)


def with_erasures(findings: Sequence[Finding], root: Node) -> tuple[Finding, ...]:
    unfixed = {id(f) for f in findings if f.code in _MEANINGLESS and f.fix is None}
    places = {place for place, _ in _erasable(root)} if unfixed else set()
    return tuple(
        replace(f, fix=Fix(Action.ERASE, key=spelled(f.place), label="Take it out"))
        if id(f) in unfixed and f.place in places
        else f
        for f in findings
    )


def path_of(root: Node, erasure: str) -> tuple[str | int, ...]:
    """Raises LookupError where there is nothing to erase."""
    return {spelled(place): path for place, path in reversed(list(_erasable(root)))}[erasure]


def spelled(place: Place) -> str:
    return f"{place.line}:{place.column}"


def _erasable(
    node: Node, path: tuple[str | int, ...] = ()
) -> Iterator[tuple[Place, tuple[str | int, ...]]]:
    """Words and lists of words, but never units: one click must not take those by surprise."""
    for key, pair in (node.pairs or {}).items():
        here, value = (*path, pair.name), pair.value
        words = value.items or [value]
        if key != "units" and not any(word.pairs or word.items for word in words):
            yield pair.key.place, here
            for index, word in enumerate(words):
                yield word.place, (*here, index) if words[1:] else here
        yield from _erasable(value, here)
    for index, item in enumerate(node.items or ()):
        yield from _erasable(item, (*path, index))
