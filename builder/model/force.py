"""A Force: a finished army. Whatever draws or exports reads this and nothing before it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, Literal

from builder.model.attack import Attack
from builder.model.edits import Identity
from builder.model.findings import Address, Finding, Place
from builder.model.values import BLANK, Number, Value, exact, spell
from builder.model.words import counted, fold, listed, times

Better = Literal["high", "low"]
Motif = Literal["plain", "chevrons", "hexes", "circuit", "rings", "stripes"]
Spans = tuple[tuple[int, int], ...]
Extent = Literal["all", "partly", "costs"]  # of the game's rules, that a force was checked against


def _runs(text: str, strong: Spans) -> Iterator[tuple[str, bool]]:
    """The text in pieces, each with whether it is bold."""
    done = 0
    for start, end in strong:
        yield text[done:start], False
        yield text[start:end], True
        done = end
    yield text[done:], False


ARMY_WIDE = "army"  # the type of a Unit that only holds what the whole army has
CARRIED = "carried"  # the slot of a Gear that is one kind of model, with what it carries
JOINS, JOINED_BY = "joins", "joined-by"
FOR_ONE = " (one model)"  # after a name in a unit's pooled gear
NOT_GEAR = ("keywords", "profile", JOINS, JOINED_BY)  # slots that say other things of a unit
_WOUNDS = ("w", "wounds", "wound", "health", "hp", "hitpoints")


def means_wounds(*names: str) -> bool:
    """Whether a stat with these names says how much a model can take."""
    return any(fold(name) in _WOUNDS for name in names)


@dataclass(frozen=True, slots=True)
class Part:
    """One contribution to a stat or a price, such as `+ Scope 2`."""

    sign: str
    source: str
    amount: str


def sum_of(parts: tuple[Part, ...]) -> str:
    terms = (" ".join(filter(None, (p.sign, p.source, p.amount))) for p in parts)
    return " ".join(terms).removeprefix("+ ")


@dataclass(frozen=True, slots=True)
class Stat:
    id: str
    name: str
    short: str
    value: Value
    text: str
    unit: str = ""
    parts: tuple[Part, ...] = ()
    change: Literal["better", "worse", ""] = ""
    printed: bool = True
    strong: Spans = ()

    def runs(self) -> Iterator[tuple[str, bool]]:
        return _runs(self.label, self.strong)

    @property
    def blank(self) -> bool:
        return self.value is BLANK

    @property
    def arrow(self) -> str:
        """Marks a change without relying on colour."""
        return {"better": "▲", "worse": "▼", "": ""}[self.change]

    @property
    def label(self) -> str:
        """The value with its unit, as a player reads it."""
        return self.text + self.unit

    @property
    def sum(self) -> str:
        return f"{self.name} {self.text} = {sum_of(self.parts)}" if self.parts else ""


def stat_line(stats: Iterable[Stat]) -> str:
    return " · ".join(f"{stat.short} {stat.label or '__'}" for stat in stats if stat.printed)


@dataclass(frozen=True, slots=True)
class Profile:
    """A further stat line: a weapon, a mount, or another kind of model in the unit."""

    name: str
    kind: str
    heading: str
    stats: tuple[Stat, ...]
    marks: frozenset[str] = frozenset()
    bearer: str = ""  # tells it from another of its name in the unit

    @property
    def title(self) -> str:
        return f"{self.name} ({self.bearer})" if self.bearer else self.name


@dataclass(frozen=True, slots=True)
class Model:
    """So many alike, of the models in one copy of a unit. The rest is true of each of them."""

    name: str  # empty where they have none but their unit's
    count: int = 1
    gear: tuple[tuple[str, int], ...] = ()  # each with how many of it
    wounds: int | None = None
    is_mount: bool = False  # of the model before it. A unit's size leaves out its mounts
    issued: tuple[str, ...] = ()  # gear that all in the unit have, which is printed once
    # For the odds, and so with any hidden stats that an attack reads.
    stats: tuple[Stat, ...] = ()
    profiles: tuple[Profile, ...] = ()

    @property
    def title(self) -> str:
        return times(self.count, self.name) if self.name else counted(self.count, "model")


@dataclass(frozen=True, slots=True)
class Gear:
    """What fills one slot. `write_in` names boxes for values that the rules leave to players."""

    slot: str
    label: str
    names: tuple[str, ...]
    write_in: tuple[str, ...] = ()

    @property
    def caption(self) -> str:
        return f"{self.label}:" if self.slot == CARRIED else self.label


@dataclass(frozen=True, slots=True)
class Rule:
    name: str
    text: str = ""
    strong: Spans = ()
    on_sheet_only: bool = False

    def runs(self) -> Iterator[tuple[str, bool]]:
        return _runs(self.text, self.strong)


@dataclass(frozen=True, slots=True)
class Track:
    """Boxes to tick in play, for one copy of a unit. None: the number was not entered."""

    name: str
    boxes: int | None
    removes: bool = True
    states: tuple[str, ...] = ()  # a name for each box, where one is ticked at a time
    marked: tuple[tuple[int, str], ...] = ()  # a box's number, with what ticking it brings


@dataclass(frozen=True, slots=True)
class Currency:
    id: str
    name: str
    one: str
    short: str

    def amount(self, number: Number) -> str:
        return f"{spell(number)} {self.one if number == 1 else self.name}"


@dataclass(frozen=True, slots=True)
class Written:
    """What a player would type to get a unit again, with every default written out."""

    type: str = ""  # empty where the catalog's default type was left to apply
    id: str = ""
    slots: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    stats: Mapping[str, str] = field(default_factory=dict)
    standard: frozenset[str] = frozenset()  # slots that hold the catalog's own default
    # Its name and those of its options, by the data's ids.
    refs: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Chosen:
    """A force, a unit or an option, with all that was chosen inside it."""

    name: str
    count: int = 1  # in all, and not for one of what holds it
    custom_name: str = ""
    notes: str = ""
    costs: Mapping[str, Number] = field(default_factory=dict)  # with what is inside it
    inside: tuple["Chosen", ...] = ()
    faction: str | None = None  # None unless it is a force
    unit: "Unit | None" = None  # as it is printed, if it has a card of its own
    id: str = ""
    joins: str = ""  # the id of the unit that it leads


@dataclass(frozen=True, slots=True)
class Unit:
    """One entry. `costs` cover its count and all inside it; `stats` are those of one model."""

    name: str
    type: str
    type_name: str
    place: Place
    link: str
    identity: Identity = ""
    address: Address = ()
    groups: tuple[str, ...] = ()
    is_group: bool = False
    is_army_wide: bool = False  # a choice for the whole army, which is set with the list's settings
    count: int = 1
    copies: int = 1  # its count, times that of every group around it
    models: int = 1  # in one copy
    lineup: tuple[Model, ...] = ()  # those models, and their mounts
    stats: tuple[Stat, ...] = ()
    profiles: tuple[Profile, ...] = ()
    gear: tuple[Gear, ...] = ()  # pooled
    # What its lineup does not tell. None where `gear` says it all, since its models are alike.
    shared_gear: tuple[Gear, ...] | None = None
    keywords: tuple[str, ...] = ()
    rules: tuple[Rule, ...] = ()
    tracks: tuple[Track, ...] = ()
    costs: Mapping[str, Number] = field(default_factory=dict)
    price: Mapping[str, Number] = field(default_factory=dict)  # one copy, without its members
    price_parts: Mapping[str, tuple[Part, ...]] = field(default_factory=dict)
    unpriced: frozenset[str] = frozenset()  # currencies in which `costs` is only a lower bound
    marks: frozenset[str] = frozenset()
    notes: str = ""
    image: str = ""
    written: Written = field(default_factory=Written)
    units: tuple["Unit", ...] = ()

    @property
    def title(self) -> str:
        return times(self.count, self.name)

    @property
    def kind(self) -> str:
        """Its type, unless its name says so already."""
        return "" if fold(self.type_name) in fold(self.name) else self.type_name

    @property
    def kit(self) -> str:
        """All its gear on one line, pooled."""
        return _kit(self.gear)

    @property
    def who_carries_what(self) -> str:
        """`Sergeant: Flamer; 4× Trooper: Rifle`. Empty where its models are alike."""
        if self.shared_gear is None:
            return ""
        return "; ".join(
            model.title + (f": {', '.join(_carried(model))}" if model.gear else "")
            for model in self._as_told
        )

    @property
    def _as_told(self) -> list[Model]:
        """A lone rider goes by his unit's type, and mounts that are all alike are told once."""
        riders = [model for model in self.lineup if not model.is_mount]
        mounts = [model for model in self.lineup if model.is_mount]
        if self.models == 1:
            return [replace(model, name=model.name or self.type_name) for model in self.lineup]
        count = sum(mount.count for mount in mounts)
        if count == self.models and len({(mount.name, mount.gear) for mount in mounts}) == 1:
            return [*riders, replace(mounts[0], count=count)]
        return list(self.lineup)

    @property
    def printed_gear(self) -> tuple[Gear, ...]:
        """Each kind of model with what it carries, and then the rest."""
        if self.shared_gear is None:
            return self.gear
        models = self._as_told
        armed = (Gear(CARRIED, each.title, _carried(each)) for each in models if each.gear)
        bare = tuple(model.title for model in models if not model.gear)
        has_others = len(bare) < len(models)
        others = [Gear("models", "Also" if has_others else "Models", bare)] if bare else []
        return (*armed, *others, *self.shared_gear)

    @property
    def outfit(self) -> str:
        """On one line: whom it fights with, who carries what, and the rest of its gear."""
        return " · ".join(filter(None, (*self.ties, self.who_carries_what, self.shared_kit)))

    @property
    def shared_kit(self) -> str:
        rest = self.gear if self.shared_gear is None else self.shared_gear
        return _kit(gear for gear in rest if gear.slot not in NOT_GEAR)

    @property
    def ties(self) -> list[str]:
        ties = (gear for gear in self.gear if gear.slot in (JOINS, JOINED_BY))
        return [f"{gear.label} {listed(gear.names)}" for gear in ties]

    @property
    def gist(self) -> str:
        """Whom it leads and what is in it, in a few words."""
        held = {gear.slot: gear.names for gear in self.gear}
        joins = [f"Leads {name}" for name in held.get(JOINS, ())]
        models = held.get("models", ())
        is_one_model = list(models) == [self.type_name]
        inside = held.get("gear", ()) if is_one_model or not models else models
        return " · ".join(filter(None, (self.kind, *joins, listed(inside))))

    def cost(self, currency: Currency) -> str:
        return spell(self.costs.get(currency.id, 0)) + ("+" if currency.id in self.unpriced else "")

    def own_price(self, currency: Currency) -> Number:
        """Of one copy, without the units inside it."""
        inside = sum(member.costs.get(currency.id, 0) for member in self.units)
        return exact(Fraction(self.costs.get(currency.id, 0), self.count) - inside)

    def price_of_one(self, currency: Currency) -> Number:
        """A group is made of its members, so it counts them. A unit that holds others does not."""
        if self.is_group:
            return exact(Fraction(self.costs.get(currency.id, 0), self.count))
        return self.own_price(currency)

    def price_tag(self, currency: Currency, copies: int | None = None) -> str:
        """What every printout and page calls its price: that of all its copies in the force."""
        amount = self.price_of_one(currency) * (copies or self.copies)
        return spell(amount) + ("+" if currency.id in self.unpriced else "")

    @property
    def printed_stats(self) -> tuple[Stat, ...]:
        return tuple(stat for stat in self.stats if stat.printed)

    def walk(self) -> Iterator["Unit"]:
        yield self
        for unit in self.units:
            yield from unit.walk()


