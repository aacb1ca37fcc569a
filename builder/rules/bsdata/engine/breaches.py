"""Every rule that an army breaks. Putting them into words is left to others."""

from dataclasses import dataclass, field
from typing import NamedTuple

from builder.rules.bsdata.data.entries import Child
from builder.rules.bsdata.data.logic import Association, Constraint
from builder.rules.bsdata.data.vocabulary import ENTRY_KINDS, MESSAGE_FIELDS
from builder.rules.bsdata.engine.army import Army, Pick
from builder.rules.bsdata.engine.evaluation import changes, passing
from builder.rules.bsdata.engine.hiding import barrier, has_no_place, is_hidden_itself, is_misplaced
from builder.rules.bsdata.engine.limits import Tally, is_demanding, options_that_matter, tally
from builder.rules.bsdata.engine.scopes import is_one, scope_of
from builder.rules.bsdata.engine.taking import hides_itself

_WIDE = ("force", "roster", "primary-catalogue", "primary-category", "self")


class Message(NamedTuple):
    """One that the data's authors wrote."""

    pick: Pick
    severity: str
    text: str


class Barred(NamedTuple):
    """Something is taken, and it, its group or its role is hidden."""

    pick: Pick
    hidden: Pick


@dataclass
class Breaches:
    limits: list[Tally] = field(default_factory=list)
    barred: list[Barred] = field(default_factory=list)
    barred_forces: list[Pick] = field(default_factory=list)
    misplaced_forces: list[Pick] = field(default_factory=list)  # in one that does not offer them
    misplaced: list[Pick] = field(default_factory=list)  # units of a role that their force lacks
    messages: list[Message] = field(default_factory=list)
    unattached: list[tuple[Pick, Association]] = field(default_factory=list)
    wrongly_joined: list[Pick] = field(default_factory=list)
    joined_on_trust: list[Pick] = field(default_factory=list)  # the data has no rule for it


def breaches_of(army: Army) -> Breaches:
    inspector = _Inspector(army)
    for force in army.forces:
        inspector.force(force)
    if army.forces:
        inspector.absent_forces(army, army.forces[0].entry.book.forces)
    return inspector.found


def partners(pick: Pick, association: Association) -> list[Pick]:
    scope = scope_of(pick, association.partners.query.scope)
    found = passing(association.partners, scope, pick) if scope else []
    return [each for each in found if each is not pick]


def _lacks_a_bearer(gear: Pick, association: Association) -> bool:
    """Gear that was copied from another unit may name a model that this one can never have."""
    wanted = association.partners.query.child
    could_have = wanted in gear.top.entry.routes_by_id or wanted in ENTRY_KINDS
    is_there = any(is_one(each, wanted) for each in (gear.top, *gear.top.inside()))
    return could_have and not is_there and not partners(gear, association)


