"""Listens, and works out the addresses to print."""

import contextlib
import gc
import ipaddress
import logging
import socket
from collections.abc import Callable
from pathlib import Path

import ifaddr
from waitress.server import create_server

from builder.app.folder_store import FolderStore
from builder.app.opener import Opener
from builder.desktop.admission import guarded
from builder.desktop.host import DESKTOP
from builder.model import input_bounds
from builder.model.findings import refusal
from builder.web.flask_app import create_app

LOOPBACK = "127.0.0.1"
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "vethernet")


def network_address() -> str:
    """This computer's own, from its list of interfaces. No packet is sent."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), not address.is_private, str(address))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        if not ((address := ipaddress.ip_address(ip.ip)).is_loopback or address.is_link_local)
    ]
    if not found:
        hint = "Join a network, or leave out --lan."
        raise refusal("no-network", "muster", "This computer is on no network.", hint)
    return min(found, key=lambda each: each[:2])[2]


class Server:
    def __init__(
        self, folder: Path, new_opener: Callable[[], Opener], port: int, lan: bool, insist: bool
    ) -> None:
        address = network_address() if lan else None
        listener = listen("" if lan else LOOPBACK, port, insist)
        port = listener.getsockname()[1]
        self.url = f"http://{LOOPBACK}:{port}/"
        self.phone_url = f"http://{address}:{port}/p/" if address else None
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._server = create_server(
            guarded(
                create_app(FolderStore(folder), DESKTOP, new_opener, self.phone_url), self.phone_url
            ),
            sockets=[listener],
            max_request_body_size=2 * input_bounds.UPLOAD_BYTES,
            ident="Muster",
        )

    def run(self) -> None:
        # Many short collections, which no one edit feels, in place of a few long ones.
        gc.freeze()
        gc.set_threshold(10_000, 50, 100)
        self._server.run()
        raise KeyboardInterrupt  # waitress keeps it to itself, and returns for nothing else


def listen(host: str, port: int, insist: bool) -> socket.socket:
    for candidate in (port,) if insist else (port, 0):
        with contextlib.suppress(OSError):
            return socket.create_server((host, candidate))
    message = f"Port {port} is taken, or closed to you."
    raise refusal("port", "muster", message, "Choose another, or leave out --port.")
