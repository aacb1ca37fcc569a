"""Warns a catalog's author of what nothing uses, and of keys that do nothing where they are."""

import math
from collections.abc import Iterator

from builder.model.attack import Attack
from builder.model.findings import Finding
from builder.model.formula import Formula
from builder.model.values import Dice
from builder.model.words import slug
from builder.rules.attack_definitions import AttackDef
from builder.rules.fields import Path, Strict
from builder.rules.native.catalog.catalog import Catalog, formulas_in, parts_of
from builder.rules.native.catalog.definitions import Effects, Modifier, ProfileDef, Purchase
from builder.rules.native.catalog.rulebook import Rulebook
from builder.rules.native.engine.attack import attack_of

_Idle = tuple[Path, str, str]  # where, why it has no effect, and what to do


def unused(rulebook: Rulebook) -> Iterator[Finding]:
    catalog, parts = rulebook.catalog, list(parts_of(rulebook.catalog))
    types, choices = catalog.types.values(), [choice for _, choice in catalog.all_choices()]
    effects = [part for part in parts if isinstance(part, Effects)]
    given = [*(m for t in types for m in t.all_gear), *(m for c in choices for m in c.grants)]
    slots = {catalog.choice_by_mark[mark][0].id for mark in given if mark in catalog.choice_by_mark}
    lines = [*(t.stats for t in types), *(c.profile for c in choices), *(e.set for e in effects)]
    lines += (part.stats for part in parts if isinstance(part, ProfileDef))
    lines += (target.stats for target in catalog.attack.targets.values()) if catalog.attack else ()
    prices = [p for e in parts if isinstance(e, Purchase) for p in (e.cost, e.cost_per_model)]
    rules = [*(type_.rules for type_ in types), *(each.rules for each in effects)]
    for table, noun, key, used in (
        ("rules", "rule", "rules", {use.id for uses in rules for use in uses}),
        ("slots", "slot", "slots", slots.union(catalog.army, *(type_.slots for type_ in types))),
        ("stats", "stat", "stats", set().union(*lines)),
        ("currencies", "currency", "cost", {catalog.first_currency}.union(*prices)),
    ):
        for id_, item in getattr(catalog, table).items():
            if id_ not in used:
                place, message = (
                    rulebook.root.find([table, id_]),
                    f"Nothing uses the {noun} “{item.name}”.",
                )
                hint = f"Name it under `{key}` on a type, or remove it."
                yield Finding(f"unused-{noun}", place, message, hint, "warning")


def idle_keys(rulebook: Rulebook) -> Iterator[Finding]:
    catalog = rulebook.catalog
    idle = [*_in_units(catalog), *_in_the_rest(catalog)]
    if catalog.attack and (as_played := attack_of(catalog)):
        idle += _in_the_attack(catalog, catalog.attack)
        idle += _off_the_dice(catalog.attack, as_played)
    for path, why, hint in idle:
        message = f"“{slug(str(path[-1]))}” has no effect: {why}."
        yield Finding("no-effect", rulebook.root.find(path), message, hint, "warning")


def _unless(is_of_use: object, path: Path, item: Strict, keys: str, needs: str) -> Iterator[_Idle]:
    """For each of these keys that the author wrote."""
    for key in () if is_of_use else keys.split():
        if key in item.model_fields_set and getattr(item, key) != ():
            yield (*path, key), f"it is only for {needs}", "Remove it, or add what it needs."


def _in_units(catalog: Catalog) -> Iterator[_Idle]:
    for type_ in catalog.types.values():
        path: Path = ("types", type_.id)
        yield from _unless(
            not type_.group, path, type_, "models model includes", "a unit, not a group"
        )
        yield from _in_modifiers(path, type_.modifiers)
    for faction in catalog.factions.values():
        yield from _in_modifiers(("factions", faction.id), faction.modifiers)
    for slot in catalog.slots.values():
        path = ("slots", slot.id)
        repeats = slot.most > 1 or not slot.repeats or any(c.stacks for c in slot.choices.values())
        yield from _unless(repeats, path, slot, "repeats", "a slot whose `max` is over 1")
        yield from _unless(
            not slot.free_text, path, slot, "choices", "a slot that is not free text"
        )
        for choice in slot.choices.values():
            here, is_a_units = (*path, "choices", choice.id), slot.id not in catalog.army
            keys = "times one_model cost_per_model"
            yield from _unless(is_a_units, here, choice, keys, "a unit's choice, not the army's")
            others = (catalog.choice_by_mark.get(m) for m in (*choice.replaces, *choice.grants))
            is_at_home = is_a_units or all(o and o[0].id in catalog.army for o in others)
            needs = "the army's other choices, and not its units' gear"
            yield from _unless(is_at_home, here, choice, "replaces grants", needs)
            yield from _unless(
                choice.times > 1 or not is_a_units, here, choice, "times", "2 or more"
            )
            yield from _in_modifiers(here, choice.modifiers)


def _in_modifiers(path: Path, modifiers: tuple[Modifier, ...]) -> Iterator[_Idle]:
    for index, modifier in enumerate(modifiers):
        here = (*path, "modifiers", index)
        yield from _unless(modifier.to, here, modifier, "each", "a modifier with `to`")
        does_something = modifier.changes or modifier.rules
        yield from _unless(does_something, here, modifier, "name when to", "a change or a rule")


