"""What every route needs."""

import threading
from collections.abc import Callable, Mapping
from typing import Any

from flask import current_app, url_for

from builder.app.host import Host
from builder.app.list_editor import ListEditor
from builder.app.open_lists import OpenLists
from builder.app.opener import Opener
from builder.app.shelf import Shelf
from builder.app.store import Store
from builder.render.templates import environment
from builder.web import wire


class Site:
    def __init__(
        self, store: Store, host: Host, new_opener: Callable[[], Opener], phone_url: str | None
    ) -> None:
        """With `phone_url`, printed codes link to the phone pages under it."""
        self.store, self.host = store, host
        self.lists = OpenLists(store, new_opener)
        self.shelf = Shelf(self.lists)
        self.editor = ListEditor(self.lists, host.pictures)
        self.layout_options: Mapping[str, str] = {"base_url": phone_url} if phone_url else {}
        # The PDF libraries share their fonts between documents, so one prints at a time.
        self.printing = threading.Lock()


def site() -> Site:
    found: Site = current_app.extensions["muster"]
    return found


def page(template: str, **context: Any) -> str:
    found = environment().get_template(f"web/{template}")
    return found.render(url_for=url_for, wire=wire, **context)