def _kit(slots: Iterable[Gear]) -> str:
    """A name that fills two slots is given with the slot's."""
    held = [(gear, name) for gear in slots for name in gear.names]
    uses = Counter(name for _, name in {(gear.slot, name) for gear, name in held})
    names = [f"{name} {gear.label.lower()}" if uses[name] > 1 else name for gear, name in held]
    return listed(names)


def _carried(model: Model) -> tuple[str, ...]:
    return tuple(times(count, name) for name, count in model.gear)


@dataclass(frozen=True, slots=True)
class Look:
    colour: str = "#27374d"
    accent: str = "#e0a526"
    motif: Motif = "plain"
    chart: bool = False


@dataclass(frozen=True, slots=True)
class Section:
    """A block of the game's quick reference. A table's rows are of one length, the header first."""

    name: str
    text: str = ""
    steps: tuple[str, ...] = ()
    table: tuple[tuple[str, ...], ...] = ()
    on_back: bool = False


@dataclass(frozen=True, slots=True)
class Ruling:
    id: str
    name: str
    text: str
    value: bool | None = None  # None unless it is a switch
    changed: bool = False


@dataclass(frozen=True, slots=True)
class Game:
    id: str
    name: str
    version: str = ""
    origin: Literal["bundled", "house", "community", "imported"] = "bundled"
    data: str = ""  # the version of the community's files, cut short enough to print
    extends: str = ""
    credit: str = ""
    look: Look = Look()
    currencies: tuple[Currency, ...] = ()
    reference: tuple[Section, ...] = ()
    attack: Attack | None = None
    factions: tuple[str, ...] = ()
    file: str = ""  # where its rules were read from
    family: str = ""  # the id of the game that it is house rules for, or else its own
    names: frozenset[str] = frozenset()  # folded: its own, and those of each game that it extends

    def answers_to(self, name: str) -> bool:
        return fold(name) in self.names

    @property
    def label(self) -> str:
        """Which data the numbers came from. Every report and printout carries it."""
        if self.origin == "imported":
            data = f", on community data {self.data}" if self.data else ""
            return f"{self.name} · imported roster{data}"
        if self.origin == "community":
            return f"{self.name} · community data {self.data}"
        if self.origin == "bundled":
            return f"{self.name} · catalog {self.version}"
        base = f", extends {self.extends}" if self.extends else ""
        return f"{self.name} · house catalog {self.version}{base}"


