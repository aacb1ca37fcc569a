"""Turns a catalog's YAML, and that of any catalog it extends, into a checked Rulebook."""

from dataclasses import dataclass, replace

from builder.documents.army_list import check_format
from builder.documents.validation import validate
from builder.documents.yaml_tree import Document, Node, Pair, node_of
from builder.model.findings import Finding, Hint, MusterError, in_order, unreadable
from builder.model.words import fold
from builder.rules.fields import colours_lost_to_comments
from builder.rules.native.catalog.catalog import Catalog
from builder.rules.native.catalog.cycles import formula_cycles
from builder.rules.native.catalog.leftovers import without_leftovers
from builder.rules.native.catalog.references import broken_references

REMOVE = "remove"
_NOT_INHERITED = ("id", "name", "aliases", "version", "extends", "starter")
# What a bare value stands for, in each table: `Tank: 5` is short for `Tank: {cost: 5}`.
_SHORT_FOR = {"types": "cost", "choices": "cost", "stats": "short", "tracks": "boxes"}
_SHORT_FOR |= {"counters": "up-to"}
_SHORT_FOR |= dict.fromkeys(("rules", "rulings", "reference"), "text")


@dataclass(frozen=True, slots=True)
class Rulebook:
    catalog: Catalog
    root: Node
    file: str
    bundled: bool = False
    base: "Rulebook | None" = None

    @property
    def lineage(self) -> tuple["Rulebook", ...]:
        """This catalog, then the one it extends, and so on."""
        return (self, *self.base.lineage) if self.base else (self,)

    @property
    def names(self) -> frozenset[str]:
        catalogs = (book.catalog for book in self.lineage)
        return frozenset(fold(name) for c in catalogs for name in (c.id, c.name, *c.aliases))


def read_rulebook(
    document: Document, base: Rulebook | None = None, *, bundled: bool = False
) -> Rulebook:
    """Raises MusterError with every mistake at once."""
    rulebook, findings = inspect_rulebook(document, base)
    if rulebook is None or findings:
        raise MusterError(*findings)
    return replace(rulebook, bundled=bundled)


def inspect_rulebook(
    document: Document, base: Rulebook | None
) -> tuple[Rulebook | None, tuple[Finding, ...]]:
    root = document.root
    if root.pairs is None:
        raise unreadable(
            root.place,
            "This is not a catalog: it has no `id`, `name` and `types`.",
            Hint("`muster catalog new` writes one to start from."),
        )
    check_format(root)
    if base:
        inherited = {k: v for k, v in (base.root.pairs or {}).items() if k not in _NOT_INHERITED}
        root = _overlay(replace(base.root, pairs=inherited), root, (), base.catalog.first_currency)
        root = without_leftovers(root, base.root, document.file)
    catalog, findings = validate(Catalog, root)
    findings += document.faults + colours_lost_to_comments(root.get("look"), ("colour", "accent"))
    if catalog is None:
        return None, in_order(findings)
    findings += broken_references(catalog, root) + formula_cycles(catalog, root)
    return Rulebook(catalog, root, document.file, base=base), in_order(findings)


def _overlay(base: Node, house: Node, path: tuple[str, ...], currency: str) -> Node:
    """Tables merge key by key. Anything else is replaced, and `remove` deletes a key."""
    if house.empty:
        return base
    if base.pairs is not None or house.pairs is not None:
        is_row = len(path) == 2 or path[-2:-1] == ("choices",)
        key = _SHORT_FOR.get(path[-2]) if is_row else None
        key = currency if path[-1:] in (("cost",), ("costpermodel",)) else key
        base, house = _as_table(base, key), _as_table(house, key) if house.text else house
    if base.pairs is None or house.pairs is None:
        return house
    pairs = dict(base.pairs)
    for key, pair in house.pairs.items():
        if key not in pairs:
            pairs[key] = pair
        elif pair.value.text == REMOVE:
            del pairs[key]
        else:
            merged = _overlay(pairs[key].value, pair.value, (*path, key), currency)
            pairs[key] = Pair(replace(pairs[key].key, place=pair.key.place), merged)
    return replace(house, pairs=pairs)


def _as_table(node: Node, key: str | None) -> Node:
    """A short form written out, so that it merges. `[a, b]` is short for `{a: , b: }`."""
    if node.text and key:
        return node_of({key: node}, node.place)
    if node.items and all(item.text for item in node.items):
        return node_of(dict.fromkeys(item.text for item in node.items), node.place)
    return node
