"""One list's page, and the changes made on it."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, abort, request

from builder.app.files import YAML_SUFFIXES, files_in
from builder.app.odds_and_fills import odds_between, ways_to_fill
from builder.app.opener import Opened
from builder.app.print_job import PrintJob
from builder.app.shelf import Changed, Saved
from builder.documents.splicer import Splicer
from builder.model.findings import Address, MusterError
from builder.model.layout_options import CARD_SIZES
from builder.model.words import printable
from builder.render.cards.svg import svg_of
from builder.rules.native.edits import EDITS
from builder.rules.native.edits.cursor import Cursor, Edited, address_from, unit_at
from builder.rules.native.edits.loadout import field
from builder.rules.native.previews import Previews
from builder.web.printouts import layout_options
from builder.web.site import page, path_of, site

routes = Blueprint("editor", __name__)
_FACES_SHOWN = 6
_SIZES = {name: f"{name.capitalize()}, {w:.0f} × {h:.0f} mm" for name, (w, h) in CARD_SIZES.items()}


@routes.get("/lists/<name>")
def show(name: str) -> str:
    return _page(name, address_from(request.args.get("at", "")), whole="part" not in request.args)


@routes.post("/lists/<name>")
def edit(name: str) -> tuple[str, int]:
    selected = address_from(request.form.get("at", ""))

    def change(saved: Saved) -> Splicer:
        nonlocal selected
        editor, selected = _edited(saved, selected)
        return editor

    try:
        site().shelf.change(path_of(name).name, request.form["version"], change)
    except MusterError as error:
        notice = " ".join(f"{finding.message} {finding.hint}" for finding in error.findings)
        at = address_from(request.form.get("at", ""))
        return _page(name, at, notice=notice), 409 if isinstance(error, Changed) else 422
    except (LookupError, ValueError, TypeError, RecursionError):
        abort(400, "That change names nothing in this list. Reload the page.")
    return _page(name, selected), 200


@routes.get("/lists/<name>/fill")
def fill(name: str) -> str:
    opener = site().shelf.opener
    return page("fill.html", filling=ways_to_fill(opener.open(path_of(name)), opener.terms))


def _edited(saved: Saved, at: Address) -> Edited:
    action, key, value = (
        printable(request.form.get(n, "")).strip() for n in ("edit", "key", "value")
    )
    if action == "restore":
        return Edited(site().shelf.earlier(saved, key), at)
    opened = site().shelf.open(saved.splicer)
    army, rulebook = opened.own_list("edit it")
    cursor = Cursor(saved.splicer, army, rulebook, opened.force, at)
    if action == "photo":
        upload = request.files["value"]
        return field(
            cursor,
            "image",
            site().shelf.add_photo(
                site().host.pictures.card_photo(upload.read(), upload.filename or "photo").jpeg
            ),
        )
    return EDITS[action](cursor, key, value)


def _page(name: str, at: Address, whole: bool = False, notice: str = "") -> str:
    shelf, path = site().shelf, path_of(name)
    saved = shelf.read(name) if path.suffix.lower() in YAML_SUFFIXES else None
    opened = (
        shelf.open(saved.splicer, again=request.method == "GET")
        if saved
        else shelf.opener.open(path)
    )
    force, rulebook = opened.force, opened.rulebook
    first = next((unit for unit in force.walk() if not unit.is_group), None)
    unit = unit_at(force, at) or (None if saved and "at" in request.values else first)
    job = PrintJob(opened, site().host, layout_options(), even_if_illegal=True)
    context: dict[str, Any] = {
        "name": name,
        "force": force,
        "unit": unit,
        "version": saved.version if saved else "",
        "catalog": rulebook.catalog if rulebook and saved else None,
        "notice": notice,
        "layout": job.layout,
        "sizes": ({"": "To suit the roster"} if force.dense else {}) | _SIZES,
        "cards": [svg_of(face) for face in job.faces(unit)[:_FACES_SHOWN]] if unit else [],
        "previews": None,
        "odds": None,
        "odds_problem": "",
    }
    if unit and saved and opened.army and rulebook and unit.type:
        context["previews"] = Previews(opened.army, rulebook, shelf.opener.terms, force, unit)
    if unit and force.game.attack and not unit.is_group:
        context |= _odds(replace(opened, force=replace(force, units=(replace(unit, units=()),))))
    return page("list.html" if whole else "workbench.html", **context)


def _odds(attacker: Opened) -> dict[str, Any]:
    shelf, versus = site().shelf, request.values.get("versus", "")
    rivals = [path.name for path in files_in(shelf.folder, YAML_SUFFIXES)]
    found = {"rivals": rivals, "versus": versus}
    try:
        theirs = shelf.opener.open(shelf.path(versus)) if versus in rivals else None
        return found | {"odds": odds_between(attacker, theirs)}
    except (MusterError, LookupError) as error:
        problem = (
            error.findings[0].message
            if isinstance(error, MusterError)
            else "That list cannot be read."
        )
        return found | {"odds_problem": problem}
