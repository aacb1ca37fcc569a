"""A force as text to paste into a chat or a form. `own_text` reads it back."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from builder.model.force import Force
from builder.model.stats import stat_line
from builder.model.unit import Chosen, Unit
from builder.model.values import spell
from builder.model.words import one_line, times, titled

MODELS_LINE = "Models: "
_MARKUP = re.compile(r"[\\`*_{}\[\]<>#|~&@!]|(?<=:)/|(?<=^\d)[.)]|^[-+=]")


def as_text(force: Force) -> str:
    return "".join(f"{line}\n" for line in _Writer(force, one_line, "{}", "").lines())


def as_markdown(force: Force) -> str:
    def escape(text: str) -> str:
        return _MARKUP.sub(r"\\\g<0>", one_line(text))

    return "".join(f"{line}\n" for line in _Writer(force, escape, "**{}**", "- ").lines())


def stat_lines_of(unit: Unit) -> Iterator[str]:
    if line := stat_line(unit.stats):
        yield line
    for profile in unit.profiles:
        yield f"{profile.title}: {stat_line(profile.stats)}"
    if unit.rules:
        yield "Rules: " + ", ".join(rule.name for rule in unit.rules)


@dataclass(frozen=True)
class _Writer:
    force: Force
    text: Callable[[str], str]
    bold: str
    bullet: str

    def lines(self) -> Iterator[str]:
        force, text = self.force, self.text
        player = f" ({text(force.player)})" if force.player else ""
        verdict = (force.total, force.verdict, f"list {force.fingerprint}")
        yield self.bold.format(text(force.name)) + player + self._end
        yield text(" · ".join(filter(None, (force.game.label, force.faction)))) + self._end
        yield text(" · ".join(filter(None, verdict)))
        yield ""
        for chosen in force.chosen:
            yield from self._chosen(chosen, 0)
        for unit in () if force.chosen else force.walk():
            costs = [f"({unit.price_tag(each)} {each.short})" for each in force.currencies[:1]]
            about = ", ".join(filter(None, (unit.kind, unit.kit)))
            models = [f"{MODELS_LINE}{unit.who_carries_what}"] if unit.who_carries_what else []
            details = [*stat_lines_of(unit), *models, *_notes(unit.notes)]
            yield from self._entry(len(unit.groups), unit.title, costs, about, details)

    @property
    def _end(self) -> str:
        return "  " if self.bullet else ""  # how Markdown keeps a line break

    def _chosen(self, top: Chosen, depth: int) -> Iterator[str]:
        title = titled(top.name, top.custom_name)
        if top.faction is not None:
            heading = " · ".join(filter(None, (title, top.faction)))
            yield from self._entry(depth, f"[{heading}]", [], "", list(_notes(top.notes)))
            for member in top.inside:
                yield from self._chosen(member, depth + 1)
            return
        costs = [f"({spell(top.costs.get(c.id, 0))} {c.short})" for c in self.force.currencies[:1]]
        stats = stat_lines_of(top.unit) if top.unit else ()
        details = [*_options(top.inside, ""), *self._joins(top), *stats, *_notes(top.notes)]
        # With no price between them, a role could not be told from the end of a name.
        role = top.unit.kind if top.unit and costs else ""
        yield from self._entry(depth, times(top.count, title), costs, role, details)

    def _joins(self, leader: Chosen) -> Iterator[str]:
        tops = self.force.tops if leader.joins else []
        for led in (each for each in tops if each.id == leader.joins):
            alike = [e.id for e in tops if (e.name, e.custom_name) == (led.name, led.custom_name)]
            number = f" #{alike.index(led.id) + 1}" if alike[1:] else ""
            yield f"Joins: {titled(led.name, led.custom_name)}{number}"

    def _entry(
        self, depth: int, title: str, costs: list[str], about: str, details: list[str]
    ) -> Iterator[str]:
        indent, text = "  " * depth, self.text
        headline = " ".join([self.bold.format(text(title)), *map(text, costs)])
        headline += f": {text(about)}" if about else ""
        yield indent + self.bullet + headline + (self._end if details else "")
        for line in details:
            deeper = line[: len(line) - len(line.lstrip(" "))]
            yield f"{indent}  {deeper}{text(line)}{self._end}"


def _options(options: Iterable[Chosen], indent: str) -> Iterator[str]:
    for option in options:
        yield f"{indent}• {times(option.count, titled(option.name, option.custom_name))}"
        yield from _options(option.inside, f"{indent}  ")


def _notes(notes: str) -> Iterator[str]:
    if notes:
        yield f"Notes: {notes}"
