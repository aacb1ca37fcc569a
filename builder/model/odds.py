"""The odds of attacks, as the analysis works them out and the printouts show them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from builder.model.unit import Unit
from builder.model.words import series

Probability = Fraction | float
_MOST_BARS = 13


def per_cent(chance: Probability | None) -> str:
    """Never 0% or 100% for what is not certain."""
    if chance is None:
        return "–"
    whole = int(chance * 100 + Fraction(1, 2))
    if 0 < chance < 1 and whole in (0, 100):
        return "<1%" if whole == 0 else ">99%"
    return f"{whole}%"


def average(mean: Fraction) -> str:
    """Never 0 for what can happen."""
    tenths = int(mean * 10 + Fraction(1, 2))
    return "0" if not mean else f"{tenths / 10:.1f}" if tenths else "<0.1"


class Bar(NamedTuple):
    label: str
    chance: float
    height: float  # as a share of the tallest


@dataclass(frozen=True, slots=True)
class Damage:
    """What comes of all who carry a weapon attacking once."""

    wounds: Fraction  # the mean lost
    models: Fraction  # the mean removed
    destroy: Fraction
    spread: tuple[tuple[int, float], ...]  # each number of wounds lost, with its chance
    of_wounds: int
    of_models: int

    @property
    def bars(self) -> list[Bar]:
        """The spread for a chart. A long tail shares the last bar, and a wide one shares all."""
        likely = max(lost for lost, chance in self.spread if chance * len(self.spread) >= 0.05)
        width = likely // _MOST_BARS + 1
        chances = [0.0] * (likely // width + 1)
        for lost, chance in self.spread:
            chances[min(lost // width, len(chances) - 1)] += chance
        starts = range(0, likely + 1, width)
        labels = [f"{start}–{start + width - 1}" if width > 1 else str(start) for start in starts]
        if self.spread[-1][0] > starts[-1]:
            labels[-1] = f"{starts[-1]}+"
        return [Bar(a, c, c / max(chances)) for a, c in zip(labels, chances, strict=True)]


@dataclass(frozen=True, slots=True)
class Chance:
    """None is what the rules leave open, or what rests on a value not entered."""

    hit: Probability | None = None
    critical: Probability | None = None
    kill: Probability | None = None  # that one shot removes a model
    per_activation: Probability | None = None
    verdict: str = ""
    only_hits: bool = False  # the rules have no roll to kill
    damage: Damage | None = None
    results: tuple[tuple[str, Fraction], ...] = ()  # of one shot
    gets_through: Probability | None = None  # that any shot does, where the heading is for that
    in_wounds: bool = False  # whether it is told as a mean, since some target can take several
    left_out: tuple[str, ...] | None = None  # of a dense force, what it does not count

    @property
    def headline(self) -> Probability | None:
        if self.gets_through is not None:
            return self.gets_through
        return self.hit if self.only_hits else self.per_activation

    @property
    def share(self) -> Probability | None:
        """How good it is, from 0 to 1."""
        damage = self.damage
        return damage.wounds / damage.of_wounds if self.in_wounds and damage else self.headline

    @property
    def text(self) -> str:
        if self.in_wounds and not self.verdict:
            return average(self.damage.wounds) if self.damage else per_cent(None)
        return self.verdict or per_cent(self.headline)

    @property
    def detail(self) -> str:
        """What lies behind the headline."""
        if self.in_wounds and (damage := self.damage):
            is_news = 1 < damage.of_models < damage.of_wounds
            is_news = is_news and average(damage.models) != average(damage.wounds)
            models = f"{average(damage.models)} models, " if is_news else ""
            return f"{models}destroy {per_cent(damage.destroy)}"
        if self.only_hits and self.critical is not None and self.hit is not None:
            return f"miss {per_cent(1 - self.hit)}, critical {per_cent(self.critical)}"
        if self.only_hits or self.hit is None:
            return ""
        tells_more = self.kill != self.hit and (self.kill or self.gets_through is None)
        rest = self.results or ([("kill", self.kill)] if tells_more else [])
        return ", ".join(f"{name.lower()} {per_cent(p)}" for name, p in [("hit", self.hit), *rest])


@dataclass(frozen=True, slots=True)
class Shooter:
    unit: Unit
    weapon: str
    label: str
    chances: tuple[Chance, ...]  # one for each target
    weapon_title: str = ""  # with how many fire it, and what tells it from another of its name
    left_out: tuple[str, ...] = ()  # the weapon's keywords that are not counted
    name: str = ""  # its unit's, with any number that tells it from another

    @property
    def has_an_effect(self) -> bool:
        return any(chance.hit is not None or chance.verdict for chance in self.chances)

    def against(self, targets: Sequence[str]) -> list[tuple[str, Chance]]:
        """Targets of one name are given once, unless their chances differ."""
        return list(dict.fromkeys(zip(targets, self.chances, strict=True)))


def _label(shooters: Collection[Shooter]) -> str:
    """A weapon that they all have is named once."""
    names = list(dict.fromkeys(shooter.name for shooter in shooters))
    ends = {shooter.label.removeprefix(shooter.name) for shooter in shooters}
    if len(ends) == 1:
        return series(names, most=len(names)) + ends.pop()
    return series((shooter.label for shooter in shooters), most=len(shooters))


@dataclass(frozen=True, slots=True)
class Odds:
    heading: str
    targets: tuple[str, ...]
    shooters: tuple[Shooter, ...]
    note: str = ""
    # By the names of units on either side, the abilities that are not counted.
    left_out: tuple[tuple[str, tuple[str, ...]], ...] = ()
    target_names: tuple[str, ...] = ()  # as their list has them, with no number

    @property
    def is_small(self) -> bool:
        """Whether there is room on paper for what lies behind each chance."""
        return len(self.targets) < 6

    @property
    def legend(self) -> str:
        """What the figures behind each headline are for."""
        chances = [chance for row in self.shooters for chance in row.chances]
        if any(chance.in_wounds for chance in chances):
            return (
                "All in a unit who carry the weapon attack once. To destroy is to leave no model."
            )
        is_detailed = any(chance.kill is not None for chance in chances)
        return "Small figures are for one shot." if is_detailed else ""

    @property
    def brief_legend(self) -> str:
        """For a table that has only the headlines."""
        return self.legend.partition(" To destroy")[0]

    def by_attacker(self) -> list[list[Shooter]]:
        """Each unit's weapons. Units of one name that fight alike are given once."""
        units: dict[str, list[Shooter]] = {}
        for row in (row for row in self.shooters if row.has_an_effect):
            units.setdefault(row.unit.link, []).append(row)
        alike = {tuple((r.name, r.weapon_title, r.chances) for r in u): u for u in units.values()}
        return list(alike.values())

    def condensed(self) -> "Odds":
        """For paper: shooters with the same chances share a row, and empty rows go."""
        alike: dict[tuple[object, ...], dict[str, Shooter]] = {}
        for row in self.shooters:
            if row.has_an_effect:
                shown = (c if c.in_wounds else replace(c, damage=None) for c in row.chances)
                bare = (replace(chance, left_out=None) for chance in shown)
                alike.setdefault((row.left_out, *bare), {})[row.label] = row
        rows = (
            replace(next(iter(same.values())), label=_label(same.values()))
            for same in alike.values()
        )
        return replace(self, shooters=tuple(rows))
