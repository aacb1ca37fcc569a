"""What a guide adds to a force."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from builder.model.attack import Attack
from builder.model.findings import Finding, Place
from builder.model.force import Force
from builder.model.game import Counter
from builder.model.guide import Guide
from builder.model.phrases import Phrases, words_of
from builder.model.stats import wounds_in
from builder.model.suggestions import nearest, suggest
from builder.model.unit import Unit


@dataclass(frozen=True, slots=True)
class Guidance:
    guide: Guide
    look: Mapping[str, str]  # the parts that it sets
    factions: Mapping[str, str]  # colours, by the words in a faction's name
    counters: tuple[Counter, ...]
    attack: Attack | None
    places: Mapping[str, Place]  # of the keys that name columns

    def applied_to(self, force: Force) -> Force:
        game = replace(
            force.game,
            guide=self.guide,
            look=replace(force.game.look, **self.look),  # type: ignore[arg-type]
            counters=self.counters,
            attack=self.attack,
        )
        if self.guide.wounds and not self.misses_wounds(force):
            entries = force.entries and tuple(map(self._with_wounds, force.entries))
            force = replace(
                force, units=tuple(map(self._with_wounds, force.units)), entries=entries
            )
        return replace(force, game=game).in_colour(self._colour_of(force))

    def misses_wounds(self, force: Force) -> bool:
        columns = _columns_in(force)
        return bool(self.guide.wounds and columns) and not any(
            map(self.guide.wounds.match, columns)
        )

    def doubts(self, force: Force) -> Iterator[Finding]:
        """Only a force can show that a guide has mistyped a column."""
        if self.misses_wounds(force):
            typed = self.guide.wounds.written[0]
            message = f"No model here has the column “{typed}”, which the guide gives for wounds."
            hint = suggest(typed, _columns_in(force))
            yield Finding("broken-guide", self.places["wounds"], message, hint, "warning")
        tables = [p for unit in force.units for p in unit.profiles if len(p.stats) > 2]
        names = dict.fromkeys(n for p in tables for n in (p.heading, *(s.name for s in p.stats)))
        ways = {key: getattr(self.guide, key) for key in ("ranged", "melee", "weapons")}
        for key, way in ways.items():
            if way and not any(map(way.match, names)) and self._is_mistyped(way, names):
                message = f"No profile here is or has “{way.written[0]}”, which is given for {key}."
                hint = suggest(way.written[0], names)
                yield Finding("broken-guide", self.places[key], message, hint, "warning")

    def _is_mistyped(self, way: Phrases, names: Iterable[str]) -> bool:
        """A force may just have no weapon of that kind."""
        return bool(nearest(way.written[0], (name for name in names if name[4:])))

    def _colour_of(self, force: Force) -> str | None:
        faction = force.faction or next((each.faction for each in force.chosen if each.faction), "")
        said = f" {words_of(faction)}"
        return next((colour for name, colour in self.factions.items() if f" {name}" in said), None)

    def _with_wounds(self, unit: Unit) -> Unit:
        wounds = [wounds_in(model.stats, self.guide.wounds.match) for model in unit.lineup]
        if not unit.units and wounds == [model.wounds for model in unit.lineup]:
            return unit
        lineup = (replace(m, wounds=n) for m, n in zip(unit.lineup, wounds, strict=True))
        return replace(unit, lineup=tuple(lineup), units=tuple(map(self._with_wounds, unit.units)))


def _columns_in(force: Force) -> dict[str, None]:
    models = (model for unit in force.units for model in unit.lineup)
    return dict.fromkeys(stat.name for model in models for stat in model.stats)
