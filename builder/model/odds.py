"""The odds of attacks, as the analysis works them out and the printouts show them."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from fractions import Fraction

from builder.model.force import Unit
from builder.model.words import series

Probability = Fraction | float


def per_cent(chance: Probability | None) -> str:
    """Never 0% or 100% for what is not certain."""
    if chance is None:
        return "–"
    whole = int(chance * 100 + Fraction(1, 2))
    if 0 < chance < 1 and whole in (0, 100):
        return "<1%" if whole == 0 else ">99%"
    return f"{whole}%"


@dataclass(frozen=True, slots=True)
class Chance:
    """None is what the rules leave open, or what rests on a value not entered."""

    hit: Probability | None = None
    critical: Probability | None = None
    kill: Probability | None = None
    per_activation: Probability | None = None
    verdict: str = ""
    only_hits: bool = False  # the rules have no roll to kill

    @property
    def headline(self) -> Probability | None:
        return self.hit if self.only_hits else self.per_activation

    @property
    def text(self) -> str:
        return self.verdict or per_cent(self.headline)

    @property
    def detail(self) -> str:
        """What lies behind the headline."""
        if self.only_hits and self.critical is not None and self.hit is not None:
            return f"miss {per_cent(1 - self.hit)}, critical {per_cent(self.critical)}"
        if self.only_hits or self.hit is None:
            return ""
        return f"hit {per_cent(self.hit)}" + (
            f", kill {per_cent(self.kill)}" if self.kill != self.hit else ""
        )


@dataclass(frozen=True, slots=True)
class Shooter:
    unit: Unit
    weapon: str
    label: str
    chances: tuple[Chance, ...]  # one for each target


def _label(shooters: Collection[Shooter]) -> str:
    """A weapon that they all have is named once."""
    names = [shooter.unit.name for shooter in shooters]
    ends = {shooter.label.removeprefix(shooter.unit.name) for shooter in shooters}
    if len(ends) == 1:
        return series(names, most=len(names)) + ends.pop()
    return series((shooter.label for shooter in shooters), most=len(names))


@dataclass(frozen=True, slots=True)
class Odds:
    heading: str
    targets: tuple[str, ...]
    shooters: tuple[Shooter, ...]
    note: str = ""

    @property
    def is_small(self) -> bool:
        """Whether there is room on paper for what lies behind each chance."""
        return len(self.targets) < 6

    def condensed(self) -> "Odds":
        """For paper: shooters with the same chances share a row, and empty rows go."""
        alike: dict[tuple[Chance, ...], dict[str, Shooter]] = {}
        for row in self.shooters:
            if any(chance != Chance() for chance in row.chances):
                alike.setdefault(row.chances, {})[row.label] = row
        rows = (
            replace(next(iter(same.values())), label=_label(same.values()))
            for same in alike.values()
        )
        return replace(self, shooters=tuple(rows))
