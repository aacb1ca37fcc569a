"""Routes by which the page stores each force ahead of need, to open it later without Python."""

from pathlib import PurePosixPath

from flask import Blueprint

from builder.app.papers import Record
from builder.app.parcels import parcel_of
from builder.app.served_pages import Served
from builder.app.visitors import is_visitor
from builder.exchange.list_code import mark_of
from builder.web.phones import force_page, served_as
from builder.web.site import site

routes = Blueprint("forces", __name__)


@routes.get("/forces")
def forces() -> list[dict[str, object]]:
    return list(map(_about, site().pages().all))


@routes.get("/forces/<link>")
def ahead(link: str) -> str:
    """Its phone page. No one has seen this yet, so the list's codes are not put to use."""
    pages = site().pages()
    served = served_as(pages, link)
    return force_page(served, pages.register_of(served))


def _about(served: Served) -> dict[str, object]:
    name, force, register = served
    store = site().store
    is_visiting, record = is_visitor(store, name), Record.of(store, name)
    parcel = None if is_visiting else parcel_of(force, PurePosixPath(name).stem, register.link)
    mark = record.arrived_by if is_visiting else parcel and mark_of(parcel)
    return {
        "name": name,
        "title": force.name,
        "about": f"{force.game.label} · {force.total}",
        "colour": force.game.look.colour,
        "isVisitor": is_visiting,
        "link": register.link,
        "links": [*register.links, *filter(None, [record.arrived_for])],
        "mark": mark,
    }
