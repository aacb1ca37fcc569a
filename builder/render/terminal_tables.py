"""What the terminal shows, as plain tables and lines of text."""

from collections.abc import Iterator

from builder.model.force import Force
from builder.model.odds import Odds, Shooter
from builder.model.stats import sum_of
from builder.model.table import Table
from builder.model.words import listed
from builder.render.force_table import ForceTable, Line


def force_table(force: Force) -> Table:
    roster, currencies = ForceTable.of(force), force.currencies[:1]
    headers = ["Unit", *(column.short for column in roster.columns), *(c.short for c in currencies)]
    rows, groups = [], None
    for line in roster.lines:
        if force.dense and line.unit.groups not in (groups, ()):
            groups = line.unit.groups
            rows.append([f"[{groups[-1]}]", *[""] * len(headers)])
        cells = [(cell.label + cell.arrow or "__") if cell else "" for cell in line.cells]
        name = "  " * (line.depth + bool(line.profile)) + line.title
        costs = [line.price(currency) for currency in currencies]
        rows.append([name, *(cells or [""] * len(roster.columns)), *costs, _details(force, line)])
    if not any(row[-1] for row in rows):
        return Table(headers, [row[:-1] for row in rows], numeric=range(1, len(headers)))
    return Table([*headers, "Gear and rules"], rows, numeric=range(1, len(headers)))


def _details(force: Force, line: Line) -> str:
    unit, in_all = line.unit, line.in_all(next(iter(force.currencies), None))
    own = (unit.kind, in_all, unit.outfit, ", ".join(rule.name for rule in unit.rules))
    return " · ".join(filter(None, (*(() if line.profile else own), line.rest)))


def explanation(force: Force) -> Iterator[str]:
    """The sum behind each stat and cost."""
    for unit in force.walk():
        indent = "  " * len(unit.groups)
        yield indent + unit.title
        yield from (f"{indent}  {stat.sum}" for stat in unit.stats if stat.sum)
        for profile in unit.profiles:
            yield from (f"{indent}  {profile.title}: {s.sum}" for s in profile.stats if s.sum)
        for currency in force.currencies:
            terms = [sum_of(unit.price_parts.get(currency.id, ()))]
            terms += (f"{m.title} {m.cost(currency)}" for m in unit.units if m.costs[currency.id])
            if working := " + ".join(filter(None, terms)):
                working = f"{unit.count} × ({working})" if unit.count > 1 else working
                total = f"{currency.name.capitalize()} {unit.cost(currency)}"
                total += " in all" if unit.units and not unit.is_group else ""
                yield f"{indent}  {total} = {working}"


def _with_what_is_left_out(row: Shooter) -> str:
    return row.label + (f"\nleft out: {listed(row.left_out)}" if row.left_out else "")


def abilities_left_out(odds: Odds) -> Iterator[str]:
    if odds.left_out:
        yield "These abilities are left out:"
    yield from (f"  {unit}: {listed(names)}" for unit, names in odds.left_out)


def odds_table(odds: Odds, targets: slice) -> Table:
    shooters = list({(row.label, row.chances): row for row in odds.shooters}.values())
    rows = [
        [
            _with_what_is_left_out(row),
            *(f"{c.text}\n{c.detail}".strip() for c in row.chances[targets]),
        ]
        for row in shooters
    ]
    shades = {
        (row, column): float(chance.share)
        for row, shooter in enumerate(shooters)
        for column, chance in enumerate(shooter.chances[targets], 1)
        if chance.share is not None
    }
    headers = ["Attacker", *odds.targets[targets]]
    return Table(headers, rows, odds.heading, range(1, len(headers)), shades)
