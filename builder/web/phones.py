"""The phone pages, which are all that another device may read."""

from flask import Blueprint, Response, abort

from builder.app.odds_and_fills import odds_between
from builder.app.opened import Opened
from builder.app.served_pages import Served, ServedPages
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
    served = _served(folder, link)
    return pages.phone_page(served.force, folder.put_to_use(served))


@routes.get(f"/p/<mine>{pages.AGAINST}<theirs>.html")
def odds(mine: str, theirs: str) -> str:
    folder = site().pages()
    attackers, targets = _served(folder, mine).force, _served(folder, theirs).force
    return pages.odds_page(attackers, targets, odds_between(Opened(attackers), Opened(targets)))


@routes.get(f"/p/{pages.WORKER}")
def worker() -> Response:
    return Response(pages.offline_worker(), mimetype="text/javascript")


def _served(folder: ServedPages, link: str) -> Served:
    return folder.with_link(link) or abort(404, "That list is no longer here.")
