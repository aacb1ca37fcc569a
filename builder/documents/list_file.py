"""A list's text, and which of its entries is which as the text changes.

Identities are never written in the file. An edit says exactly where it moved each entry. After any
other change they are matched by what they hold, and one that cannot be told from another gets a
new identity, so that an old one never comes to name the wrong unit.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from builder.documents.yaml_tree import Document, Node, read_document
from builder.model.edits import WHOLE_LIST, Identity
from builder.model.findings import Address
from builder.model.words import digest, printable

Moves = Callable[[Address], Address | None]
"""Where an edit has left the entry that was at an address. None if it is gone."""


@dataclass(frozen=True, slots=True)
class ListFile:
    document: Document
    stem: str  # its file's name, which tells two lists of one name apart
    identities: Mapping[Address, Identity]
    seed: str = ""  # stands for every text that the list has had, so no identity is made twice

    @classmethod
    def of(cls, document: Document, stem: str) -> "ListFile":
        return cls(document, printable(stem), {})._with(document, {})

    @classmethod
    def from_text(cls, text: str, file: str, stem: str = "") -> "ListFile":
        return cls.of(read_document(text, file), stem)

    def address_of(self, identity: Identity) -> Address:
        """Raises LookupError for an entry that is not in the list."""
        if identity == WHOLE_LIST:
            return ()
        return {name: address for address, name in self.identities.items()}[identity]

    def named(self, identities: Iterable[Identity], seed: str) -> "ListFile":
        """With the identities, in order, that this text's entries were known by before."""
        known = dict(zip(self.identities, identities, strict=False))
        named = {**self.identities, **known}
        are_distinct = len(set(named.values())) == len(named)
        return replace(self, identities=named, seed=seed) if are_distinct else self

    def edited(self, document: Document, moves: Moves) -> "ListFile":
        moved = ((moves(address), name) for address, name in self.identities.items())
        return self._with(document, {address: name for address, name in moved if address})

    def rewritten(self, text: str) -> "ListFile":
        """After a change of which nothing is known, as by a text editor."""
        if text == self.document.text:
            return self
        document = read_document(text, self.document.file, self.document)
        old, new = dict(entries_in(self.document.root)), dict(entries_in(document.root))
        moves: dict[Address, Address] = {(): ()}
        # A group that has been matched tells its members from their twins in other groups.
        while matched := _surest_matches(old, new, moves):
            moves |= matched
            for here, there in matched.items():
                del old[here], new[there]
        return self.edited(document, moves.get)

    def _with(self, document: Document, kept: Mapping[Address, Identity]) -> "ListFile":
        seed = digest(self.seed, document.text, length=8)
        identities = {
            address: kept.get(address) or f"{seed}-{number}"
            for number, (address, _) in enumerate(entries_in(document.root))
        }
        return ListFile(document, self.stem, identities, seed)


def entries_in(holder: Node, address: Address = ()) -> Iterator[tuple[Address, Node]]:
    units = holder.get("units")
    for index, entry in enumerate(units.items or [units] if units else ()):
        yield (*address, index), entry
        yield from entries_in(entry, (*address, index))


def _own(entry: Node, *but: str) -> str:
    """All that an entry says of itself, apart from its members."""
    pairs = sorted((entry.pairs or {}).items())
    said = [(key, pair.value.plain()) for key, pair in pairs if key not in ("units", *but)]
    return entry.text or (repr(said) if said else "")


# The surest sign first. An empty one is no sign.
_LIKENESSES: tuple[Callable[[Node], str], ...] = (
    lambda entry: entry.text_of("id"),
    lambda entry: repr(entry.plain()),
    _own,
    lambda entry: entry.text_of("name"),
    lambda entry: _own(entry, "name"),
)


def _surest_matches(
    old: Mapping[Address, Node], new: Mapping[Address, Node], moves: Mapping[Address, Address]
) -> dict[Address, Address]:
    """Twins in one group are paired in their order. Between groups, an entry must have no twin."""
    for likeness in _LIKENESSES:
        before, after = _sorted_by(likeness, old), _sorted_by(likeness, new)
        matched: dict[Address, Address] = {}
        for sign in filter(None, before.keys() & after.keys()):
            olds, news = before[sign], after[sign]
            if len(olds) == len(news) == 1:
                matched[olds[0]] = news[0]
                continue
            candidates = _by_group(news)
            for group, twins in _by_group(olds).items():
                if group in moves and len(twins) == len(candidates.get(moves[group], ())):
                    matched.update(zip(twins, candidates[moves[group]], strict=True))
        if matched:
            return matched
    return {}


def _sorted_by(
    likeness: Callable[[Node], str], entries: Mapping[Address, Node]
) -> dict[str, list[Address]]:
    alike: dict[str, list[Address]] = {}
    for address, entry in entries.items():
        alike.setdefault(likeness(entry), []).append(address)
    return alike


def _by_group(addresses: Iterable[Address]) -> dict[Address, list[Address]]:
    groups: dict[Address, list[Address]] = {}
    for address in addresses:
        groups.setdefault(address[:-1], []).append(address)
    return groups
