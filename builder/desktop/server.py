"""Serves the browser builder on a port of its own."""

import contextlib
import gc
import logging
import socket
import sys
from collections.abc import Callable
from pathlib import Path

from waitress.server import create_server

from builder.app.folder_store import FolderStore
from builder.app.opener import Opener
from builder.desktop.admission import guarded
from builder.desktop.host import DESKTOP
from builder.model import input_bounds
from builder.model.findings import refusal
from builder.web.flask_app import create_app

LOOPBACK = "127.0.0.1"
_ANSWER_TIME = 0.2  # seconds; Windows is slow to say that no one is listening


class Server:
    def __init__(
        self,
        folder: Path,
        new_opener: Callable[[], Opener],
        port: int,
        insist: bool,
        address: str | None = None,
        app_url: str | None = None,
    ) -> None:
        """With `address`, phones are let in, and are told to use it."""
        listener = listen("" if address else LOOPBACK, port, insist)
        port = listener.getsockname()[1]
        self.url = f"http://{LOOPBACK}:{port}/"
        self.phone_url = f"http://{address}:{port}/p/" if address else None
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        app = create_app(FolderStore(folder), DESKTOP, new_opener, self.phone_url, app_url)
        self._server = create_server(
            guarded(app, self.phone_url),
            sockets=[listener],
            max_request_body_size=2 * input_bounds.UPLOAD_BYTES,
            ident="Muster",
        )

    def run(self) -> None:
        # Many short collections, which no one edit feels, in place of a few long ones.
        gc.freeze()
        gc.set_threshold(700, 10, 100)
        self._server.run()
        raise KeyboardInterrupt  # waitress keeps it to itself, and returns for nothing else


def listen(host: str, port: int, insist: bool) -> socket.socket:
    for candidate in (port,) if insist else (port, 0):
        if not (candidate and _is_answered(candidate)):
            with contextlib.suppress(OSError):
                return _listener(host, candidate)
    message = f"Port {port} is taken, or closed to you."
    raise refusal("port", "muster", message, "Choose another, or leave out --port.")


def _is_answered(port: int) -> bool:
    """Windows and macOS let a server on one address share its port with a server on all."""
    with socket.socket() as caller:
        caller.settimeout(_ANSWER_TIME)
        return caller.connect_ex((LOOPBACK, port)) == 0


def _listener(host: str, port: int) -> socket.socket:
    # Reuse lets a server restart at once. On Windows it would let another take the port over.
    if sys.platform == "win32":
        option = socket.SO_EXCLUSIVEADDRUSE
    else:
        option = socket.SO_REUSEADDR
    with contextlib.ExitStack() as on_failure:
        listener = on_failure.enter_context(socket.socket())
        listener.setsockopt(socket.SOL_SOCKET, option, 1)
        listener.bind((host, port))
        listener.listen()
        on_failure.pop_all()
    return listener
