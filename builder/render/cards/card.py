"""Which cards a force needs, and what each one says."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from builder.datasheets.abilities import Ability
from builder.datasheets.weapons import Weapon
from builder.model import input_bounds
from builder.model.findings import Hint, MusterError, Place, refusal
from builder.model.force import Force
from builder.model.layout_options import Layout
from builder.model.stats import Profile, Stat
from builder.model.suggestions import suggest
from builder.model.unit import ARMY_LINK, ARMY_WIDE, DESTROYED, Gear, Rule, Track, Unit, by_likeness
from builder.model.values import spell
from builder.model.words import fold, listed, shorten
from builder.render.cards.shapes import Photo
from builder.render.qr import Qr


@dataclass(frozen=True, slots=True)
class Member:
    """An entry's row on the card of what holds it."""

    title: str
    count: int
    arms: str
    stats: tuple[Stat, ...] = ()
    boxes: int = 0  # for casualties
    is_in_full: bool = False  # it has no card of its own, so the rest is said here too
    rest: str = ""
    tracks: tuple[Track, ...] = ()


class Caption(NamedTuple):
    """A stat line, with whose it is."""

    name: str
    stats: tuple[Stat, ...]


class Details(NamedTuple):
    """What a datasheet has, in place of further stat lines and rules."""

    ties: tuple[str, ...]
    weapons: tuple[Weapon, ...]
    abilities: tuple[Ability, ...]


@dataclass(frozen=True, slots=True)
class Card:
    """One unit's card. It runs to several faces if it must."""

    unit: Unit
    name: str
    count: int
    cost: str = ""
    currency: str = ""
    subtitle: str = ""
    lines: tuple[Caption, ...] = ()
    profiles: tuple[Profile, ...] = ()
    rules: tuple[Rule, ...] = ()
    details: Details | None = None
    tracks: tuple[Track, ...] = ()
    gear: tuple[Gear, ...] = ()
    members: tuple[Member, ...] = ()
    url: str = ""
    code: Qr | None = None  # of its url
    photo: Photo | None = None

    @property
    def bulk(self) -> int:
        """About how many lines it has, to rank cards without setting them."""
        _, weapons, abilities = self.details or Details((), (), ())
        rules = (*self.rules, *(ability.rule for ability in abilities))
        texts = (self.unit.notes, *(r.text for r in rules), *("".join(g.names) for g in self.gear))
        boxes = sum(track.models * (track.boxes or 1) for track in self.tracks) * self.count
        sums = sum(len(stat.parts) > 1 for line in self.lines for stat in line.stats)
        rows = len(self.profiles) + len(weapons) + 2 * len(self.members) + 3 * len(self.lines)
        return rows + sums + boxes // 8 + sum(1 + len(text) // 40 for text in texts)


def cards_of(force: Force, layout: Layout, only: Collection[str] = ()) -> list[Card]:
    units = [unit for unit in _with_the_army(force) if _needs_card(unit)]
    units = named(force, units, only) if only else units
    told = {id(m) for unit in units for m in unit.units if _is_told_in_full(m, layout)}
    alike = by_likeness(unit for unit in units if id(unit) not in told)
    counts = [sum(unit.copies for unit in same) for same in alike]
    if (sum(counts) if layout.card_each else len(counts)) > input_bounds.CARDS:
        raise too_many_cards(force)
    cards = []
    for same, count in zip(alike, counts, strict=True):
        if not layout.card_each or count == 1:
            cards.append(card_of(force, same[0], layout, count))
            continue
        copies = (unit for unit in same for _ in range(unit.copies))
        for number, unit in enumerate(copies, 1):
            cards.append(replace(card_of(force, unit, layout, 1), name=f"{unit.name} {number}"))
    return cards


def too_many_cards(force: Force) -> MusterError:
    message = f"One printout has at most {input_bounds.CARDS:,} cards."
    hint = Hint(
        "Use --only, a larger size or smaller counts.", "Use a larger size or smaller counts."
    )
    return refusal("too-big", force.file, message, hint)


def card_of(force: Force, unit: Unit, layout: Layout, count: int) -> Card:
    priced = [c for c in force.currencies if c.id in unit.costs]
    main = priced[0] if priced else None
    details = [unit.kind]
    if not unit.is_group and unit.models > 1:
        details.append(f"{unit.models} models")
    if main and count > 1 and (each := unit.price_of_one(main)) != 1:
        details.append(f"{spell(each)} {main.short} each")
    for currency in priced[1:]:
        if (each := unit.price_of_one(currency)) not in (0, 1) and currency.id not in unit.unpriced:
            details.append(currency.amount(each) + (" each" if count > 1 else ""))
    cost = unit.price_tag(main, count) if main else ""
    told = [member for member in unit.units if _is_told_in_full(member, layout)]
    whole = _with_weapons_together(force, _with_what_they_bring(unit, told) if told else unit)
    code = force.codes.get(unit.link, unit.link)
    return Card(
        unit=unit,
        name=unit.name,
        count=count,
        cost=cost,
        currency=main.short_after(cost) if main else "",
        subtitle=" · ".join(filter(None, details)),
        lines=(Caption("", unit.printed_stats),) if unit.printed_stats else (),
        profiles=whole.profiles,
        rules=whole.rules,
        tracks=with_destroyed(unit, unit.tracks),
        gear=tuple(replace(gear, label=gear.caption) for gear in unit.printed_gear),
        members=tuple(_member(force, member, layout) for member in unit.units),
        url=layout.address_of(force.link, code),
    )


