"""What every route needs."""

import threading
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from flask import abort, current_app, url_for

from builder.app.host import Host
from builder.app.shelf import Shelf
from builder.render.templates import environment


@dataclass(frozen=True, slots=True)
class Site:
    shelf: Shelf
    host: Host
    phone_url: str | None
    # The PDF libraries share their fonts between documents, so one prints at a time.
    printing: threading.Lock = field(default_factory=threading.Lock)


def site() -> Site:
    found: Site = current_app.extensions["muster"]
    return found


def path_of(name: str) -> Path:
    try:
        return site().shelf.path(name)
    except LookupError:
        abort(404, "There is no such list in this folder.")


def page(template: str, **context: Any) -> str:
    return environment().get_template(f"web/{template}").render(url_for=url_for, **context)
