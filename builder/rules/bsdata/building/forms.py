"""The Form of a list, of each of its forces, and of each of its units."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import filterfalse

from builder.model.edits import Action, Edit
from builder.model.force import Force
from builder.model.form import Field, Form, Group, Item, Option
from builder.model.unit import Unit
from builder.model.values import spell
from builder.model.words import fold
from builder.rules import form_parts
from builder.rules.bsdata.building.option_tree import OptionTree
from builder.rules.bsdata.building.questions import questions_for
from builder.rules.bsdata.engine.army import Pick
from builder.rules.bsdata.engine.army_wide import is_army_wide
from builder.rules.bsdata.engine.hiding import is_hidden_itself, is_misplaced
from builder.rules.bsdata.engine.limits import options_that_matter, own_bounds
from builder.rules.bsdata.engine.looks import shown_name
from builder.rules.bsdata.engine.totals import cost_types_of
from builder.rules.bsdata.game import budgets_of, main_currency
from builder.rules.bsdata.lists.outline import Line
from builder.rules.bsdata.lists.resolve import Resolved
from builder.rules.bsdata.telling.joining import could_join

_EMPTY = "This force has no units yet. While it is selected, what you add goes into it."
_UNFIELDED = "Field it to change its options."
_UNKNOWN = "The game's data has nothing of this name here. Remove it, or correct it in the file."


def form_of(resolved: Resolved, line: Line) -> tuple[Form, OptionTree | None]:
    """With the tree of options that is part of it."""
    tree = OptionTree(line.pick, line.identity) if line.pick else None
    options = tuple(_options(resolved, line, tree)) if tree else ()
    unit = resolved.force.unit(line.identity)
    if unit is None:
        items = (*options, Group("section", tuple(_settings(resolved)), "This list"))
        return Form(items=items, has_picker=True, summary=_summary(resolved)), tree
    why_none = _UNKNOWN if unit.is_fielded else _UNFIELDED
    items = options if tree else (Group("section", (), note=why_none),)
    if line.is_force and tree and not any(not each.is_army_wide for each in line.members):
        items = (Group("section", (), note=_EMPTY), *items)
    notes, *photo = form_parts.notes_and_photo(unit)
    return Form(
        actions=_actions(resolved.force, line, unit),
        heading=(Group("row", tuple(_heading(resolved, line, unit))),),
        items=(*items, notes, *(() if line.is_force else photo)),
        has_picker=True,
        summary=_summary(resolved),
    ), tree


def _summary(resolved: Resolved) -> str:
    """What has been chosen for the whole army."""
    tops = (line.pick for line in resolved.outline.whole.members if line.is_army_wide)
    chosen = (shown_name(each) for top in tops if top for each in top.members if each.label)
    return ", ".join(chosen) or "Name, limit and army-wide choices"


def _options(resolved: Resolved, line: Line, tree: OptionTree) -> Iterator[Item]:
    start = tree.start
    if not line.is_force:
        yield from tree.inside(start)
    else:
        offers = (start.offer_at(route) for route in start.entry.routes)
        settings = [each for each in offers if is_army_wide(each)]
        settings = [each for each in settings if each.members or not _has_no_place(each)]
        # What must be chosen comes first, and stays there once it has been.
        yield from tree.of(filter(_asks_a_choice, settings))
        items = tree.of(filterfalse(_asks_a_choice, settings))
        yield from (each for each in items if isinstance(each, Group))
        yield from questions_for(resolved, line)
        if others := tuple(each for each in items if not isinstance(each, Group)):
            yield Group("branch", others, "Other choices for the army", id="group-others")
    yield from tree.folded_away()


def _asks_a_choice(setting: Pick) -> bool:
    """Whether it is needed, or has been taken, and holds a choice that must be made."""
    there = setting.force.member_at(setting.route)
    groups = (each for each in options_that_matter(there) if each.is_group)
    is_in_play = there.amount or own_bounds(there).least
    return bool(is_in_play) and any(own_bounds(each).least for each in groups)


def _has_no_place(setting: Pick) -> bool:
    return is_misplaced(setting) and not setting.force.member_at(setting.route).amount


def _settings(resolved: Resolved) -> Iterator[Item]:
    force, army, own = resolved.force, resolved.muster.army, resolved.muster.own_force
    factions = force.game.factions if force.game.factions[1:] else ()
    yield form_parts.list_heading(force, factions)
    row = list(_limits(resolved))
    shown = (army.offer(child) for child in resolved.book.forces)
    names = [
        e.entry.name for e in shown if not is_hidden_itself(e) or (own and own.entry is e.entry)
    ]
    if own and names[1:]:
        edit = Edit(Action.SET_HEADING, key="force", value=own.entry.name)
        row.append(form_parts.menu("list-force", "Kind of force", edit, {n: n for n in names}))
    yield Group("row", tuple(row))
    yield from form_parts.overruled(resolved.terms)


def _limits(resolved: Resolved) -> Iterator[Item]:
    types = cost_types_of(resolved.muster.army) or resolved.book.cost_types
    settings, main = resolved.muster.choices.heading.limits, main_currency(types.values())
    budgets, mistakes = budgets_of(settings, types, "")
    wrong = {finding.place: finding.message for finding in mistakes if finding.code == "bad-value"}
    for at, kind in enumerate(types.values()):
        if kind.hidden and kind.name not in (main, *budgets):
            continue
        usual = spell(kind.default_limit) if kind.default_limit > 0 else "No limit"
        edit, budget = Edit(Action.SET_LIMIT, key=kind.name), budgets.get(kind.name)
        value = spell(budget.amount) if budget else ""
        field = Field(f"limit-{at}", f"Limit in {kind.name}", edit, value, usual, "number")
        for key, words in settings:
            if key.place in wrong and fold(key.text or main) == fold(kind.name):
                text = " ".join(word.text for word in words)
                field = replace(field, value=text, problem=wrong[key.place])
        yield field


def _actions(force: Force, line: Line, unit: Unit) -> tuple[Option, ...]:
    """A unit that the data adds unasked cannot go, and stays at the end."""
    copy, *others = form_parts.unit_actions(unit)
    split = Option("split", "Split one off", Edit(Action.SPLIT, line.identity))
    copies = (copy, split) if line.picks[1:] else (copy,)
    return (*form_parts.fielding(force, unit), *copies, *others) if line.choice else copies


def _heading(resolved: Resolved, line: Line, unit: Unit) -> Iterator[Item]:
    force, pick = resolved.force, line.pick
    name, count = form_parts.name_and_count(force, unit, None)
    yield name
    if line.picks[1:]:
        yield count
    if line.is_force and force.game.factions[1:]:
        own = pick.entry.book.name if pick and line.choice and line.choice.faction else ""
        labels = {"": "As the list"} | {each: each for each in force.game.factions}
        edit = Edit(Action.SET_FIELD, line.identity, "faction", own)
        yield form_parts.menu("faction", "Faction", edit, labels)
    elif pick:
        yield from _join_menu(resolved, line, pick)
    homes = [each for each in force.walk_outline() if each.is_group]
    if homes and line.choice and not line.is_force:
        yield form_parts.group_menu(force, unit, homes, "Force", "The army")


def _join_menu(resolved: Resolved, line: Line, leader: Pick) -> Iterator[Item]:
    outline, force = resolved.outline, resolved.force
    single = {e.pick: e for e in outline.lines.values() if e.pick and e.choice and not e.picks[1:]}
    tops = [top for top in single if top.is_top and not is_army_wide(top)]
    led = dict.fromkeys([*could_join(leader, tops), *([leader.joins] if leader.joins else ())])
    units = (force.unit(entry.identity) for top in led if (entry := outline.entry_of(top)))
    if labels := force.told_apart(filter(None, units)):
        joined = outline.entry_of(leader.joins) if leader.joins else None
        edit = Edit(Action.JOIN, line.identity, value=joined.identity if joined else "")
        yield form_parts.menu("joins", "Joins", edit, {"": "No unit"} | labels)
