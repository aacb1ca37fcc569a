"""What every route needs."""

import threading
from collections.abc import Callable
from typing import Any, NamedTuple

from flask import current_app, request, url_for

from builder.app.downloads import DIRECT
from builder.app.host import Host
from builder.app.list_editor import ListEditor
from builder.app.night.checked_events import CheckedEvents
from builder.app.night.kept_events import KeptEvents
from builder.app.open_lists import OpenList, OpenLists
from builder.app.opener import Opener
from builder.app.served_pages import ServedPages
from builder.app.shelf import Shelf
from builder.app.store import Store
from builder.model.edits import Action
from builder.model.findings import on_screen
from builder.render.templates import environment
from builder.web import wire


class Addresses(NamedTuple):
    """Where printed codes lead, if the host has a say in that, and where the pages' files are."""

    phones: str | None = None
    app: str | None = None
    static: str | None = None


class Site:
    def __init__(
        self, store: Store, host: Host, new_opener: Callable[[], Opener], addresses: Addresses
    ) -> None:
        self.store, self.host, self.addresses = store, host, addresses
        self.network = host.network or DIRECT
        self.lists = OpenLists(store, new_opener)
        self.shelf = Shelf(self.lists, gives_ids=bool(addresses.app))
        self.editor = ListEditor(self.lists, host.pictures)
        self.events, self.checked_events = KeptEvents(store), CheckedEvents()
        self.doing = ""  # how far a long print has come
        # The PDF libraries share their fonts between documents, so one prints at a time.
        self.printing = threading.Lock()

    def pages(self) -> ServedPages:
        return ServedPages(self.store, self.shelf.checked)


def site() -> Site:
    found: Site = current_app.extensions["muster"]
    return found


def followed(name: str) -> str:
    """The list that a request means, which may have been renamed since its page was shown."""
    return site().lists.follow(name, request.values.get("list", ""))


def open_list(name: str) -> OpenList:
    return site().lists.open(followed(name))


def page(template: str, **context: Any) -> str:
    found = environment().get_template(f"web/{template}")
    html = found.render(
        url_for=url_for,
        static=_static,
        in_a_browser=site().host.is_in_a_browser,
        wire=wire,
        on_screen=on_screen,
        Action=Action,
        **context,
    )
    return html.encode(errors="replace").decode()  # a file's name need not be valid text


def _static(file: str) -> str:
    folder = site().addresses.static
    return folder + file if folder else url_for("static", filename=file)
