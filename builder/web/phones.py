"""The phone pages, which are all that another device may read."""

from flask import Blueprint, Response, abort

from builder.app.odds_and_fills import odds_between
from builder.app.opened import Opened
from builder.app.served_pages import Served
from builder.render.phone import pages
from builder.web.site import site

routes = Blueprint("phones", __name__)


@routes.get("/p/")
@routes.get("/p/index.html")
def index() -> str:
    return pages.index_page([pages.Listed(each.page) for each in site().pages.all()])


@routes.get("/p/<link>.html")
def force(link: str) -> str:
    served = _served(link)
    return pages.phone_page(served.force, site().pages.put_to_use(served.name) or served.page)


@routes.get(f"/p/<mine>{pages.AGAINST}<theirs>.html")
def odds(mine: str, theirs: str) -> str:
    attackers, targets = _served(mine).force, _served(theirs).force
    return pages.odds_page(attackers, targets, odds_between(Opened(attackers), Opened(targets)))


@routes.get(f"/p/{pages.WORKER}")
def worker() -> Response:
    return Response(pages.offline_worker(), mimetype="text/javascript")


def _served(link: str) -> Served:
    return site().pages.with_link(link) or abort(404, "That list is no longer here.")
