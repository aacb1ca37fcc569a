"""An event's page: its terms, its entries and their table."""

import io
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from flask import Blueprint, abort, redirect, request, send_file, url_for
from werkzeug import Response

from builder.app.night import terms_form
from builder.app.night.checked_events import CheckedEvent
from builder.app.night.entrants import Entrant
from builder.app.night.entries import refuse_another_event
from builder.app.night.kept_events import KeptEvent, NotKept
from builder.app.store import Changed
from builder.app.uploads import dropped
from builder.model.findings import Finding, MusterError
from builder.model.layout_options import Layout
from builder.model.words import counted, one_line
from builder.render.cards.svg import svg_of
from builder.web.event_printouts import checked_event, jobs_of, row_in
from builder.web.print_panel import PrintPanel
from builder.web.site import page, site

routes = Blueprint("events", __name__)
_FACES_SHOWN = 60
_WAS = "was-"  # before a field's name, for what it held when the page was shown


@routes.post("/events")
def new() -> Response:
    with site().store.locked():
        kept = terms_form.start(site().events, site().lists.opener.library, request.form)
    return _to(kept)


@routes.get("/events/<name>")
def show(name: str) -> str:
    return _page(site().events.named(name))


@routes.post("/events/<name>")
def save(name: str) -> tuple[str, int]:
    """Only the fields that were changed are sent, so two windows can each change their own."""
    kept, form = site().events.named(name), request.form
    changes = {key: (form[_WAS + key], form[key]) for key in form if _WAS + key in form}
    try:
        with site().store.locked():
            terms_form.save(kept, site().lists.opener.library, changes)
    except MusterError as error:
        return _page(kept, refusals=error.findings), 409 if isinstance(error, Changed) else 422
    return _page(kept), 200


@routes.post("/events/<name>/entries")
def enter(name: str) -> str:
    kept = site().events.named(name)
    files = [(file.filename or "", file.read()) for file in request.files.getlist("file")]
    refusals: list[Finding] = []
    with site().store.locked():
        before = len(kept.files())
        for source in dropped(files or abort(400, "Choose a file.")):
            try:
                refuse_another_event(*source)
                kept.add(*source)
            except MusterError as error:
                refusals += error.findings
        added = len(kept.files()) - before
    said = f"Added {counted(added, 'file')}."
    if again := len(files) - added - len(refusals):
        said += f" It had {again:,} already."
    return _page(kept, refusals, said)


@routes.get("/events/<name>/entry")
def entry(name: str) -> str:
    kept = site().events.named(name)
    checked = checked_event(kept)
    row = row_in(checked)
    return page("entry.html", kept=kept, row=row, **_cards_of(checked, row))


@routes.get("/events/<name>/download")
def download(name: str) -> Response:
    file = request.args["file"]
    data = io.BytesIO(site().events.named(name).read(file))
    return send_file(
        data, "application/octet-stream", as_attachment=True, download_name=one_line(file)
    )


@routes.post("/events/<name>/rename")
def rename(name: str) -> Response:
    kept, stem = site().events.named(name), one_line(request.form["stem"])
    with site().store.locked():
        file = kept.rename(request.form["file"], stem) if stem else request.form["file"]
    return redirect(url_for("events.entry", name=name, file=file), 303)


@routes.post("/events/<name>/remove")
def remove(name: str) -> Response:
    kept = site().events.named(name)
    with site().store.locked():
        for file in request.form.getlist("file"):
            with suppress(NotKept):  # removed already, from another window
                kept.remove(file)
    return _to(kept)


@routes.post("/events/<name>/restore")
def restore(name: str) -> Response:
    kept = site().events.named(name)
    with site().store.locked():
        kept.restore(request.form["file"])
    return _to(kept)


@routes.post("/events/<name>/next")
def next_round(name: str) -> Response:
    with site().store.locked():
        return _to(terms_form.next_round(site().events, site().events.named(name)))


@routes.post("/events/<name>/delete")
def delete(name: str) -> Response:
    with site().store.locked():
        site().events.delete(name)
    return redirect(url_for("home.lists", _anchor="events"), 303)


@routes.post("/events/<name>/recover")
def recover(name: str) -> Response:
    with site().store.locked():
        site().events.recover(name)
    return redirect(url_for("home.lists", _anchor="events"), 303)


def _page(kept: KeptEvent, refusals: Sequence[Finding] = (), said: str = "") -> str:
    library = site().lists.opener.library
    others = (each for each in site().events.all() if each.name != kept.name)
    checked: CheckedEvent | None = None
    try:
        checked = checked_event(kept)
        faults = checked.warnings
    except MusterError as error:
        faults = list(error.findings)
    return page(
        "event.html",
        kept=kept,
        checked=checked,
        faults=faults,
        refusals=refusals,
        said=said,
        fields=terms_form.fields_of(kept),
        switches=terms_form.switches_of(kept, library),
        rounds={each.as_previous: each.title for each in others},
        game_name=terms_form.game_name(kept, library),
        panel=PrintPanel(Layout(), True, site().addresses),
    )


def _cards_of(checked: CheckedEvent, row: Entrant) -> dict[str, Any]:
    try:
        with site().printing:
            decks = (job.deck() for job in jobs_of(checked, [row]))
            faces = [leaf.front for deck in decks for leaf in deck.leaves]
    except MusterError as error:
        return {"cards": [], "more": 0, "problems": error.findings}
    cards = list(map(svg_of, faces[:_FACES_SHOWN]))
    return {"cards": cards, "more": len(faces) - len(cards), "problems": ()}


def _to(kept: KeptEvent) -> Response:
    return redirect(url_for("events.show", name=kept.name), 303)
