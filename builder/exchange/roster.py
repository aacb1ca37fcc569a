"""From a BattleScribe or New Recruit roster to a Force, knowing nothing of its game."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction

from builder.exchange.roster_file import Element
from builder.exchange.roster_text import as_rule, is_stat_line, name_of, profile_of, rule_of
from builder.model import input_bounds
from builder.model.findings import Finding, Place, unreadable
from builder.model.force import Currency, Force, Game, Gear, Look, Profile, Rule, Track, Unit
from builder.model.values import Number, exact, spell, unsigned
from builder.model.words import digest, fold, one_line, slug

Costs = dict[str, Number]
_SHARED_BY = 3  # units, before a rule moves to the sheet
_BODIES = ("unit", "model")
_NO_CATEGORY = ("", "(No Category)", "Uncategorised", "Uncategorized")
_LOOKS = (
    Look(motif="stripes"),
    Look("#4a1c24", "#e8b96a", "chevrons"),
    Look("#1d4039", "#e5c463", "hexes"),
    Look("#33295c", "#f0b35b", "rings"),
)


def read_roster(root: Element, file: str, stem: str, budget: Mapping[str, Number]) -> Force:
    """`budget` holds limits that win over the file's own, by cost name. 0 or less is none."""
    reader = _Reader(root, file)
    units = reader.units()
    costs = reader.totals(units)
    limits_ = {name: limit for name, limit in {**_limits(root), **budget}.items() if limit > 0}
    # Points are the dearest currency in every game seen, and cards show the first.
    names = sorted({*costs, *limits_}, key=lambda name: (-unsigned(costs.get(name, 0)), name))
    costs = {name: costs.get(name, 0) for name in names}
    shown = [name for name in names if costs[name] or name in limits_] or names[:1]
    system = one_line(root.text("gameSystemName")) or "Unknown game"
    game = Game(
        id=slug(system),
        name=system,
        version=root.text("gameSystemRevision"),
        origin="imported",
        credit="Rules and profiles are as the roster file gives them, and belong to their authors.",
        look=_LOOKS[sum(system.encode()) % len(_LOOKS)],
        currencies=tuple(Currency(name, name, name, name) for name in shown),
    )
    name = name_of(root) or stem
    essence = (f"{u.name} {u.kit} {u.models} {sorted(u.costs.items())}" for u in units)
    return Force(
        name=name,
        file=file,
        game=game,
        units=_with_shared_rules(units),
        costs=costs,
        limits=limits_,
        findings=tuple(_findings(reader, costs, limits_)),
        fingerprint=digest(name, *essence).upper(),
        link=digest(system, name, stem),
    )


def _number(text: str) -> Number:
    try:
        return exact(
            Fraction(f"{min(max(float(text), -input_bounds.NUMBER), input_bounds.NUMBER):.6f}")
        )
    except ValueError:
        return 0


def _costs(element: Element, key: str = "costs", old_key: str = "points") -> Costs:
    if element.text(old_key):
        return {"points": _number(element.text(old_key))}
    return _added({name_of(cost): _number(cost.text("value"))} for cost in element.all(key))


def _limits(root: Element) -> Costs:
    return _costs(root, "costLimits", "pointsLimit")


def _added(amounts: Iterable[Mapping[str, Number]]) -> Costs:
    total: Costs = defaultdict(int)
    for each in amounts:
        for name, amount in each.items():
            total[name] = exact(total[name] + amount)
    return dict(total)


def _forces(element: Element) -> Iterator[Element]:
    for force in (*element.all("forces"), *element.all("catalogueLinks")):
        yield force
        yield from _forces(force)


def _tree(selection: Element) -> Iterator[Element]:
    yield selection
    for child in selection.all("selections"):
        yield from _tree(child)


def _count(selection: Element) -> int:
    return max(int(_number(selection.text("number") or "1")), 0)


def _title(element: Element) -> str:
    """A custom name is often only a tag, so the entry's own name stays beside it."""
    name = name_of(element) or one_line(element.text("forceTypeName")) or "Unnamed"
    custom = one_line(element.text("customName"))
    return f"{custom} ({name})" if custom and custom != name else name


