"""The browser builder, answering requests that its own page hands it."""

import gc
import io
import json
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote_to_bytes

import jinja2
from flask import Flask, abort, request
from werkzeug import Response
from werkzeug.datastructures import MultiDict
from werkzeug.test import create_environ

from builder.app.folder_store import FolderStore
from builder.app.host import Host
from builder.app.library import Library
from builder.app.opener import Opener
from builder.browser import forces
from builder.browser.bridge import Bridge
from builder.browser.network import network_of
from builder.browser.packs import Packs
from builder.browser.pictures import CanvasPictures, WasmCodes
from builder.render.templates import environment
from builder.web.flask_app import create_app

# The worker keeps all that is under HOME in the browser's database, by these paths, for good.
HOME = Path("/muster")
LISTS = HOME / "lists"
# These come with the app.
CLUB, COMPILED_TEMPLATES = Path("/app/club"), Path("/app/jinja")
Field = Sequence[Any]  # a name and a value, or a name, a file's name and its bytes


class PageStore(FolderStore):
    def locked(self) -> AbstractContextManager[None]:  # type: ignore[override]
        """The worker stores all of a request's writing or none, and runs it again on a clash."""
        return nullcontext()


class Answer(NamedTuple):
    status: int
    headers: str  # as JSON
    body: Iterator[bytes]


class Application:
    def __init__(self, bridge: Bridge, app_url: str, static_url: str) -> None:
        """`app_url` is where the page is. Its own pages are at that, `#`, and their routes."""
        packs = Packs(bridge)
        sys.meta_path.insert(0, packs)
        os.environ["XDG_DATA_HOME"] = str(HOME / "data")
        LISTS.mkdir(parents=True, exist_ok=True)
        environment().bytecode_cache = jinja2.FileSystemBytecodeCache(str(COMPILED_TEMPLATES))
        host = Host(
            None,
            CanvasPictures(bridge),
            WasmCodes(bridge),
            network_of(bridge),
            packs.fonts_with,
            is_in_a_browser=True,
        )
        self._root = f"{app_url}#"
        self._app: Flask = create_app(
            PageStore(LISTS),
            host,
            lambda: Opener(Library([CLUB])),
            app_url=app_url,
            static_url=static_url,
        )
        self._app.register_blueprint(forces.routes)
        self._app.before_request(_tell_of_a_refusal)
        gc.freeze()
        gc.set_threshold(100_000)  # reading a game makes many objects, and no garbage
        gc.enable()

    def answer(self, method: str, route: str, fields: Iterable[Field], refusal: str = "") -> Answer:
        """With `refusal`, it is the page that gives that reason for not storing the request."""
        path, _, query = route.partition("?")
        form: MultiDict[str, object] = MultiDict()
        for name, value, *file in fields:
            form.add(name, (io.BytesIO(*file), value) if file else value)
        own = {
            "SCRIPT_NAME": self._root,
            "PATH_INFO": unquote_to_bytes(path).decode("latin-1"),
            "QUERY_STRING": query,
            "muster.refusal": refusal,
        }
        environ = create_environ(method=method, data=form, environ_overrides=own)
        response = Response.from_app(self._app, environ)
        return Answer(response.status_code, json.dumps(list(response.headers)), _closing(response))


def _closing(response: Response) -> Iterator[bytes]:
    """A download stops when its answer is closed."""
    with response:
        yield from response.iter_encoded()


def _tell_of_a_refusal() -> None:
    if reason := request.environ["muster.refusal"]:
        abort(500, reason)
