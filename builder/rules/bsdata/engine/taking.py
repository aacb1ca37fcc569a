"""Adds forces and selections to an army, and takes them away."""

from builder.model import input_bounds
from builder.model.values import Number
from builder.rules.bsdata.data.entries import Child, Linked
from builder.rules.bsdata.engine.army import Army, Label, Pick
from builder.rules.bsdata.engine.evaluation import recategorise
from builder.rules.bsdata.engine.hiding import is_hidden_itself
from builder.rules.bsdata.engine.scopes import scope_of, scopes_around


def add_force(home: Army | Pick, child: Child, label: Label | None = None) -> Pick:
    army = home if isinstance(home, Army) else home.army
    force = Pick(army, child, home if isinstance(home, Pick) else None)
    force.label = label
    home.forces.append(force)
    army.force_ids.update(child.entry.ids)
    force.set_amount(1)
    relay(force)
    return force


def take(offer: Pick, amount: Number = 1, label: Label | None = None) -> Pick:
    """A new selection of something on offer. Its amount is for one of its owner."""
    assert offer.parent and offer.owner
    pick = Pick(offer.army, offer.child, offer.parent)
    pick.label = label
    for holder in (*pick.groups(), offer.owner):
        holder.members.append(pick)
        if holder.is_group and len(holder.members) == 1:
            relay(holder)
    for id_ in pick.ids:
        pick.force.index.setdefault(id_, {})[pick] = None
    pick.set_amount(amount)
    relay(pick)
    recategorise(pick)
    return pick


def remove(pick: Pick) -> None:
    army = pick.army
    if pick.is_force:
        (pick.parent or army).forces.remove(pick)
    else:
        for holder in (*pick.groups(), pick.owner or pick):
            holder.members.remove(pick)
        for each in (pick, *pick.inside()):
            for id_ in (*each.ids, *(each.categories or ())):
                each.force.index[id_].pop(each, None)
    emptied = {pick, *(group for group in pick.groups() if not group.members)}
    for scope in scopes_around(pick):
        for effects in scope.relayed.values():
            effects[:] = (each for each in effects if emptied.isdisjoint(each[0].lineage()))
    army.changed()


def hides_itself(offer: Pick) -> bool:
    """Data plants such entries to catch out other builders. Nothing can ask for one."""
    if "hidden" not in offer.entry.modifiers or offer.is_force:
        return False
    is_hidden = is_hidden_itself(pick := take(offer))
    remove(pick)
    return is_hidden


def relay(source: Pick) -> None:
    """Leaves each of its far-reaching modifiers at its scope, for what is below to find."""
    holders: list[Linked] = [source.entry]
    seen = set(holders)
    for holder in holders:
        source.army.step(len(holder.info))
        holders += (each for each in holder.info if each not in seen)
        seen.update(holder.info)
        for modifier in holder.far_reaching:
            assert modifier.reach
            source.army.step()
            if scope := scope_of(source, modifier.reach.scope):
                key = (modifier.field, modifier.reach.profiles is not None)
                scope.relayed.setdefault(key, []).append((source, modifier))
                source.army.relayed_fields.add(key)


def settle(army: Army, within: Pick | None = None) -> None:
    """Works out keywords until they stop changing, since they may depend on one another."""
    for _ in range(input_bounds.ROUNDS):
        picks = [within, *within.inside()] if within else list(army.everything())
        changing = [pick for pick in picks if recategorise(pick)]
        if not changing:
            return
    army.loops.update(dict.fromkeys(pick.entry for pick in changing))
