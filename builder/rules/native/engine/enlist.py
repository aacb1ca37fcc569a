"""Matches each entry to its type, hands defaults down, and checks where it stands."""

from collections.abc import Mapping
from typing import NamedTuple

from builder.documents.army_list import ENTRY_KEYS, ArmyList, Entry, Setting, Word, readings
from builder.model import input_bounds
from builder.model.edits import correction
from builder.model.findings import Hint, unreadable
from builder.model.formula import MODELS
from builder.model.suggestions import nearest, suggest
from builder.model.values import magnitude, read_value, spell
from builder.model.words import fold, series, shorten
from builder.rules.native.catalog.catalog import Catalog
from builder.rules.native.catalog.definitions import StatDef, TypeDef
from builder.rules.native.engine.choices import choose, match_choice
from builder.rules.native.engine.draft import Draft, Resolution
from builder.rules.native.engine.loadouts import recall_loadout
from builder.rules.native.engine.standing import check_standing
from builder.rules.unfielded import FIELDED

_REPLACE_IT = "Remove it, and add a unit of the type that you meant."


class _Defaults(NamedTuple):
    slots: Mapping[str, Setting]
    stats: Mapping[str, Setting]


def enlist(resolution: Resolution, army: ArmyList) -> list[Draft]:
    defaults = _inherit(resolution, _Defaults({}, {}), army.defaults, None)
    drafts = _enlist_all(resolution, army.units, None, defaults)
    everyone = [unit for top in drafts for unit in (top, *top.inside())]
    if sum(unit.copies for unit in everyone) > input_bounds.MODELS:
        raise unreadable(
            army.units_place or army.file,
            f"A force has at most {input_bounds.MODELS:,} units, with nested counts multiplied.",
            "Lower the counts.",
        )
    check_standing(resolution, everyone)
    return drafts


def _enlist_all(
    resolution: Resolution, entries: tuple[Entry, ...], parent: Draft | None, defaults: _Defaults
) -> list[Draft]:
    drafts = []
    for entry in entries:
        type_, times = _type_of(resolution, entry)
        count = entry.count * times
        if count > input_bounds.COUNT:
            message = f"A count is at most {input_bounds.COUNT:,}."
            raise unreadable(entry.place, message, "Lower it, or split the entry.")
        name = entry.name or type_.name
        draft = Draft(entry, type_, name, count, count * (parent.copies if parent else 1), parent)
        if type_.id:
            _check_faction(resolution, draft)
            _equip(resolution, draft, defaults)
        below = _inherit(resolution, defaults, entry.defaults, entry)
        draft.members = _enlist_all(resolution, entry.units or (), draft, below)
        drafts.append(draft)
    return drafts


def _type_of(resolution: Resolution, entry: Entry) -> tuple[TypeDef, int]:
    """An unknown type becomes an empty one, so that the entries inside it are still checked."""
    catalog = resolution.catalog
    is_group = entry.units is not None
    typed = entry.type.text if entry.type else ""
    default = catalog.default_group if is_group else catalog.default_type
    if not typed and default:
        return catalog.types[default], 1
    if named := type_named(catalog, typed):
        return named

    guess, times = list(readings(typed))[-1]
    offered = resolution.type_names
    keys = " ".join(setting.key.text for setting in entry.slots[:1])
    close = nearest(guess or entry.name or keys, offered)
    spelled = f"{times}x {close}" if times > 1 else close
    fix = (
        correction(f"Make it {close}", "type", (spelled,)) if close and spelled and times else None
    )
    if not times:
        message, hint = "A count is a whole number from 1.", "Raise it, or remove the entry."
    elif typed:
        message = f"{catalog.name} has no unit “{shorten(guess)}”."
        hint = f"Did you mean {close}?" if close else suggest(guess, offered)
        if default and not close:
            naming = f"To name a unit, write {{name: {shorten(guess)}, count: {times}}}."
            hint = Hint(f"{hint} {naming}", on_screen=_REPLACE_IT)
    else:
        message = f"{shorten(entry.name) or 'This entry'} does not say what type of unit it is."
        hint = f"Add type: {close}." if close else f"Add a type: {series(offered, 'or')}."
        hint = Hint(hint, on_screen="" if fix else _REPLACE_IT)
    place = entry.type.place if entry.type else entry.place
    resolution.report(
        "unknown-choice" if typed else "missing-type", entry, place, message, hint, fix
    )
    return TypeDef.model_construct(name=guess or "Unknown", group=is_group), max(times, 1)


def type_named(catalog: Catalog, typed: str) -> tuple[TypeDef, int] | None:
    """With how many of it, from `Tank`, `2x Tanks` or `Tank x2`."""
    for name, times in readings(typed):
        type_ = catalog.type_by_spelling.get(fold(name))
        if type_ is None and times > 1:
            type_ = catalog.type_by_spelling.get(fold(name).removesuffix("s"))
        if type_ and name and times:
            return type_, times
    return None


def _check_faction(resolution: Resolution, draft: Draft) -> None:
    catalog, type_, place = resolution.catalog, draft.type, draft.entry.place
    if not type_.is_open_to(resolution.faction):
        owners = series((catalog.factions[faction].name for faction in type_.factions), "or")
        message = f"{type_.name} fights for {owners}, not {resolution.faction_name}."
        resolution.report(
            "wrong-faction", draft, place, message, "Remove it, or change the faction."
        )