def with_destroyed(unit: Unit, tracks: tuple[Track, ...]) -> tuple[Track, ...]:
    """Unless one box already says as much."""
    return (*tracks, Track(DESTROYED, 1)) if unit.fights and not unit.ended_by(tracks) else tracks


def _is_told_in_full(member: Unit, layout: Layout) -> bool:
    return layout.groups_only and not (member.is_group or member.units)


def _member(force: Force, unit: Unit, layout: Layout) -> Member:
    if unit.is_group:
        return Member(unit.title, unit.count, listed([each.title for each in unit.units]))
    weapons = force.game.attack.weapons if force.game.attack else ()
    slots = [gear for gear in unit.gear if gear.slot in weapons] or unit.gear[:1]
    arms = unit.who_carries_what or listed([name for gear in slots for name in gear.names])
    stats = tuple(stat for stat in unit.printed_stats if stat.value is not None)
    member = Member(unit.title, unit.count, arms, stats, unit.count * max(unit.models, 1))
    if not _is_told_in_full(unit, layout):
        return member
    others = replace(unit, gear=tuple(gear for gear in unit.gear if gear not in slots))
    rest = (
        unit.kind if unit.written.type else "",
        others.shared_kit,
        *(r.name for r in unit.rules),
    )
    tracks = tuple(track for track in unit.tracks if not (track.removes and track.boxes == 1))
    return replace(
        member,
        boxes=0 if any(track.removes for track in tracks) else member.boxes,
        is_in_full=True,
        rest=" · ".join(dict.fromkeys(filter(None, (*rest, unit.notes)))),
        tracks=tracks,
    )


def _with_what_they_bring(holder: Unit, members: Sequence[Unit]) -> Unit:
    """Their weapons and their rules, each once."""
    bearers: dict[Profile, list[str]] = {}
    for unit in (holder, *members):
        for profile in unit.profiles:
            bare = tuple(replace(stat, parts=()) for stat in profile.stats)
            bearers.setdefault(replace(profile, stats=bare), []).append(unit.name)
    titles = [profile.title for profile in bearers]
    profiles = tuple(
        replace(p, bearer=listed(list(dict.fromkeys(names)))) if titles.count(p.title) > 1 else p
        for p, names in bearers.items()
    )
    rules = dict.fromkeys(rule for unit in (holder, *members) for rule in unit.rules)
    return replace(holder, profiles=profiles, rules=tuple(rules))


def _with_weapons_together(force: Force, unit: Unit) -> Unit:
    """Those from several slots share the first one's heading, and so its table."""
    attack = force.game.attack
    weapons = [p for p in unit.profiles if attack and attack.is_made_with({p.kind, *p.marks})]
    if len({profile.heading for profile in weapons}) < 2:
        return unit
    heading = weapons[0].heading
    profiles = (replace(p, heading=heading) if p in weapons else p for p in unit.profiles)
    return replace(unit, profiles=tuple(profiles))


def _with_the_army(force: Force) -> Iterator[Unit]:
    """The army's own card comes first. A force with no other gets one, so its PDF has a page."""
    units = list(force.walk())
    is_empty = not any(map(_needs_card, units))
    if units and units[0].is_army_wide and force.rules:
        units[0] = replace(units[0], name=force.faction or units[0].name, rules=force.rules)
    elif force.rules or is_empty:
        name, kind = force.faction or force.name, "No units yet" if is_empty else "Army rules"
        yield Unit(name, ARMY_WIDE, kind, Place(force.file), ARMY_LINK, rules=force.rules)
    yield from units


def _needs_card(unit: Unit) -> bool:
    """A group that holds only groups, and has nothing of its own to say, does not."""
    has_stats = any(stat.value is not None for stat in unit.printed_stats)
    says_more = unit.rules or unit.gear or unit.notes or unit.image or unit.tracks
    return has_stats or bool(says_more) or not all(each.is_group for each in (unit, *unit.units))


def named(force: Force, units: list[Unit], names: Collection[str]) -> list[Unit]:
    """A group's name stands for all that is in it."""
    answers = [
        {fold(name) for name in (unit.name, *unit.groups, *map(_unnumbered, unit.groups))}
        for unit in units
    ]
    known = set().union(*answers)
    wanted = set()
    for typed in names:
        for name in [typed] if fold(typed) in known else typed.split(","):
            if fold(name) not in known:
                hint = suggest(name, (unit.name for unit in units))
                message = f"No card is for a unit or a group called “{shorten(name)}”."
                raise refusal("unknown-unit", force.file, message, hint)
            wanted.add(fold(name))
    return [unit for unit, its in zip(units, answers, strict=True) if its & wanted]


def _unnumbered(group: str) -> str:
    """`Regiment` stands for `Regiment 1` and `Regiment 2`."""
    return re.sub(r" (\d+|\(\d+\))$", "", group)