def _in_the_rest(catalog: Catalog) -> Iterator[_Idle]:
    reads = {stat for formula in catalog.formulas for _, stat in formula.reads}
    reads.update(
        name for formula in catalog.formulas for _, *names in formula.asks for name in names
    )
    for stat in catalog.stats.values():
        path: Path = ("stats", stat.id)
        keys = "min max round better unit"
        yield from _unless(stat.kind != "text", path, stat, keys, "a stat that is not text")
        is_read = stat.id in reads | catalog.read_in_attacks or stat.entered
        if stat.hidden and not is_read:
            yield path, "it is hidden, and no formula reads it", "Show it, or remove it."
    taken = {slot for type_ in catalog.types.values() for slot in type_.slots}
    for limit in catalog.limits.values():
        path, bounds = ("limits", limit.id), [bound for bound in (limit.min, limit.max) if bound]
        shares = [bound for bound in bounds if bound.is_share]
        yield from _unless(limit.per, path, limit, "round", "a limit with `per`")
        yield from _unless(shares, path, limit, "share_of currency", "a share, such as 25%")
        yield from _unless(shares != bounds, path, limit, "per", "a count, not a share")
        chosen = (catalog.choice_by_mark.get(mark) for mark in limit.of)
        if any(each and each[0].id in catalog.army and each[0].id not in taken for each in chosen):
            yield (*path, "of"), "it counts units, not the army's choices", "Use `when` with has()."
        if limit.max is None and limit.min and limit.min.number <= 0:
            yield (*path, "min"), "every list has at least 0", "Raise it, or remove the limit."
    for ruling in catalog.rulings.values():
        path = ("rulings", ruling.id)
        yield from _unless(ruling.switch is not None, path, ruling, "otherwise", "a `switch`")
    for track in catalog.tracks.values():
        keys = "boxes marked removes"
        yield from _unless(
            not track.states, ("tracks", track.id), track, keys, "boxes, not `states`"
        )


def _in_the_attack(catalog: Catalog, attack: AttackDef) -> Iterator[_Idle]:
    path: Path = ("attack",)
    rolls, formulas = list(attack.rolls()), list(formulas_in(attack))
    is_decided = attack.kill is not None or attack.tells_of_damage
    yield from _unless(
        is_decided, path, attack, "shots shots_per", "an attack with `kill` or `damage`"
    )
    yield from _unless(not attack.results, path, attack, "damage", "an attack with no `results`")
    for at, (stage, index, roll) in enumerate(rolls):
        here = (*path, stage, index)
        can_be = roll.critical and stage in ("hit", "kill")
        yield from _unless(
            can_be, here, roll, "on_critical", "a roll to hit or kill with `critical`"
        )
        later = {stage for stage, _, _ in rolls[at + 1 :]}
        for number, critical in enumerate(roll.on_critical):
            there, skips = (*here, "on-critical", number), later.issuperset(critical.skips)
            yield from _unless(skips, there, critical, "skips", "rolls that come after this one")
    asked = {ids[0] for each in formulas for name, *ids in each.asks if name == "situation"}
    for situation in attack.situations.values():
        if not ((situation.modifier and attack.hit) or situation.excludes or situation.id in asked):
            why = "it changes no roll to hit, and no formula asks for it"
            yield (*path, "situations", situation.id), why, "Give it a `modifier`, or remove it."
    read = {stat for each in formulas for owner, stat in each.reads if owner == "target"}
    for target in attack.targets.values():
        for id_, amount in target.stats.items():
            here = (*path, "targets", target.id, "stats", id_)
            if isinstance(amount, Formula):
                yield here, "a target's stat cannot be a formula", "Write its value."
            elif id_ not in read and not (id_ == catalog.wounds_stat and is_decided):
                yield here, "the attack never reads it", f"Read it as target.{id_}, or remove it."


def _off_the_dice(written: AttackDef, attack: Attack) -> Iterator[_Idle]:
    """Scores that no throw gives. Those that rest on a formula may be met by some unit."""
    hint = "Change the score, or the dice."
    for (stage, index, _), roll in zip(written.rolls(), attack.rolls, strict=True):
        if isinstance(dice := roll.roll, Dice):
            lowest, highest = dice.count, dice.count * dice.sides
            why = f"the dice show {lowest} to {highest}"
            if isinstance(roll.critical, int) and roll.critical > highest:
                yield ("attack", stage, index, "critical"), why, hint
            for key, score in (("fumble", roll.fumble), ("reroll", roll.reroll)):
                if isinstance(score, int) and 0 < score < lowest:
                    yield ("attack", stage, index, key), why, hint
    dice, scores = attack.result_roll, [result.at_least for result in attack.results]
    best = dice.count * dice.sides + dice.bonus if isinstance(dice, Dice) else math.inf
    for index, (id_, score) in enumerate(zip(written.results, scores, strict=True)):
        if score in scores[:index]:
            yield ("attack", "results", id_), "an earlier result has the same score", hint
        elif isinstance(score, int) and score > best:
            yield ("attack", "results", id_), f"{dice} never reaches {score}", hint
