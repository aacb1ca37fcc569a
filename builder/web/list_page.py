"""One list's page, and the changes made on it."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, abort, request

from builder.app.odds_and_fills import odds_between, ways_to_fill
from builder.app.open_lists import OpenList
from builder.app.opened import Opened
from builder.app.print_job import PrintJob
from builder.app.store import Changed, NoSuchList
from builder.model.edits import WHOLE_LIST
from builder.model.findings import MusterError
from builder.model.force import Unit
from builder.model.layout_options import CARD_SIZES
from builder.model.words import printable
from builder.render.cards.svg import svg_of
from builder.web import wire
from builder.web.site import page, site

routes = Blueprint("editor", __name__)
_FACES_SHOWN = 6
_SIZES = {name: f"{name.capitalize()}, {w:.0f} × {h:.0f} mm" for name, (w, h) in CARD_SIZES.items()}


@routes.get("/lists/<name>")
def show(name: str) -> str:
    current = site().lists.open(name)
    unit = _selected(current.opened)
    previews = current.opened.previews(unit.identity if unit else WHOLE_LIST)
    template = "workbench.html" if "part" in request.args else "list.html"
    return _page(template, current, unit, previews=previews)


@routes.post("/lists/<name>")
def edit(name: str) -> tuple[str, int]:
    """The answer leaves out the options' previews, which the page asks for next."""
    try:
        current, unit = _edited(name, request.form["version"])
    except MusterError as error:
        notice = " ".join(f"{finding.message} {finding.hint}" for finding in error.findings)
        current = site().lists.open(name)
        refused = _page("workbench.html", current, _selected(current.opened), notice=notice)
        return refused, 409 if isinstance(error, Changed) else 422
    except (LookupError, ValueError, TypeError, RecursionError):
        abort(400, "That change names nothing in this list. Reload the page.")
    return _page("workbench.html", current, unit), 200


@routes.get("/lists/<name>/previews")
def previews(name: str) -> str:
    current = site().lists.open(name)
    unit = wire.selected(request.args, current.opened.force)
    found = current.opened.previews(unit.identity) if unit else {}
    return page("previews.html", previews=found, version=current.stored.version)


@routes.get("/lists/<name>/fill")
def fill(name: str) -> str:
    return page("fill.html", filling=ways_to_fill(site().lists.open(name).opened))


def _edited(name: str, version: str) -> tuple[OpenList, Unit | None]:
    editor = site().editor
    fields = {field: printable(text).strip() for field, text in request.form.items()}
    if fields.get("edit") == "restore":
        current = editor.restore(name, version, fields.get("key", ""))
        return current, _selected(current.opened)
    if fields.get("edit") == "photo":
        upload = request.files["value"]
        photo = editor.add_photo(upload.read(), upload.filename or "photo")
        fields |= {"edit": "field", "key": "image", "value": photo}
    current, focus = editor.apply(name, version, lambda force: wire.edit_from(fields, force))
    return current, current.opened.force.unit(focus)


def _selected(opened: Opened) -> Unit | None:
    """None stands for the list's settings, which are shown only where they were asked for."""
    unit = wire.selected(request.values, opened.force)
    if unit or (opened.editable and "at" in request.values):
        return unit
    return next((each for each in opened.force.walk() if not each.is_group), None)


def _page(template: str, current: OpenList, unit: Unit | None, **given: Any) -> str:
    opened = current.opened
    force = opened.force
    job = PrintJob(opened, site().host, site().layout_options, even_if_illegal=True)
    context = {
        "name": current.name,
        "force": force,
        "unit": unit,
        "version": current.stored.version if opened.editable else "",
        "form": opened.form(unit.identity if unit else WHOLE_LIST),
        "previews": None,
        "notice": "",
        "layout": job.layout,
        "sizes": ({"": "To suit the roster"} if force.dense else {}) | _SIZES,
        "cards": [svg_of(face) for face in job.faces(unit)[:_FACES_SHOWN]] if unit else [],
        "odds": None,
        "odds_problem": "",
    }
    if unit and force.game.attack and not unit.is_group:
        context |= _odds(replace(opened, force=replace(force, units=(replace(unit, units=()),))))
    return page(template, **(context | given))


def _odds(attacker: Opened) -> dict[str, Any]:
    versus = request.values.get("versus", "")
    rivals = site().lists.opponents()
    found = {"rivals": rivals, "versus": versus}
    try:
        theirs = site().lists.open(versus).opened if versus in rivals else None
        return found | {"odds": odds_between(attacker, theirs)}
    except MusterError as error:
        return found | {"odds_problem": error.findings[0].message}
    except NoSuchList:
        return found | {"odds_problem": "That list cannot be read."}