class _Inspector:
    def __init__(self, army: Army) -> None:
        self.army, self.found = army, Breaches()
        self._said: set[object] = set()

    def force(self, force: Pick) -> None:
        # Where a game shows no force at all, a list must still have one.
        home = force.parent or self.army
        others = force.parent.entry.forces if force.parent else force.entry.book.forces
        if is_hidden_itself(force) and not all(is_hidden_itself(home.offer(f)) for f in others):
            self.found.barred_forces.append(force)
        if force.parent and force.entry.id not in (each.entry.id for each in others):
            self.found.misplaced_forces.append(force)
        self._rules_of(force)
        self._inside(force)
        self._categories_of(force)
        self.absent_forces(force, force.entry.forces)
        for nested in force.forces:
            self.force(nested)

    def absent_forces(self, home: Army | Pick, offered: list[Child]) -> None:
        present = {force.entry.id for force in home.forces}
        for child in offered:
            if child.entry.id not in present and is_demanding(child.entry):
                self._untaken(home.offer(child))

    def _inside(self, owner: Pick) -> None:
        for member in owner.members:
            self._taken(member)
        self._offers_in(owner, {(member.parent, member.entry) for member in owner.members})

    def _offers_in(self, holder: Pick, taken: set[object]) -> None:
        for offer in options_that_matter(holder):
            self.army.touched[offer.entry] = None
            if not offer.is_group:
                if (holder, offer.entry) not in taken:
                    self._untaken(offer)
            elif not is_hidden_itself(offer):
                self._rules_of(offer)
                self._offers_in(offer, taken)

    def _untaken(self, offer: Pick) -> None:
        self.army.touched[offer.entry] = None
        # What is inside an entry only matters once the entry is there.
        minimums = [
            c for c in offer.entry.constraints if c.kind == "min" and c.query.scope != "self"
        ]
        broken = [found for c in minimums if (found := tally(offer, c)) and found.is_broken]
        if (
            broken
            and not is_hidden_itself(offer)
            and not (has_no_place(offer) or hides_itself(offer))
        ):
            for each in broken:
                self._report(each)

    def _taken(self, pick: Pick) -> None:
        if hidden := barrier(pick):
            self.found.barred.append(Barred(pick, hidden))
            self.army.touched[pick.entry] = None
        else:
            self._rules_of(pick)
            if pick.is_top and is_misplaced(pick):
                self.found.misplaced.append(pick)
        self._keywords_of(pick)
        self._associations_of(pick)
        self._inside(pick)

    def _categories_of(self, force: Pick) -> None:
        linked = force.entry.categories
        others = (each for each in force.entry.book.ruled_categories if each.id not in linked)
        for entry in (*linked.values(), *others):
            is_linked = entry.target_id in linked
            is_used = any(
                each.index.get(entry.target_id) for each in (force, *force.forces_inside())
            )
            if is_linked or is_used or is_demanding(entry):
                category = force.offer(Child(entry))
                self.army.touched[entry] = None
                if not is_hidden_itself(category) or is_used:
                    ours = [c for c in entry.constraints if is_linked or self._is_wide(c)]
                    self._rules_of(category, ours)

    def _keywords_of(self, pick: Pick) -> None:
        """A keyword's limit within a unit or a model is checked wherever the keyword is met."""
        for id_ in pick.categories or ():
            if not (category := pick.entry.book.category(id_)):
                continue
            entry = pick.entry.categories.get(id_, category)
            self.army.touched[entry] = None
            if pick.owner and entry.constraints:
                own = set(entry.constraints_of_links)
                narrow = [c for c in entry.constraints if c in own or not self._is_wide(c)]
                if not (pick.is_top and id_ in pick.force.entry.categories and not own):
                    self._limits_of(pick.owner.offer(Child(entry)), narrow)

    def _is_wide(self, constraint: Constraint) -> bool:
        return constraint.query.scope in _WIDE or constraint.query.scope in self.army.force_ids

    def _associations_of(self, pick: Pick) -> None:
        for association in pick.entry.associations:
            # A unit must say whom it joins. Gear need only have someone who could carry it.
            lacks = not pick.joins if pick.is_top else _lacks_a_bearer(pick, association)
            if association.least > 0 and lacks:
                self.found.unattached.append((pick, association))
        if pick.joins:
            ways = [
                partners(part, association)
                for part in (pick, *pick.inside())
                for association in part.entry.associations
                if part is pick or association.partners.query.scope in _WIDE
            ]
            if not ways:
                self.found.joined_on_trust.append(pick)
            elif not any(each.top is pick.joins for way in ways for each in way):
                self.found.wrongly_joined.append(pick)

    def _rules_of(self, pick: Pick, constraints: list[Constraint] | None = None) -> None:
        self._limits_of(pick, pick.entry.constraints if constraints is None else constraints)
        for severity in MESSAGE_FIELDS:
            for modifier, source, _ in changes(pick, severity):
                if self._is_new((source.force, source.top, severity, modifier.value)):
                    self.found.messages.append(Message(source, severity, modifier.value))

    def _limits_of(self, pick: Pick, constraints: list[Constraint]) -> None:
        self.army.touched[pick.entry] = None
        for constraint in constraints:
            if (found := tally(pick, constraint)) and found.is_broken:
                self._report(found)

    def _report(self, broken: Tally) -> None:
        """Every copy of a unit breaks its limit, and the player need hear it once."""
        rule = broken.constraint
        if self._is_new((broken.scope, broken.counted_id, rule.kind, rule.id, broken.allowed)):
            self.found.limits.append(broken)

    def _is_new(self, key: object) -> bool:
        is_new = key not in self._said
        self._said.add(key)
        return is_new
