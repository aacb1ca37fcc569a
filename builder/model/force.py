"""A Force: a finished army. Whatever draws or exports reads this and nothing before it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from builder.model.edits import Identity
from builder.model.findings import Address, Finding
from builder.model.game import Currency, Game, Ruling
from builder.model.unit import Chosen, Rule, Unit
from builder.model.values import Number, spell

Extent = Literal["all", "partly", "costs"]  # of the game's rules, that a force was checked against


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
    # What its units' cards have in their codes, by their links. It is set for printing.
    codes: Mapping[str, str] = field(default_factory=dict)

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

    @property
    def owner(self) -> str:
        """Whose cards these are."""
        return " · ".join(dict.fromkeys(filter(None, (self.player, self.name))))

    def in_colour(self, colour: str | None) -> "Force":
        if not colour:
            return self
        return replace(self, game=replace(self.game, look=replace(self.game.look, colour=colour)))

    def walk(self) -> Iterator[Unit]:
        for unit in self.units:
            yield from unit.walk()

    @property
    def tops(self) -> list[Chosen]:
        """What was chosen straight into its forces: units, and choices for the whole army."""
        return list(_tops(self.chosen))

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

    @property
    def unfielded(self) -> list[Unit]:
        """Those that stay on the list and out of the game, less any that are inside them."""
        holders = (unit for unit in self.walk_outline() if unit.is_fielded)
        entries = (*self.outline, *(member for unit in holders for member in unit.units))
        return sorted((e for e in entries if not e.is_fielded), key=lambda each: each.address)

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
        return self.all_printed().get(identity)

    def all_printed(self) -> dict[Identity, Unit]:
        """Where several cards share an identity, the first."""
        return {unit.identity: unit for unit in reversed(list(self.walk()))}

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


def _tops(forces: Iterable[Chosen]) -> Iterator[Chosen]:
    for each in forces:
        yield from [each] if each.faction is None else _tops(each.inside)
