"""One unit of a Force: its models, who carries what, and its price."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from builder.model.edits import Identity
from builder.model.findings import Address, Place
from builder.model.game import Currency
from builder.model.stats import Part, Profile, Spans, Stat, runs_of, styled_runs
from builder.model.values import Number, exact, spell
from builder.model.words import counted, fold, listed, times

ARMY_WIDE = "army"  # the type of a Unit that only holds what the whole army has
ARMY_LINK = "army"  # of the card that has the army's own rules, where no unit holds them
CARRIED = "carried"  # the slot of a Gear that is one kind of model, with what it carries
JOINS, JOINED_BY = "joins", "joined-by"
DESTROYED = "Destroyed"  # the track that every unit has
FOR_ONE = " (one model)"  # after a name in a unit's pooled gear
NOT_GEAR = ("keywords", "profile", JOINS, JOINED_BY)  # slots that say other things of a unit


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
    on_sheet_only: bool = False  # set for players' own sheet templates
    slanted: Spans = ()
    kind: str = field(default="", compare=False)  # the type of profile that it came as, if any

    def runs(self) -> Iterator[tuple[str, bool]]:
        """For players' own templates."""
        return runs_of(self.text, self.strong)

    def styled(self) -> Iterator[tuple[str, bool, bool]]:
        return styled_runs(self.text, self.strong, self.slanted)


@dataclass(frozen=True, slots=True)
class Track:
    """Boxes to tick in play, for one copy of a unit. None: the number was not entered."""

    name: str
    boxes: int | None
    removes: bool = True
    states: tuple[str, ...] = ()  # a name for each box, where one is ticked at a time
    marked: tuple[tuple[int, str], ...] = ()  # a box's number, with what ticking it brings
    models: int = 1  # that each have these boxes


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

    def walk(self) -> Iterator["Chosen"]:
        yield self
        for each in self.inside:
            yield from each.walk()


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
    is_fielded: bool = True  # if not, it is in its force's outline and nowhere else
    count: int = 1
    copies: int = 1  # its count, times that of every group around it
    models: int = 1  # in one copy
    lineup: tuple[Model, ...] = ()  # those models, and their mounts
    stats: tuple[Stat, ...] = ()
    line_name: str = ""  # what a community game's data calls those stats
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
    number: int = 0  # its place among a dense force's units
    leads: int | None = None  # the number of the one that it joins
    written: Written = field(default_factory=Written)
    units: tuple["Unit", ...] = ()

    @property
    def title(self) -> str:
        return times(self.count, self.name)

    @property
    def fights(self) -> bool:
        """As a group, or a choice for the whole army, does not."""
        return not (self.is_group or self.is_army_wide or self.type == ARMY_WIDE)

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
        if self.models == 1:
            return [replace(model, name=model.name or self.type_name) for model in self.lineup]
        riders = [model for model in self.lineup if not model.is_mount]
        mounts = [model for model in self.lineup if model.is_mount]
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

    @property
    def likeness(self) -> Hashable:
        """The same for units that can share a card."""
        return (
            *(self.name, self.type, self.groups, self.gear, self.notes, self.image, self.models),
            *(self.profiles, self.rules, self.tracks, tuple(self.price.items())),
            tuple(stat.text for stat in self.stats),
            self.printed_gear,
            tuple((member.count, member.likeness) for member in self.units),
        )

    def ended_by(self, tracks: Iterable[Track]) -> Track | None:
        """The track whose one box already says that it is destroyed."""
        single = (track for track in tracks if track.removes and track.boxes == track.models == 1)
        return next(single, None) if self.models <= 1 else None

    def walk(self) -> Iterator["Unit"]:
        yield self
        for unit in self.units:
            yield from unit.walk()


def by_likeness(units: Iterable[Unit]) -> list[list[Unit]]:
    """Those that can share a card together, in the order of the first of each."""
    alike: dict[Hashable, list[Unit]] = {}
    for unit in units:
        alike.setdefault(unit.likeness, []).append(unit)
    return list(alike.values())


def _kit(slots: Iterable[Gear]) -> str:
    """A name that fills two slots is given with the slot's."""
    held = [(gear, name) for gear in slots for name in gear.names]
    uses = Counter(name for _, name in {(gear.slot, name) for gear, name in held})
    names = [f"{name} {gear.label.lower()}" if uses[name] > 1 else name for gear, name in held]
    return listed(names)


def _carried(model: Model) -> tuple[str, ...]:
    return tuple(times(count, name) for name, count in model.gear)
