"""The phone pages, which are all that another device may read."""

from flask import Blueprint, Response, abort, url_for

from builder.app.odds_and_fills import odds_between
from builder.app.opened import Opened
from builder.app.papers import Record
from builder.app.served_pages import Served, ServedPages
from builder.app.visitors import is_visitor
from builder.model.register import Register
from builder.render.phone import pages
from builder.web.site import site

routes = Blueprint("phones", __name__)


@routes.get("/p/")
@routes.get("/p/index.html")
def index() -> str:
    return pages.index_page([pages.Listed(each.register) for each in site().pages().all])


@routes.get("/p/<link>.html")
def force(link: str) -> str:
    folder = site().pages()
    served = served_as(folder, link)
    return force_page(served, folder.put_to_use(served))


@routes.get(f"/p/<mine>{pages.AGAINST}<theirs>.html")
def odds(mine: str, theirs: str) -> str:
    folder = site().pages()
    attackers, targets = served_as(folder, mine).force, served_as(folder, theirs).force
    return pages.odds_page(attackers, targets, odds_between(Opened(attackers), Opened(targets)))


@routes.get(f"/p/{pages.WORKER}")
def worker() -> Response:
    return Response(pages.offline_worker(), mimetype="text/javascript")


def force_page(served: Served, register: Register) -> str:
    """Only in a player's own browser does it lead to the builder. Other devices may just read."""
    name, store, way = served.name, site().store, None
    if site().host.is_in_a_browser:
        way = pages.WayToEdit(url_for("editor.show", name=name))
        if is_visitor(store, name):
            remarks = Record.of(store, name).remarks
            way = pages.WayToEdit(way.page, url_for("sharing.keep", name=name), remarks)
    return pages.phone_page(served.force, register, way_to_edit=way)


def served_as(folder: ServedPages, link: str) -> Served:
    return folder.with_link(link) or abort(404, "That list is no longer here.")