class _Reader:
    def __init__(self, root: Element, file: str) -> None:
        self.root, self.file = root, file
        self.forces = list(_forces(root))
        self.saved = _costs(root)
        # Each top-level selection, with its force and any category that it is filed under.
        self.tops: list[tuple[Element, Element | None, str]] = [
            (
                selection,
                force if force is not root else None,
                name_of(holder) * (holder is not force),
            )
            for force in (root, *self.forces)
            for holder in (force, *force.all("categories"))
            for selection in holder.all("selections")
        ]
        if len(self.tops) > input_bounds.ENTRIES:
            raise unreadable(
                file, f"A roster has at most {input_bounds.ENTRIES:,} units.", "Split it."
            )
        everything = [each for top, _, _ in self.tops for each in _tree(top)]
        self.profiles = {
            element: [profile_of(profile) for profile in element.visible("profiles")]
            for element in (*everything, root, *self.forces)
        }
        self.model_kinds = self._model_kinds()
        on_forces = _added(map(_costs, self.forces))
        self.force_costs = {name: cost for name, cost in on_forces.items() if name in self.saved}
        whole = _added([self.force_costs, *map(_costs, everything)])
        shallow = _added([self.force_costs, *(_costs(top) for top, _, _ in self.tops)])
        self.rolled_up = not self._agrees(whole) and self._agrees(shallow)
        self.links: Counter[str] = Counter()

    def _agrees(self, costs: Costs) -> bool:
        return all(costs.get(name, 0) == saved for name, saved in self.saved.items())

    def _model_kinds(self) -> set[str]:
        """The types of profile that are a model's own stat line. Each unit votes for the one
        named like itself or its models, or failing that for one that they carry directly."""
        votes: Counter[str] = Counter()
        for top, _, _ in self.tops:
            parts = list(_tree(top))
            bodies = [top, *(part for part in parts if part.text("type") in _BODIES)]
            names = {_stem(name_of(body)) for body in bodies}
            lines = [p for part in parts for p in self.profiles[part] if is_stat_line(p)]
            carried = dict.fromkeys(
                p for body in bodies for p in self.profiles[body] if is_stat_line(p)
            )
            likely = [line for line in lines if _stem(line.name) in names] or list(carried)
            own = max(likely, key=lambda line: (line in carried, len(line.stats)), default=None)
            for kind in {line.kind for line in lines}:
                votes[kind] += 2 if own and kind == own.kind else -1
        columns = {p.kind: {s.id for s in p.stats} for each in self.profiles.values() for p in each}
        elected = {kind for kind, vote in votes.items() if vote > 0}
        # A hero's followers never win a vote, but have much the same columns.
        akin = {
            k for k in votes if any(len(columns[k] & columns[e]) >= 6 for e in sorted(elected)[:20])
        }
        return elected | akin

    def units(self) -> tuple[Unit, ...]:
        units, army = [], []
        several = len({force for top, force, _ in self.tops if self._is_unit(top)}) > 1
        for top, force, category in self.tops:
            if self._is_unit(top):
                units.append(
                    self._unit(top, (_title(force),) if force and several else (), category)
                )
            else:
                army.append(top)
        return (*self._army(army), *units)

    def totals(self, units: Iterable[Unit]) -> Costs:
        spent = _added(unit.costs for unit in units)
        return dict.fromkeys(self.saved, 0) | {name: cost for name, cost in spent.items() if cost}

    def _is_unit(self, top: Element) -> bool:
        return any(each.text("type") in _BODIES or self._lines(each) for each in _tree(top))

    def _lines(self, selection: Element) -> list[Profile]:
        return [p for p in self.profiles[selection] if p.kind in self.model_kinds]

    def _price(self, top: Element) -> Costs:
        return _costs(top) if self.rolled_up else _added(map(_costs, _tree(top)))

    def _unit(self, top: Element, groups: tuple[str, ...], category: str) -> Unit:
        parts = list(_tree(top))
        categories = [c for part in parts for c in part.all("categories")]
        primary = (name_of(c) for c in top.all("categories") if c.text("primary").lower() == "true")
        role = next(primary, category)
        role = "" if role in _NO_CATEGORY else role
        keywords = [
            n for n in dict.fromkeys(map(name_of, categories)) if n not in (role, *_NO_CATEGORY)
        ]
        models = [part for part in parts if part.text("type") == "model"]
        size = sum(map(_count, models)) or _count(top) or 1
        gear = [
            Gear(
                "models",
                "Models",
                _tally(p for p in parts[1:] if p.text("type") in _BODIES),
            ),
            Gear(
                "gear",
                "Gear",
                _tally(p for p in parts[1:] if p.text("type") not in _BODIES),
            ),
            Gear("keywords", "Keywords", tuple(keywords)),
        ]
        unit = self._assembled(_title(top), top, parts, gear, self._price(top), groups)
        lines = [profile for profile in unit.profiles if profile.kind in self.model_kinds]
        others = [profile for profile in unit.profiles if profile.kind not in self.model_kinds]
        others.sort(key=lambda profile: not is_stat_line(profile))
        only = lines[0] if len(lines) == 1 else None
        named = (
            [Gear("profile", "Profile", (only.name,))]
            if only and only.name not in unit.name
            else []
        )
        return replace(
            unit,
            type=slug(role) or "unit",
            type_name=role,
            models=size,
            stats=only.stats if only else (),
            profiles=(
                *(replace(line, marks=frozenset({"model"})) for line in lines if not only),
                *others,
            ),
            gear=(
                *(g for g in named if not any(g.names[0] in n for n in gear[0].names)),
                *unit.gear,
            ),
            tracks=(
                (Track("Casualties", size if size <= input_bounds.TICK_BOXES else None),)
                if size > 1
                else ()
            ),
        )

    def _army(self, choices: list[Element]) -> list[Unit]:
        """One card for all that is not a unit: army-wide choices, and the forces' own rules."""
        parts = [self.root, *self.forces, *(part for top in choices for part in _tree(top))]
        gear = [
            Gear(slug(_title(top)), _title(top), _tally(list(_tree(top))[1:])) for top in choices
        ]
        bare = tuple(item.label for item in gear if not item.names)
        names = (
            " · ".join(filter(None, (_title(f), f.text("catalogueName")))) for f in self.forces
        )
        gear = [
            Gear("forces", "Forces", tuple(dict.fromkeys(names))),
            Gear("choices", "Choices", bare),
            *gear,
        ]
        costs = _added([self.force_costs, *map(self._price, choices)])
        costs = {name: cost for name, cost in costs.items() if cost}
        army = self._assembled("Army", self.root, parts, gear, costs, ())
        needed = choices or army.rules or army.profiles or army.notes or costs
        return (
            [replace(army, type="army", type_name="Army-wide choices and rules", models=0)]
            if needed
            else []
        )

    def _assembled(
        self,
        name: str,
        top: Element,
        parts: list[Element],
        gear: list[Gear],
        costs: Costs,
        groups: tuple[str, ...],
    ) -> Unit:
        profiles = list(dict.fromkeys(p for part in parts for p in self.profiles[part]))
        abilities = [rule for profile in profiles if (rule := as_rule(profile))]
        rules = [rule_of(rule) for part in parts for rule in part.visible("rules")]
        link = digest(*groups, name)
        self.links[link] += 1
        return Unit(
            name=name,
            type="",
            type_name="",
            place=Place(self.file, top.line),
            link=link if self.links[link] == 1 else f"{link}-{self.links[link]}",
            groups=groups,
            profiles=tuple(profile for profile in profiles if not as_rule(profile)),
            gear=tuple(item for item in gear if item.names),
            rules=tuple(dict.fromkeys([*abilities, *rules])),
            costs=costs,
            price=costs,
            notes="\n".join(filter(None, (part.text("customNotes") for part in parts))),
        )


