"""One list's page, and the changes made on it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from flask import Blueprint, abort, request

from builder.app import preferences
from builder.app.clashes import Clash
from builder.app.list_editor import Outcome
from builder.app.odds_and_fills import ways_to_fill
from builder.app.open_lists import OpenList
from builder.app.papers import Record
from builder.app.store import Changed, NoSuchList
from builder.app.updates import update_of
from builder.model.edits import WHOLE_LIST, Action, Edit, Identity
from builder.model.findings import MusterError
from builder.model.words import printable
from builder.web import wire
from builder.web.printouts import print_job, with_odds
from builder.web.site import followed, open_list, page, site
from builder.web.workbench import cards_of, odds_of, workbench

routes = Blueprint("editor", __name__)


@routes.get("/lists/<name>")
def show(name: str) -> str:
    template = "workbench.html" if "part" in request.args else "list.html"
    try:
        current = open_list(name)
    except NoSuchList:
        if "part" in request.args:
            raise
        current = site().lists.open(name)  # an old address still opens whatever has its name
    return workbench(
        template,
        current,
        wire.shown(request.args),
        is_whole_page="part" not in request.args,
        with_previews=True,
    )


@routes.post("/lists/<name>")
def edit(name: str) -> tuple[str, int]:
    """The answer leaves out the options' previews, which the page asks for next."""
    name = followed(name)
    try:
        current, focus, holding = _changed(name)
        status, refusal = 200, None
    except MusterError as error:
        current, focus = site().lists.open(name), None
        holding = error.holding if isinstance(error, Clash) else None
        status, refusal = 409 if isinstance(error, Changed) else 422, error.findings[0]
    except (LookupError, ValueError, TypeError, RecursionError):
        abort(400, "That change names nothing in this list.")
    shown = wire.shown(request.values) if focus is None else ("", focus)
    return workbench("workbench.html", current, shown, holding=holding, refusal=refusal), status


@routes.get("/lists/<name>/stamp")
def stamp(name: str) -> str:
    """A page asks for this every few seconds, to learn of changes made elsewhere."""
    return site().lists.stamp(followed(name))


@routes.get("/lists/<name>/previews")
def previews(name: str) -> str:
    current = open_list(name)
    found = current.opened.previews(_shown_in(current))
    return page("previews.html", previews=found, version=current.stored.version)


@routes.get("/lists/<name>/card")
def card(name: str) -> str:
    """With `add`, that of a unit as it would be if it were added."""
    current = open_list(name)
    unit = _shown_in(current)
    if key := request.args.get("add"):
        try:
            workbook = current.opened.workbook_to("add to it").apply(Edit(Action.ADD, unit, key))
        except (LookupError, ValueError):
            abort(400, "That unit is not on offer.")
        opened = current.opener.reopen(workbook, site().store.photos)
        opened = replace(opened, force=replace(opened.force, findings=()))  # it is only a look
        current, unit = replace(current, opened=opened), workbook.focus
    return page("cards.html", cards=cards_of(current, unit), force=current.opened.force)


@routes.get("/lists/<name>/odds")
def odds(name: str) -> str:
    current = open_list(name)
    force = current.opened.force
    found = odds_of(current, force.unit(_shown_in(current)))
    return page("odds.html", force=force, name=current.name, record=current.record, **found)


@routes.get("/lists/<name>/picker")
def picker(name: str) -> str:
    current = open_list(name)
    return page(
        "picker.html",
        picker=current.opened.picker(_shown_in(current)),
        force=current.opened.force,
        holdings={},
    )


@routes.get("/lists/<name>/update")
def update(name: str) -> str:
    return page("update.html", comparison=update_of(open_list(name).opened))


@routes.get("/lists/<name>/fill")
def fill(name: str) -> str:
    current = open_list(name)
    filling = ways_to_fill(current.opened, grow=True)
    return page("fill.html", filling=filling, version=current.stored.version)


@routes.get("/lists/<name>/rehearsal")
def rehearsal(name: str) -> str:
    """What printing would warn of. It lays out every card, so only an open print panel asks."""
    current = open_list(name)
    job = with_odds(print_job(current, even_if_illegal=True), current)
    with site().printing:
        return page("rehearsal.html", findings=job.rehearse(), job=job)


def _shown_in(current: OpenList) -> Identity:
    unit = wire.unit_in(current.opened.force, *wire.shown(request.args) or ("", ""))
    return unit.identity if unit else WHOLE_LIST


def _changed(name: str) -> Outcome:
    editor = site().editor
    fields = {field: printable(text).strip() for field, text in request.form.items()}
    change, kind = wire.change_from(fields), fields.get("edit")
    if kind in ("undo", "redo"):
        return editor.travel(name, change, "undo" if kind == "undo" else "redo")
    if kind == "restore":
        return editor.restore(name, change, fields.get("key", ""))
    if noted := _preference(name, fields):
        return editor.note(name, noted)
    if kind == "photo":
        upload = request.files["value"]
        photo = editor.add_photo(upload.read(), upload.filename or "photo")
        fields |= {"edit": "field", "key": "image", "value": photo}
    return editor.apply(name, change, lambda force: wire.edit_from(fields, force))


def _preference(name: str, fields: Mapping[str, str]) -> Callable[[OpenList], Record] | None:
    """For a change that is kept beside the list, and not in it."""
    key, value = fields.get("key", ""), fields.get("value", "")
    match fields.get("edit"):
        case "versus":
            return partial(
                preferences.with_opponent, site().lists, name=request.form.get("value", "")
            )
        case "situation":
            return lambda current: preferences.with_situation(current, key, value == "true")
        case "dismiss":
            return lambda current: current.record.but(remarks=())
        case "as-saved":
            return lambda current: current.record.but(as_saved=value == "true")
        case "layout" if not site().lists.open(name).opened.editable:
            return lambda current: preferences.with_print_option(current, key, value)
    return None
