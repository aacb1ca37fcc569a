"""The force as text short enough for a QR code that any phone camera shows."""

from builder.model.force import Force
from builder.model.unit import Unit
from builder.model.words import counted, shorten
from builder.render.force_table import ForceTable, Line

MOST_BYTES = 500
_DROPPED = ("", "Stats left out to fit.", "Gear and stats left out to fit.")


def readable(force: Force, roster: ForceTable) -> tuple[str, str]:
    """The text, and a sentence on what it had to drop."""
    head = [shorten(force.name, 40), shorten(force.game.name, 30), shorten(force.total, 50)]
    head += ["NOT LEGAL"] if not force.legal else []
    key = ["/".join(column.short for column in roster.columns)] if roster.columns else []
    lines = [line for line in roster.lines if not line.profile]
    for level, dropped in enumerate(_DROPPED):
        body = [_entry(line, level) for line in lines]
        if _fits(text := _joined(*head, *(key if level == 0 else ()), *body, dropped)):
            return text, dropped
    kept = 0
    while _fits(_joined(*head, *body[: kept + 1], _more(len(body)))):
        kept += 1
    dropped = _more(len(body) - kept)
    text = _joined(*head, *body[:kept], dropped)
    return (text if _fits(text) else _joined(head[0], dropped)), dropped


def _more(entries: int) -> str:
    return f"Gear, stats and {counted(entries, 'more unit')} left out to fit."


def _joined(*lines: str) -> str:
    return "\n".join(filter(None, lines))


def _fits(text: str) -> bool:
    return len(text.encode()) <= MOST_BYTES


def _entry(line: Line, level: int) -> str:
    unit = line.unit
    text = " " * line.depth + (f"{unit.count}x " if unit.count > 1 else "") + unit.name
    if level < 2 and (gear := _gear(unit, everything=level == 1)):
        text += f" ({gear})"
    if level == 0 and any(line.cells) and not unit.is_group:
        text += ": " + "/".join((cell.text or "_") if cell else "-" for cell in line.cells)
    return text.replace("–", "-")


def _gear(unit: Unit, everything: bool) -> str:
    """Beside the stats, which already count the rest, only what the player chose first."""
    chosen = (g.names for g in unit.gear if g.names and g.slot not in unit.written.standard)
    return unit.kit if everything else ", ".join(next(chosen, ()))
