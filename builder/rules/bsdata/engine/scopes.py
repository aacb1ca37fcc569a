"""Where a rule looks: up from where it is written to its scope, then down among what is taken."""

from collections.abc import Iterable, Iterator

from builder.rules.bsdata.data.entries import Child
from builder.rules.bsdata.data.logic import ANY, Query, Reach
from builder.rules.bsdata.data.vocabulary import KINDS_IN_SCOPE
from builder.rules.bsdata.engine.army import Army, Pick

Scope = Pick | Army


def scope_of(pick: Pick, name: str) -> Scope | None:
    match name:
        case "self":
            return pick
        case "parent" | "ancestor":
            return pick.owner or pick.army
        case "force" | "primary-catalogue":
            return pick.force
        case "roster":
            return pick.army
        case "root-entry" | "root-entry-self":
            return next((each for each in pick.lineage() if each.is_top), None)
        case "primary-category":
            return pick if pick.is_category else role_of(pick.top)
    if kinds := KINDS_IN_SCOPE.get(name.removesuffix("-self")):
        start = pick if name.endswith("-self") else pick.owner
        around = start.lineage() if start else ()
        return next((each for each in around if each.entry.kind in kinds), None)
    for each in pick.lineage():
        if name in each.entry.ids or name in (each.categories or ()):
            return each
    return None


def role_of(top: Pick) -> Pick | None:
    """The category that a unit is filed under, as its force has it."""
    force = top.force
    category = force.entry.categories.get(top.primary) or force.entry.book.category(top.primary)
    return force.offer(Child(category)) if category else None


def is_one(pick: Pick, id_: str) -> bool:
    return id_ in pick.ids or id_ in (pick.categories or ())


def forces_in(scope: Scope, query: Query) -> list[Pick]:
    """Those whose selections count. Today's data expects a roster's nested forces to count in it,
    whether or not a rule says so."""
    if isinstance(scope, Army):
        return list(scope.all_forces())
    return [scope, *(scope.forces_inside() if query.child_forces else ())]


def selections_in(scope: Scope, id_: str, query: Query) -> list[Pick]:
    if isinstance(scope, Army) or scope.is_force:
        forces = forces_in(scope, query)
        found = [pick for force in forces for pick in force.index.get(id_, ())]
        army_of(scope).step(len(forces) + len(found))
        return found if query.deep else [pick for pick in found if pick.is_top]
    members = members_of(scope)
    if query.deep:
        members = [each for member in members for each in (member, *member.inside())]
    scope.army.step(len(members))
    return [pick for pick in members if is_one(pick, id_)]


def members_of(scope: Pick) -> list[Pick]:
    if scope.is_category and scope.owner:
        return [pick for pick in scope.owner.members if is_one(pick, scope.entry.target_id)]
    return scope.members


def matching_forces(scope: Scope, id_: str, query: Query) -> list[Pick]:
    if isinstance(scope, Army):
        forces: Iterable[Pick] = scope.all_forces()
    else:
        forces = scope.forces_inside() if query.child_forces else scope.forces
    return [force for force in forces if id_ in (ANY, *force.entry.ids)]


def scopes_around(pick: Pick) -> Iterator[Scope]:
    yield from pick.lineage()
    yield pick.army


def reaches(reach: Reach, start: Scope, pick: Pick) -> bool:
    """Whether a modifier that has gone up to `start` comes down as far as the pick."""
    if pick is start:
        return reach.itself
    if pick.is_category or not (reach.forces if pick.is_force else reach.entries):
        return False
    if isinstance(start, Pick) and pick.force is not start.force and not reach.forces:
        return False
    if reach.recursive:
        return True
    if isinstance(start, Army):
        return pick.owner is None or pick.is_top
    return pick.owner is (start.owner if start.is_group else start)


def army_of(scope: Scope) -> Army:
    return scope if isinstance(scope, Army) else scope.army
