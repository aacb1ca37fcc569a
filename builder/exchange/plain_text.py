"""A force as text to paste into a chat or a form."""

import re
from collections.abc import Callable, Iterator

from builder.model.force import Force, Unit, stat_line
from builder.model.words import one_line

_MARKUP = re.compile(r"[\\`*_{}\[\]<>#|~&@!]|(?<=:)/|(?<=^\d)[.)]|^[-+=]")


def as_text(force: Force) -> str:
    return "".join(f"{line}\n" for line in _lines(force, one_line, "{}", ""))


def as_markdown(force: Force) -> str:
    def escape(text: str) -> str:
        return _MARKUP.sub(r"\\\g<0>", one_line(text))

    return "".join(f"{line}\n" for line in _lines(force, escape, "**{}**", "- "))


def _lines(force: Force, text: Callable[[str], str], bold: str, bullet: str) -> Iterator[str]:
    end = "  " if bullet else ""  # how Markdown keeps a line break
    yield bold.format(text(force.name)) + (f" ({text(force.player)})" if force.player else "") + end
    yield text(" · ".join(filter(None, (force.game.label, force.faction)))) + end
    yield text(" · ".join(filter(None, (force.total, force.verdict, f"list {force.fingerprint}"))))
    yield ""
    for unit in force.walk():
        indent = "  " * len(unit.groups)
        costs = (text(f"({unit.cost(c)} {c.short})") for c in force.currencies[:1])
        headline = " ".join([bold.format(text(unit.title)), *costs])
        if about := ", ".join(filter(None, (unit.kind, unit.kit))):
            headline += f": {text(about)}"
        details = list(map(text, _details(unit)))
        yield indent + bullet + headline + (end if details else "")
        yield from (f"{indent}  {line}{end}" for line in details)


def _details(unit: Unit) -> Iterator[str]:
    if line := stat_line(unit.stats):
        yield line
    for profile in unit.profiles:
        yield f"{profile.name}: {stat_line(profile.stats)}"
    if unit.rules:
        yield "Rules: " + ", ".join(rule.name for rule in unit.rules)
    if unit.notes:
        yield f"Notes: {unit.notes}"