def _stem(name: str) -> str:
    return fold(name)[:5]


def _tally(selections: Iterable[Element]) -> tuple[str, ...]:
    counts: Counter[str] = Counter()
    for selection in selections:
        counts[_title(selection)] += _count(selection)
    return tuple(f"{count}× {name}" if count > 1 else name for name, count in counts.items())


def _with_shared_rules(units: tuple[Unit, ...]) -> tuple[Unit, ...]:
    holders = Counter(
        rule for _, rule in {(unit.name, rule) for unit in units for rule in unit.rules}
    )

    def filed(rule: Rule) -> Rule:
        return replace(rule, on_sheet_only=bool(rule.text) and holders[rule] >= _SHARED_BY)

    return tuple(
        replace(unit, address=(index,), rules=tuple(map(filed, unit.rules)))
        for index, unit in enumerate(units)
    )


def _findings(reader: _Reader, costs: Costs, limits_: Costs) -> Iterator[Finding]:
    place = Place(reader.file, reader.root.line)
    for name, limit in limits_.items():
        if (excess := costs[name] - limit) > 0:
            message = (
                f"The force costs {spell(costs[name])} {name}, "
                f"{spell(excess)} over its limit of {spell(limit)}."
            )
            yield Finding(
                "over-limit", place, message, "Drop something in the program that made it."
            )
    for name, saved in reader.saved.items():
        if costs[name] != saved:
            message = (
                f"The file gives its total as {spell(saved)} {name}, "
                f"but what is in it adds up to {spell(costs[name])}."
            )
            hint = "Muster uses the sum. Open the roster where it was made, and save it again."
            yield Finding("stale-total", place, message, hint, "warning")
    message = (
        "This roster is from another program: only its cost limits were checked, "
        "not the game's other rules."
    )
    yield Finding("not-checked", place, message, "Check those where it was made.", "warning")
