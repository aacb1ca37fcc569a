"""Changes to the list as a whole."""

from builder.engine.draft import Muster
from builder.engine.terms import read_budgets
from builder.jobs.edits.spot import Edited, Spot
from builder.model.findings import MusterError, Place
from builder.model.layout_options import Layout
from builder.model.values import typed
from builder.schema.document import node_of
from builder.schema.fields import Named
from builder.schema.validation import validate


def heading(spot: Spot, key: str, value: str) -> Edited:
    if key not in ("name", "player", "faction"):
        raise LookupError(key)
    return Edited(spot.editor.put((), key, value or None), spot.at)


def limit(spot: Spot, currency: str, value: str) -> Edited:
    catalog, own = spot.catalog, spot.editor.document.root.get("limit")
    if own and own.pairs:
        return spot.to(()).put_row("limit", catalog.currencies[currency], value)
    budgets = read_budgets(Muster(catalog, {}), spot.army.limits)
    limits = {id_: typed(budget.amount) for id_, budget in budgets.items()}
    limits[catalog.currencies[currency].id] = value
    limits = {id_: amount for id_, amount in limits.items() if amount}
    is_bare = list(limits) == [catalog.first_currency]
    return Edited(
        spot.editor.put((), "limit", limits[catalog.first_currency] if is_bare else limits or None),
        (),
    )


def ruling(spot: Spot, id_: str, value: str) -> Edited:
    is_usual = (value == "true") == spot.catalog.switches[id_]
    return spot.to(()).put_row("rulings", spot.catalog.rulings[id_], "" if is_usual else value)


def layout(spot: Spot, option: str, value: str) -> Edited:
    usual = str(Layout.model_fields[option.replace("-", "_")].default).lower()
    if problems := validate(Layout, node_of({option: value}, Place(spot.army.file)))[1]:
        raise MusterError(*problems)
    editor, _ = spot.to(()).put_row("print", Named(id=option), "" if value == usual else value)
    return Edited(editor, spot.at)
