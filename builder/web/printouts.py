"""Cards, sheets and text to take away, and the phone pages."""

import io

from flask import Blueprint, Response, abort, request, send_file

from builder.app.host import NoSheetPrinter
from builder.app.print_job import PrintJob
from builder.exchange.exports import EXPORTS
from builder.model.words import file_stem
from builder.render.phone.pages import index_page, phone_page
from builder.web.site import site

routes = Blueprint("printouts", __name__)
phones = Blueprint("phones", __name__)


@routes.get("/lists/<name>/<any(cards, sheet):kind>.pdf")
def pdf(name: str, kind: str) -> Response:
    lists = site().lists
    # A roster or a PDF has no `print` of its own to keep options in, so they come with the link.
    asked = {
        key: value
        for key, value in request.args.items()
        if value and key not in ("force", "versus")
    }
    versus = request.args.get("versus")
    job = PrintJob(
        lists.open(name).opened,
        site().host,
        {**asked, **site().layout_options},
        even_if_illegal="force" in request.args,
        versus=lists.open(versus).opened if versus else None,
    )
    with site().printing:
        try:
            data = job.cards_pdf() if kind == "cards" else job.sheet_pdf()
        except NoSheetPrinter:
            return Response(job.sheet_html(), mimetype="text/html")
    return send_file(
        io.BytesIO(data),
        "application/pdf",
        download_name=f"{file_stem(job.opened.path.stem)}-{kind}.pdf",
    )


@routes.get("/lists/<name>/as/<any(text, markdown, csv):style>")
def text(name: str, style: str) -> Response:
    force = site().lists.open(name).opened.force
    return Response(EXPORTS[style](force), mimetype="text/plain")


@phones.get("/p/")
@phones.get("/p/index.html")
def index() -> str:
    return index_page(list(site().lists.forces_by_link().values()))


@phones.get("/p/<link>.html")
def force(link: str) -> str:
    found = site().lists.forces_by_link().get(link)
    return phone_page(found or abort(404, "That list is no longer here."))
