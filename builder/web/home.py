"""The home page: saved lists, and new ones."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from flask import Blueprint, redirect, request, send_file, url_for
from werkzeug import Response

from builder.documents.splicer import Splicer
from builder.model.words import one_line
from builder.rules.native.engine.game import game_of
from builder.rules.native.starters import empty_list, starter_list
from builder.web.site import page, path_of, site

routes = Blueprint("home", __name__)


@routes.get("/")
def lists() -> str:
    shelf = site().shelf
    rulebooks, problems = shelf.opener.library.everything()
    return page(
        "home.html",
        lists=[(Path(checked.file).name, checked) for checked in shelf.lists()],
        games=[game_of(rulebook) for rulebook in rulebooks],
        problems=problems,
        folder=shelf.folder.resolve().name,
        trashed=request.args.get("trashed"),
        was=request.args.get("was", ""),
    )


@routes.post("/new")
def new() -> Response:
    shelf = site().shelf
    rulebook = shelf.opener.library.named(request.form["game"])
    name = one_line(request.form.get("name", ""))
    if request.form.get("start") == "starter":
        starter = Splicer.of(starter_list(rulebook), rulebook.catalog.id)
        name = name or starter.document.root.text_of("name")
        text = starter.put((), "name", name).text
    else:
        name = name or f"{rulebook.catalog.name} force"
        text = empty_list(rulebook, name)
    return _open(shelf.add(name, ".yaml", text.encode()))


@routes.post("/upload")
def upload() -> Response:
    file = request.files["file"]
    return _open(site().shelf.upload(file.filename or "", file.read()))


@routes.get("/lists/<name>/download")
def download(name: str) -> Response:
    return send_file(
        path_of(name).resolve(),
        "application/octet-stream",
        as_attachment=True,
        download_name=one_line(name),
    )


@routes.post("/lists/<name>/rename")
def rename(name: str) -> Response:
    if title := one_line(request.form["title"]):
        site().shelf.rename(path_of(name).name, title)
    return _home()


@routes.post("/lists/<name>/duplicate")
def duplicate(name: str) -> Response:
    site().shelf.duplicate(path_of(name).name)
    return _home()


@routes.post("/lists/<name>/delete")
def delete(name: str) -> Response:
    return _home(trashed=site().shelf.discard(path_of(name).name), was=name)


@routes.post("/recover")
def recover() -> Response:
    with suppress(LookupError):  # recovered already, from another tab
        site().shelf.recover(request.form["trashed"], request.form["was"])
    return _home()


def _home(**query: Any) -> Response:
    return redirect(url_for("home.lists", **query), 303)


def _open(name: str) -> Response:
    return redirect(url_for("editor.show", name=name), 303)