@dataclass(frozen=True, slots=True)
class Offer:
    """Something that can be added to a new list, with what it costs as it comes."""

    name: str
    role: str
    costs: Mapping[str, Number]


@dataclass(frozen=True, slots=True)
class Allowance:
    """How much of one of the catalog's force-wide limits is used."""

    used: Number
    allowed: Number
    is_most: bool
    settled: bool  # False where adding units can change what is allowed


@dataclass(frozen=True, slots=True)
class Force:
    name: str
    file: str
    game: Game
    units: tuple[Unit, ...]
    costs: Mapping[str, Number]
    limits: Mapping[str, Number]
    findings: tuple[Finding, ...]
    fingerprint: str
    link: str
    player: str = ""
    faction: str = ""
    faction_id: str = ""
    marks: frozenset[str] = frozenset()  # of its faction, and of its choices for the whole army
    unpriced: frozenset[str] = frozenset()
    rules: tuple[Rule, ...] = ()  # those of the whole army
    rulings: tuple[Ruling, ...] = ()
    switches: Mapping[str, bool] = field(default_factory=dict)
    allowances: Mapping[tuple[str, bool], Allowance] = field(default_factory=dict)
    tallies: tuple[tuple[str, str], ...] = ()
    source: Mapping[str, Any] | None = None  # as a list file, in plain data, if it can be one
    checked: Extent = "all"
    # The list's entries as its file has them, where `units` are gathered otherwise for printing.
    entries: tuple[Unit, ...] | None = None
    chosen: tuple[Chosen, ...] = ()  # its forces, where options lie inside one another
    # Its units have more stat lines and rules than a table of the force has room for, so tables
    # leave those to the cards, and the cards take whichever size suits them.
    dense: bool = False

    @property
    def legal(self) -> bool:
        return not any(finding.is_error for finding in self.findings)

    @property
    def imported(self) -> bool:
        """Only for players' own templates. Muster asks `checked`, `dense` or `source`."""
        return self.game.origin == "imported"

    @property
    def verdict(self) -> str:
        if not self.legal:
            return "not legal"
        if self.checked == "costs":
            within = "within its cost limits" if self.limits else "no cost limit"
            return f"{within}; other rules not checked"
        return "legal" if self.checked == "all" else "no errors found; only partly checked"

    @property
    def currencies(self) -> tuple[Currency, ...]:
        return tuple(currency for currency in self.game.currencies if currency.id in self.costs)

    def walk(self) -> Iterator[Unit]:
        for unit in self.units:
            yield from unit.walk()

    @property
    def outline(self) -> tuple[Unit, ...]:
        """Its units in the order and nesting of its file. Addresses and identities name these."""
        return self.units if self.entries is None else self.entries

    @property
    def settings(self) -> list[Unit]:
        """Its choices for the whole army, whether they are entries of its file or not."""
        entries = [each for each in self.outline if each.is_army_wide]
        return entries or [each for each in self.units if each.is_army_wide]

    def cost_of_settings(self, currency: Currency) -> str:
        """Empty where its army-wide choices are free."""
        cost = sum(each.costs.get(currency.id, 0) for each in self.settings)
        return spell(cost) if cost else ""

    def walk_outline(self) -> Iterator[Unit]:
        for unit in self.outline:
            yield from unit.walk()

    def unit(self, identity: Identity) -> Unit | None:
        return next((unit for unit in self.walk_outline() if unit.identity == identity), None)

    def unit_at(self, address: Address) -> Unit | None:
        return next((unit for unit in self.walk_outline() if unit.address == address), None)

    def told_apart(self, units: Iterable[Unit]) -> dict[Identity, str]:
        """Labels by identity. Those of one name are numbered, in the order of the whole list."""
        alike: dict[str, list[Identity]] = {}
        for each in self.walk_outline():
            alike.setdefault(each.name, []).append(each.identity)
        return {
            unit.identity: f"{unit.name} {alike[unit.name].index(unit.identity) + 1}"
            if alike[unit.name][1:]
            else unit.name
            for unit in units
        }

    def printed(self, identity: Identity) -> Unit | None:
        """The unit whose card stands for an entry, or for the list itself."""
        return next((unit for unit in self.walk() if unit.identity == identity), None)

    @property
    def questions(self) -> list[Finding]:
        """One finding for each thing that the player has yet to choose."""
        asked = {each.question: each for each in reversed(self.findings) if each.question}
        return list(reversed(asked.values()))

    def spent(self, currency: Currency) -> str:
        """`12 of 13 credits`, or `at least 19 figures`."""
        total = self.costs[currency.id]
        text = currency.amount(total)
        if currency.id in self.limits:
            text = f"{spell(total)} of {currency.amount(self.limits[currency.id])}"
        return f"at least {text}" if currency.id in self.unpriced else text

    @property
    def total(self) -> str:
        return ", ".join(map(self.spent, self.currencies))
