"""Changes to the list as a whole."""

from builder.documents.print_options import worth_keeping
from builder.documents.text_edits import Edited
from builder.model.values import typed
from builder.rules.native.catalog.fields import Named
from builder.rules.native.edits.cursor import Cursor
from builder.rules.native.engine.agreed_terms import read_budgets
from builder.rules.native.engine.draft import Resolution


def heading(cursor: Cursor, key: str, value: str) -> Edited:
    if key not in ("name", "player", "faction"):
        raise LookupError(key)
    return Edited(cursor.splicer.put((), key, value or None), cursor.at)


def limit(cursor: Cursor, currency: str, value: str) -> Edited:
    catalog, own = cursor.catalog, cursor.splicer.document.root.get("limit")
    if own and own.pairs:
        return cursor.to(()).put_row("limit", catalog.currencies[currency], value)
    budgets = read_budgets(Resolution(catalog, {}), cursor.army.limits)
    limits = {id_: typed(budget.amount) for id_, budget in budgets.items()}
    limits[catalog.currencies[currency].id] = value
    limits = {id_: amount for id_, amount in limits.items() if amount}
    is_bare = list(limits) == [catalog.first_currency]
    return Edited(
        cursor.splicer.put(
            (), "limit", limits[catalog.first_currency] if is_bare else limits or None
        ),
        (),
    )


def ruling(cursor: Cursor, id_: str, value: str) -> Edited:
    is_usual = (value == "true") == cursor.catalog.switches[id_]
    return cursor.to(()).put_row("rulings", cursor.catalog.rulings[id_], "" if is_usual else value)


def layout(cursor: Cursor, option: str, value: str) -> Edited:
    kept = worth_keeping(option, value, cursor.army.file)
    is_usual_size = (option, kept) == ("size", "poker")  # for all but a dense force
    edited = cursor.to(()).put_row("print", Named(id=option), "" if is_usual_size else kept)
    return edited._replace(selected=cursor.at)