def _equip(resolution: Resolution, draft: Draft, defaults: _Defaults) -> None:
    catalog = resolution.catalog
    given: dict[str, Setting | None] = {}
    for setting in draft.entry.slots:
        slot = catalog.slot_by_spelling.get(fold(setting.key.text))
        if slot and slot.id in draft.type.slots and not given.get(slot.id):
            given[slot.id] = setting
        elif slot and slot.id in draft.type.slots:
            message = f"{draft.title} has “{slot.id}” twice."
            resolution.report(
                "repeated-key", draft, setting.key.place, message, "Keep one of them."
            )
        elif meant := _report_unknown_key(resolution, draft, setting):
            given.setdefault(meant, None)
    draft.given = {**defaults.slots, **given}

    entered = {id_: s for id_, s in defaults.stats.items() if id_ in draft.type.stats}
    for setting in draft.entry.stats:
        if stat := _entered_stat(resolution, draft, setting.key):
            entered[stat.id] = setting
    for id_, setting in entered.items():
        _enter(resolution, draft, catalog.stats[id_], setting)
    if not recall_loadout(resolution, draft):
        choose(resolution, draft)


def _report_unknown_key(resolution: Resolution, draft: Draft, setting: Setting) -> str | None:
    """Returns the slot that was probably meant, so that it is not reported as empty too."""
    key = setting.key
    keys = [*draft.type.slots, *ENTRY_KEYS, FIELDED]
    close = nearest(key.text, keys)
    values = tuple(word.text for word in setting.values)
    hint = suggest(key.text, keys)
    stat = resolution.catalog.stat_by_spelling.get(fold(key.text))
    if fold(key.text) == MODELS:
        stat = resolution.catalog.size_stat(draft.type) or stat
    if stat and stat.entered and stat.id in draft.type.stats:
        close = None
        hint = Hint(
            f"It goes under stats: write stats: {{{stat.id}: {', '.join(values)}}}.",
            on_screen=f"Take it out, and enter it as the unit's {stat.name}.",
        )
    slots = (resolution.catalog.slot_by_spelling.get(fold(s.key.text)) for s in draft.entry.slots)
    taken = {slot.id for slot in slots if slot} | {
        k for k in ENTRY_KEYS if getattr(draft.entry, k) not in (None, "", (), 1)
    }
    fix = (
        correction(f"Use {close}", close, values, key.text)
        if close and close not in taken
        else None
    )
    message = f"{draft.title} has no “{shorten(key.text)}”."
    resolution.report("unknown-key", draft, key.place, message, hint, fix)
    return close


def _entered_stat(resolution: Resolution, draft: Draft, key: Word) -> StatDef | None:
    stats = resolution.catalog.stats
    stat = resolution.catalog.stat_by_spelling.get(fold(key.text))
    if stat and stat.entered and stat.id in draft.type.stats:
        return stat
    if stat and not stat.entered:
        message = f"{stat.name} is worked out by the rules, so it cannot be entered."
        resolution.report(
            "derived-stat", draft, key.place, message, Hint("Remove it from `stats`.")
        )
    else:
        message = f"{draft.title} has no stat “{shorten(key.text)}” to enter."
        hint = suggest(key.text, (id_ for id_ in draft.type.stats if stats[id_].entered))
        resolution.report("unknown-key", draft, key.place, message, hint)
    return None


def _enter(resolution: Resolution, draft: Draft, stat: StatDef, setting: Setting) -> None:
    place = setting.values[0].place if setting.values else setting.key.place
    try:
        value = read_value(", ".join(w.text for w in setting.values) or "-", stat.kind, stat.unit)
    except ValueError as error:
        hint = "Correct it, or leave it out to get a box to write in."
        resolution.report("bad-value", draft, place, f"{stat.name}: {error}.", hint)
        return
    size = magnitude(value)
    if bound := stat.bound_broken_by(value):
        message = f"{stat.name} is {bound}, and {draft.title} has {spell(value)}."
        resolution.report("bad-value", draft, place, message, f"Enter a value of {bound}.")
        # The total is still that of the list as typed.
        draft.entered[stat.id] = value
    elif stat.round and size is not None and size.denominator != 1:
        message = f"{stat.name} is a whole number, and {draft.title} has {spell(value)}."
        resolution.report("bad-value", draft, place, message, "Enter a whole number.")
    elif value is not None:
        draft.entered[stat.id] = value


def _inherit(
    resolution: Resolution, above: _Defaults, settings: tuple[Setting, ...], owner: Entry | None
) -> _Defaults:
    if not settings:
        return above
    catalog = resolution.catalog
    slots, stats = dict(above.slots), dict(above.stats)
    for setting in settings:
        key = setting.key
        stat = catalog.stat_by_spelling.get(fold(key.text))
        if slot := catalog.slot_by_spelling.get(fold(key.text)):
            slots[slot.id] = setting
            for word in () if slot.free_text else setting.values:
                match_choice(resolution, owner, slot, word)
        elif stat and stat.entered:
            stats[stat.id] = setting
        else:
            keys = [*catalog.slots, *(s.id for s in catalog.stats.values() if s.entered)]
            message = f"There is no “{shorten(key.text)}” to give a default."
            resolution.report("unknown-key", owner, key.place, message, suggest(key.text, keys))
    return _Defaults(slots, stats)
