"""Finds stats whose formulas, by any route, would need their own result."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter

from builder.documents.yaml_tree import Node
from builder.model.findings import Finding
from builder.model.formula import MODELS, Formula
from builder.rules.fields import Amount
from builder.rules.native.catalog.catalog import Catalog
from builder.rules.native.catalog.definitions import FactionDef, IncludedDef, Purchase, TypeDef

_Vertex = tuple[str, str]  # a type, or one of the roles below; and a stat
_Edge = tuple[_Vertex, _Vertex]
_PARENT, _LEADER, _MEMBER = "parent", "leader", "member"
_ROLE = "any "
_PROFILE = "a profile's "


def formula_cycles(catalog: Catalog, root: Node) -> list[Finding]:
    """Reading only upwards or only downwards ends with the list; any other loop never does."""
    edges = set(_edges(catalog))
    findings = {}
    while cycle := _endless(edges):
        stats = [stat for owner, stat in cycle if not owner.startswith(_ROLE)]
        type_, stat = next(vertex for vertex in cycle if not vertex[0].startswith(_ROLE))
        at_start = stat in catalog.stats and isinstance(catalog.stats[stat].start, Formula)
        path = ("stats", stat, "start") if at_start else ("types", type_, "stats", stat)
        findings[frozenset(stats)] = Finding(
            "formula-cycle",
            root.find(path),
            f"These formulas go round in a circle: {' needs '.join([*stats, stats[0]])}.",
            "Work one of them out without the others. To change a stat by itself, use `multiply`.",
        )
        edges = {edge for edge in edges if edge[0][1] not in stats}
    return list(findings.values())


def _endless(edges: set[_Edge]) -> list[_Vertex]:
    needs: dict[_Vertex, list[_Vertex]] = defaultdict(list)
    own: dict[_Vertex, list[_Vertex]] = defaultdict(list)
    for reader, read in sorted(edges):
        needs[reader].append(read)
        if read[0] not in (_ROLE + _PARENT, _ROLE + _MEMBER):
            own[reader].append(read)
    try:
        TopologicalSorter(own).prepare()
    except CycleError as error:
        return list(reversed(error.args[1]))[:-1]
    downwards = [vertex for vertex in needs if vertex[0] == _ROLE + _MEMBER]
    for top in [vertex for vertex in needs if vertex[0] == _ROLE + _PARENT]:
        routes = _routes(needs, top)
        for bottom in downwards:
            if bottom in routes and (back := _routes(needs, bottom).get(top)):
                return routes[bottom] + back
    return []


def _routes(needs: dict[_Vertex, list[_Vertex]], start: _Vertex) -> dict[_Vertex, list[_Vertex]]:
    routes: dict[_Vertex, list[_Vertex]] = {start: []}
    queue = [start]
    for vertex in queue:
        for following in needs.get(vertex, ()):
            if following not in routes:
                routes[following] = [*routes[vertex], vertex]
                queue.append(following)
    return routes


def _edges(catalog: Catalog) -> Iterator[_Edge]:
    slots = catalog.slots.values()
    by_slot = {
        s.id: {n for choice in s.choices.values() for n in _needs(catalog, choice)} for s in slots
    }
    promoting = {
        slot.id for slot, choice in catalog.all_choices() if _LEADER in (choice.id, *choice.tags)
    }
    for type_ in catalog.types.values():
        needs = set(_needs(catalog, type_)) | set(_starts(catalog, type_))
        gear = (catalog.choice_by_mark.get(mark) for mark in type_.all_gear)
        needs.update(need for man in type_.includes.values() for need in _changes(man))
        needs.update(need for faction in catalog.factions.values() for need in _changes(faction))
        for slot in (*type_.slots, *(slot.id for slot, _ in filter(None, gear)), *catalog.army):
            needs |= by_slot.get(slot, set())
        roles = {
            _PARENT: type_.group or bool(type_.holds),
            _LEADER: _LEADER in type_.marks or not promoting.isdisjoint(type_.slots),
            _MEMBER: not type_.group,
        }
        for stat, whose, read in needs:
            yield (type_.id, stat), (_ROLE + whose if whose in roles else type_.id, read)
            yield from (((_ROLE + r, stat), (type_.id, stat)) for r in roles if roles[r])


def _starts(catalog: Catalog, type_: TypeDef) -> Iterator[tuple[str, str, str]]:
    yield from _reads(MODELS, type_.models)
    yield from _started(catalog, type_.stats)


def _started(catalog: Catalog, starts: Mapping[str, Amount]) -> Iterator[tuple[str, str, str]]:
    for stat, amount in starts.items():
        start = catalog.stats[stat].start if amount is None and stat in catalog.stats else amount
        yield from _reads(stat, start)


def _needs(catalog: Catalog, item: Purchase) -> Iterator[tuple[str, str, str]]:
    for starts in (getattr(item, "profile", {}), *(p.stats for p in item.profiles.values())):
        for stat, owner, read in _started(catalog, starts):
            own = _PROFILE if not owner and read in starts else ""
            yield _PROFILE + stat, "" if owner == "unit" else owner, own + read
    yield from _changes(item)


def _changes(item: Purchase | IncludedDef | FactionDef) -> Iterator[tuple[str, str, str]]:
    for _, stat, amount in getattr(item, "changes", ()):
        yield from _reads(stat, amount)
    for modifier in item.modifiers:
        for _, stat, amount in () if modifier.to else modifier.changes:
            yield from _reads(stat, amount)
            yield from _reads(stat, modifier.when)


def _reads(stat: str, formula: object) -> Iterator[tuple[str, str, str]]:
    if isinstance(formula, Formula):
        yield from ((stat, owner, read) for owner, read in formula.reads)
        for question, *ids in formula.asks:
            if question in ("total", "lowest", "highest", "commonest"):
                yield stat, _MEMBER, ids[0]
            elif question in ("best", "sum"):
                yield stat, "", _PROFILE + ids[0]
