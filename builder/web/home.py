"""The home page: saved lists, and new ones."""

import io
from contextlib import suppress
from typing import Any

from flask import Blueprint, redirect, request, send_file, url_for
from werkzeug import Response

from builder.app.store import NoSuchList
from builder.model import input_bounds
from builder.model.words import one_line
from builder.web.site import page, site

routes = Blueprint("home", __name__)


@routes.get("/")
def lists() -> str:
    games, problems = site().shelf.games()
    return page(
        "home.html",
        lists=site().lists.checked().items(),
        games=games,
        problems=problems,
        folder=site().store.title,
        trashed=request.args.get("trashed"),
        was=request.args.get("was", ""),
    )


@routes.post("/new")
def new() -> Response:
    title, start = one_line(request.form.get("name", "")), request.form.get("start")
    return _open(site().shelf.start(request.form["game"], title, from_starter=start == "starter"))


@routes.post("/upload")
def upload() -> Response:
    file = request.files["file"]
    return _open(site().shelf.upload(file.filename or "", file.read()))


@routes.get("/lists/<name>/download")
def download(name: str) -> Response:
    data = io.BytesIO(site().store.read(name, input_bounds.UPLOAD_BYTES).data)
    return send_file(
        data, "application/octet-stream", as_attachment=True, download_name=one_line(name)
    )


@routes.post("/lists/<name>/rename")
def rename(name: str) -> Response:
    if title := one_line(request.form["title"]):
        site().shelf.rename(name, title)
    return _home()


@routes.post("/lists/<name>/duplicate")
def duplicate(name: str) -> Response:
    site().shelf.duplicate(name)
    return _home()


@routes.post("/lists/<name>/delete")
def delete(name: str) -> Response:
    return _home(trashed=site().store.trash.put(name), was=name)


@routes.post("/recover")
def recover() -> Response:
    with suppress(NoSuchList):  # recovered already, from another tab
        site().store.trash.recover(request.form["trashed"], request.form["was"])
    return _home()


def _home(**query: Any) -> Response:
    return redirect(url_for("home.lists", **query), 303)


def _open(name: str) -> Response:
    return redirect(url_for("editor.show", name=name), 303)
