"""Links that carry a list: giving one, and opening one."""

from flask import Blueprint, abort, redirect, request, url_for
from werkzeug import Response

from builder.app import visitors
from builder.app.game_sources import WHOSE
from builder.app.visitors import Lacking
from builder.exchange import list_code
from builder.model import input_bounds
from builder.model.findings import MusterError
from builder.web.printouts import link_in_use, print_job
from builder.web.site import followed, open_list, page, site

routes = Blueprint("sharing", __name__)


@routes.get("/lists/<name>/share")
def share(name: str) -> str:
    current = open_list(name)
    job = print_job(current, even_if_illegal=True)
    app = job.layout.app_url or abort(404, "Muster has not been told where the app is.")
    parcel = job.linked_to(link_in_use(current)).parcel
    return page(
        "share.html",
        force=job.force,
        is_a_list=bool(parcel),
        link=parcel and list_code.link_to(parcel, app),
        codes=list(map(site().host.codes.qr, list_code.encode(parcel, app) if parcel else ())),
    )


@routes.post("/visit")
def visit() -> Response | tuple[str, int]:
    codes = request.form.getlist("code")[: 2 * input_bounds.CODE_PARTS]
    try:
        found = visitors.receive(site().lists, site().pages(), codes)
    except list_code.Unfinished as error:
        return page("visit.html", parts=error, lacking=None, findings=()), 200
    except MusterError as error:
        return page("visit.html", parts=None, lacking=None, findings=error.findings), 422
    if isinstance(found, Lacking):
        return page("visit.html", parts=None, lacking=found, findings=(), whose=WHOSE), 200
    return redirect(url_for("printouts.phone_page", name=found), 303)


@routes.post("/lists/<name>/keep")
def keep(name: str) -> Response:
    visitors.keep(site().store, name := followed(name))
    return redirect(url_for("editor.show", name=name), 303)
