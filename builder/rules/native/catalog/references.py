"""Checks that everything a catalog refers to exists, and that each value suits its stat."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from builder.documents.army_list import ENTRY_KEYS
from builder.documents.yaml_tree import Node
from builder.model.attack import FAILED
from builder.model.findings import Finding
from builder.model.formula import MODELS, Formula
from builder.model.suggestions import suggest
from builder.model.values import Kind, read_value
from builder.model.words import fold
from builder.rules.attack_definitions import AttackDef, RollDef
from builder.rules.fields import FIRST_CURRENCY, Amount, Named, Path
from builder.rules.native.catalog.catalog import Catalog
from builder.rules.native.catalog.definitions import (
    OPERATIONS,
    ChoiceDef,
    Effects,
    Item,
    LimitDef,
    Modifier,
    Purchase,
    SlotDef,
    TypeDef,
)

_OF_AN_ATTACK = ("situation", "target.has")
SCOPES = ("force", "group", "entry")


def broken_references(catalog: Catalog, root: Node) -> list[Finding]:
    checker = _Checker(catalog, root)
    checker.check()
    return checker.findings


class _Checker:
    def __init__(self, catalog: Catalog, root: Node) -> None:
        self.catalog = catalog
        self.root = root
        self.findings: list[Finding] = []
        self.type_marks = {mark for type_ in catalog.types.values() for mark in type_.marks}

    def check(self) -> None:
        catalog = self.catalog
        for table in ("types", "slots", "stats", "currencies", "factions"):
            self.distinct((table,), getattr(catalog, table))
        if not catalog.currencies:
            self.report(("currencies",), "A game needs a currency.", "Write currencies: [points].")
        for key in ("default-type", "default-group"):
            self.known((key,), [getattr(catalog, key.replace("-", "_"))], catalog.types, "type")
        self.known(("look", "stat-order"), catalog.look.stat_order, catalog.stats, "stat")
        for path, stat in _rows("stats", catalog.stats):
            self.amount((*path, "start"), stat.start, stat.kind, stat.unit)
            self.known((*path, "lower-end-of"), [stat.lower_end_of], catalog.stats, "stat")
        for _, type_ in _rows("types", catalog.types):
            self.type(type_)
        for _, slot in _rows("slots", catalog.slots):
            self.slot(slot)
        for _, limit in _rows("limits", catalog.limits):
            self.limit(limit)
        for path, faction in _rows("factions", catalog.factions):
            self.effects(path, faction)
            self.modifiers(path, faction.modifiers)
        self.known(("army",), catalog.army, catalog.slots, "slot")
        for path, ruling in _rows("rulings", catalog.rulings):
            self.marks((*path, "touches"), ruling.touches)
        for path, track in _rows("tracks", catalog.tracks):
            self.marks((*path, "of"), track.of)
            self.formula((*path, "boxes"), track.boxes)
            for marked in track.marked.values():
                self.formula((*path, "marked", marked.id), marked.box)
        for path, tally in _rows("tallies", catalog.tallies):
            self.formula(path, tally.value)
        if catalog.attack:
            self.attack(catalog.attack)

    def type(self, type_: TypeDef) -> None:
        catalog, path = self.catalog, ("types", type_.id)
        self.purchase(path, type_)
        self.amounts((*path, "stats"), type_.stats)
        self.formula((*path, "models"), type_.models)
        self.known((*path, "slots"), type_.slots, catalog.slots, "slot")
        self.known((*path, "gear"), type_.gear, catalog.choice_by_mark, "choice")
        self.known((*path, "rules"), (use.id for use in type_.rules), catalog.rules, "rule")
        self.known((*path, "holds"), type_.holds, self.type_marks, "type or tag")
        self.known((*path, "within"), type_.within, self.type_marks, "type or tag")
        for man in type_.includes.values():
            here = (*path, "includes", man.id)
            self.effects(here, man)
            self.modifiers(here, man.modifiers)
            self.known((*here, "gear"), man.gear, catalog.choice_by_mark, "choice")
            self.marks((*here, "replaces"), man.replaces)

    def slot(self, slot: SlotDef) -> None:
        path = ("slots", slot.id)
        if fold(slot.id) in ENTRY_KEYS:
            message = f"A slot cannot be called “{slot.id}”: every entry has that key already."
            self.report(path, message, "Give the slot another name.")
        self.distinct((*path, "choices"), slot.choices)
        self.known((*path, "default"), slot.default, slot.choices, "choice")
        for choice in slot.choices.values():
            self.choice((*path, "choices", choice.id), choice)

    def choice(self, path: Path, choice: ChoiceDef) -> None:
        self.purchase(path, choice)
        self.effects(path, choice)
        self.amounts((*path, "profile"), choice.profile)
        for key in ("requires", "excludes", "replaces"):
            self.marks((*path, key), getattr(choice, key))
        self.known((*path, "grants"), choice.grants, self.catalog.choice_by_mark, "choice")

    def purchase(self, path: Path, item: Purchase) -> None:
        self.known((*path, "factions"), item.factions, self.catalog.factions, "faction")
        for key, price in (("cost", item.cost), ("cost-per-model", item.cost_per_model)):
            named = (currency for currency in price if currency != FIRST_CURRENCY)
            self.known((*path, key), named, self.catalog.currencies, "currency")
            for currency, amount in price.items():
                self.formula((*path, key, currency), amount)
        for profile in item.profiles.values():
            self.amounts((*path, "profiles", profile.id, "stats"), profile.stats)
        self.modifiers(path, item.modifiers)

    def modifiers(self, path: Path, modifiers: Iterable[Modifier]) -> None:
        for index, modifier in enumerate(modifiers):
            here = (*path, "modifiers", index)
            self.effects(here, modifier)
            self.formula((*here, "when"), modifier.when)
            self.marks((*here, "to"), [modifier.to])

    def effects(self, path: Path, effects: Effects) -> None:
        self.known((*path, "rules"), (use.id for use in effects.rules), self.catalog.rules, "rule")
        for operation in OPERATIONS:
            kind: Kind | None = {"set": None, "add": "dice"}.get(operation, "target")
            self.amounts((*path, operation), getattr(effects, operation), kind)

    def limit(self, limit: LimitDef) -> None:
        catalog, path = self.catalog, ("limits", limit.id)
        self.marks((*path, "of"), limit.of)
        self.known((*path, "in"), [limit.scope], {*SCOPES, *self.type_marks}, "group")
        self.known((*path, "currency"), [limit.currency], catalog.currencies, "currency")
        self.formula((*path, "when"), limit.when)
        if limit.per:
            units = [*catalog.currencies, MODELS, *catalog.mark_names]
            self.known((*path, "per"), [limit.per.of], units, "currency, type or tag")
        if limit.min is None and limit.max is None:
            self.report(path, f"The limit “{limit.id}” limits nothing.", "Add `min` or `max`.")

    def attack(self, attack: AttackDef) -> None:
        self.marks(("attack", "weapon"), attack.weapon)
        for key in ("when", "spills"):
            self.formula(("attack", key), getattr(attack, key))
        self.dice(("attack",), attack, "shots", "damage", "result_roll")
        for stage, index, roll in attack.rolls():
            self.roll(("attack", stage, index), roll)
        for path, result in _rows("results", attack.results):
            self.dice(("attack", *path), result, "at_least", "damage")
        for path, verdict in _rows("verdicts", attack.verdicts):
            self.formula(("attack", *path), verdict.when)
        for path, situation in _rows("situations", attack.situations):
            self.formula(("attack", *path, "always"), situation.always)
            self.known(("attack", *path), situation.excludes, attack.situations, "situation")
        for path, target in _rows("targets", attack.targets):
            self.amounts(("attack", *path, "stats"), target.stats)
            self.known(("attack", *path), target.situations, attack.situations, "situation")

    def roll(self, path: Path, roll: RollDef) -> None:
        self.dice(path, roll, "roll", "beats", "at_least")
        self.formula((*path, "when"), roll.when)
        self.amount((*path, "critical"), roll.critical, "target")
        self.amount((*path, "fumble"), roll.fumble, "number")
        if isinstance(roll.reroll, str) and not (roll.reroll == FAILED or roll.reroll.isdecimal()):
            hint = f"Write `{FAILED}`, or the highest total to roll again: 1 for ones."
            self.report((*path, "reroll"), "This is no re-roll.", hint, "bad-value")
        self.formula((*path, "reroll"), roll.reroll)
        for index, critical in enumerate(roll.on_critical):
            self.formula((*path, "on-critical", index, "when"), critical.when)
            self.dice((*path, "on-critical", index), critical, "extra_hits", "damage")

    def dice(self, path: Path, owner: object, *keys: str) -> None:
        for key in keys:
            self.amount((*path, key), getattr(owner, key), "dice")

    def amounts(self, path: Path, amounts: Mapping[str, Amount], kind: Kind | None = None) -> None:
        self.known(path, amounts, self.catalog.stats, "stat")
        for id_, amount in amounts.items():
            stat = self.catalog.stats.get(id_)
            if stat and stat.kind == "text" and kind == "dice" and amount:  # a trait is added
                self.formula((*path, id_), amount)
            elif stat and kind and (stat.kind == "text" or amount is None):
                message = f"{stat.name} cannot be changed by this: it takes a number."
                self.report((*path, id_), message, "Give an amount, or use `set`.")
            elif stat:
                self.amount((*path, id_), amount, kind or stat.kind, stat.unit)

    def amount(self, path: Path, amount: Amount, kind: Kind, unit: str = "") -> None:
        self.formula(path, amount)
        if isinstance(amount, str):
            try:
                read_value(amount, kind, unit)
            except ValueError as error:
                hint = (
                    "Correct it, start a formula with =, or give the stat another `kind`: "
                    "dice, target, range or text."
                )
                self.report(path, f"This value cannot be used: {error}.", hint, "bad-value")

    def formula(self, path: Path, formula: object) -> None:
        if not isinstance(formula, Formula):
            return
        catalog = self.catalog
        in_attack = path[0] == "attack"
        allowed = ("", "unit", "target") if in_attack else ("", "unit", "parent", "leader")
        for owner, stat in sorted(formula.reads):
            if owner not in allowed:
                self.report(path, f"This formula cannot read “{owner}”.", "Use a unit's own stats.")
            elif stat not in catalog.stats and stat != MODELS:
                names = [name.replace("-", "_") for name in catalog.stats]
                hint = f"{suggest(stat, names)} In a formula, a stat's hyphens are underscores."
                self.report(path, f"This formula reads “{stat}”, which is no stat.", hint)
        for question, *ids in sorted(formula.asks):
            if question not in ("has", "ruling") and in_attack != (question in _OF_AN_ATTACK):
                self.report(path, f"{question}() cannot be used here.", "Work it out in a stat.")
            elif question == "ruling":
                self.known(path, ids, catalog.switches, "switch")
            elif question == "situation" and catalog.attack:
                self.known(path, ids, catalog.attack.situations, "situation")
            elif question in ("has", "target.has", "count"):
                self.marks(path, ids)
            else:
                self.known(path, ids[:1], catalog.stats, "stat")
                self.marks(path, ids[1:])

    def marks(self, path: Path, marks: Iterable[str | None]) -> None:
        self.known(path, marks, self.catalog.mark_names, "type, choice or tag")

    def known(
        self, path: Path, ids: Iterable[str | None], table: Collection[str], what: str
    ) -> None:
        for index, id_ in enumerate(ids):
            if id_ and id_ not in table:
                hint = suggest(id_, sorted(table)) if table else f"Define the {what}, or remove it."
                self.report((*path, id_, index), f"There is no {what} “{id_}”.", hint)

    def distinct(self, path: Path, table: Mapping[str, Named]) -> None:
        owners: dict[str, str] = {}
        for item in table.values():
            for spelling in item.spellings:
                if (owner := owners.setdefault(fold(spelling), item.id)) != item.id:
                    message = f"“{spelling}” names both {owner} and {item.id}."
                    self.report((*path, item.id), message, "Rename one.", "duplicate-id")

    def report(self, path: Path, message: str, hint: str, code: str = "unknown-reference") -> None:
        self.findings.append(Finding(code, self.root.find(path), message, hint))


def _rows(key: str, table: Mapping[str, Item]) -> Iterator[tuple[Path, Item]]:
    return (((key, id_), item) for id_, item in table.items())
