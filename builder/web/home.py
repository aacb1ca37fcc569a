"""The home page: saved lists, new ones, dropped files and the trash."""

import datetime
import io
from contextlib import suppress
from typing import Any

from flask import Blueprint, abort, redirect, request, send_file, url_for
from werkzeug import Response

from builder.app.backups import backup_of
from builder.app.formats import Format, format_of
from builder.app.game_sources import WHOSE
from builder.app.imports import Source
from builder.app.known_games import known_games
from builder.app.store import NoSuchList
from builder.app.uploads import Upload
from builder.app.visitors import is_visitor
from builder.model import input_bounds
from builder.model.words import one_line
from builder.web.site import followed, page, site

routes = Blueprint("home", __name__)
_TRASH_SHOWN = 10


@routes.get("/")
def lists() -> str:
    shelf = site().shelf
    games, problems = shelf.games()
    trash, more_trash = shelf.trash(None if "all" in request.args else _TRASH_SHOWN)
    everything = shelf.checked.everything()
    visitors = {n: each for n, each in everything.items() if is_visitor(site().store, n)}
    return page(
        "home.html",
        lists={name: each for name, each in everything.items() if name not in visitors},
        visitors=visitors,
        events=site().events.all(),
        deleted_events=site().events.deleted(),
        id_of=shelf.id_of,
        games=games,
        removable=[game.id for game in games if shelf.can_remove(game)],
        sources=shelf.sources(games),
        known=known_games(),
        whose=WHOSE,
        problems=problems,
        folder=site().store.title,
        trash=trash,
        more_trash=more_trash,
        trashed=request.args.get("trashed"),
        was=request.args.get("was", ""),
    )


@routes.post("/new")
def new() -> Response:
    title, faction, limit = (
        one_line(request.form.get(key, "")) for key in ("name", "faction", "limit")
    )
    from_starter = request.form.get("start") == "starter"
    return _open(site().shelf.start(request.form["game"], title, from_starter, faction, limit))


@routes.post("/upload")
def upload() -> Response | tuple[str, int]:
    files = [(file.filename or "", file.read()) for file in request.files.getlist("file")]
    return _take(files or abort(400, "Choose a file."))


@routes.post("/lists/<name>/import")
def make_editable(name: str) -> Response | tuple[str, int]:
    name = followed(name)
    data = site().lists.read(name).data
    if format_of(name) is Format.ROSTER:
        return _open(
            *Upload(site().lists, site().host.codes).take_as_a_list(Source(name, data)).lists
        )
    return _take([(name, data)])


@routes.get("/lists/<name>/download")
def download(name: str) -> Response:
    name = followed(name)
    data = io.BytesIO(site().store.read(name, input_bounds.UPLOAD_BYTES).data)
    return send_file(
        data, "application/octet-stream", as_attachment=True, download_name=one_line(name)
    )


@routes.get("/backup.zip")
def backup() -> Response:
    data, name = backup_of(site().store), f"muster-backup-{datetime.date.today()}.zip"
    return send_file(io.BytesIO(data), "application/zip", as_attachment=True, download_name=name)


@routes.post("/lists/<name>/rename")
def rename(name: str) -> Response:
    if title := one_line(request.form["title"]):
        site().shelf.rename(followed(name), title)
    return _home()


@routes.post("/lists/<name>/duplicate")
def duplicate(name: str) -> Response:
    site().shelf.duplicate(followed(name))
    return _home()


@routes.post("/lists/<name>/delete")
def delete(name: str) -> Response:
    return _home(trashed=site().shelf.delete(name, request.form.get("list", "")), was=name)


@routes.post("/recover")
def recover() -> Response:
    with suppress(NoSuchList):  # recovered already, from another window
        site().shelf.recover(request.form["trashed"], request.form.get("was", ""))
    return _home()


def _take(files: list[tuple[str, bytes]]) -> Response | tuple[str, int]:
    answers = request.form.get("game", ""), "replace" in request.form
    receipt = Upload(site().lists, site().host.codes, *answers).take(files)
    if receipt.is_one_list:
        return _open(*receipt.lists)
    if receipt.is_one_event:
        return redirect(url_for("events.show", name=receipt.events[0].name), 303)
    games = site().shelf.games()[0] if receipt.need_a_game else ()
    games = [game for game in games if game.origin != "community"]  # which take no spreadsheets
    status = 200 if receipt.lists or receipt.games or receipt.added or receipt.events else 422
    return page("receipt.html", receipt=receipt, games=games), status


def _home(**query: Any) -> Response:
    return redirect(url_for("home.lists", **query), 303)


def _open(name: str) -> Response:
    return redirect(url_for("editor.show", name=name), 303)
