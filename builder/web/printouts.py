"""Cards, sheets and text to take away."""

import io
from collections.abc import Mapping
from dataclasses import replace

from flask import Blueprint, Response, redirect, request, send_file, url_for
from werkzeug.wrappers import Response as AnyResponse

from builder.app import preferences
from builder.app.host import NoSheetPrinter
from builder.app.open_lists import OpenList
from builder.app.print_job import PrintJob
from builder.exchange.exports import EXPORTS
from builder.exchange.zips import zipped
from builder.model.findings import MISTYPED, MusterError
from builder.model.words import file_stem
from builder.web.site import open_list, site

routes = Blueprint("printouts", __name__)
_NOT_OPTIONS = ("force", "versus", "only", "list")


def print_job(
    current: OpenList, asked: Mapping[str, str] | None = None, even_if_illegal: bool = False
) -> PrintJob:
    phones, app, _ = site().addresses
    own = {"app_url": app} if app else {"base_url": phones} if phones else {}
    options = {**preferences.print_options(current), **(asked or {}), **own}
    return PrintJob(current.opened, site().host, options, even_if_illegal)


def with_odds(job: PrintJob, current: OpenList) -> PrintJob:
    """Against the list, and in the situations, that were chosen on its page."""
    _, versus = preferences.opponent(site().lists, current)
    return replace(job, versus=versus, situations=preferences.situations(current))


@routes.get("/lists/<name>/<any(cards, sheet):kind>.pdf")
def pdf(name: str, kind: str) -> Response:
    """Print options in the link win over those that are kept."""
    current = open_list(name)
    asked = {key: value for key, value in request.args.items() if value and key not in _NOT_OPTIONS}
    job = with_odds(print_job(current, asked, "force" in request.args), current)
    job.only = request.args.getlist("only")
    if versus := request.args.get("versus"):
        job.versus = site().lists.open(versus).opened
    if job.layout.has_links:
        job = job.linked_to(link_in_use(current))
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
    force = open_list(name).opened.force
    return Response(EXPORTS[style](force), mimetype="text/plain")


@routes.get("/lists/<name>/roster.rosz")
def roster(name: str) -> Response:
    opened = open_list(name).opened
    stem, xml = file_stem(opened.path.stem), opened.workbook_to("export it").roster()
    if mistakes := [finding for finding in opened.force.findings if finding.code in MISTYPED]:
        raise MusterError(*mistakes)  # the roster would lack what was not understood
    data = io.BytesIO(zipped({f"{stem}.ros": xml}))
    return send_file(data, "application/zip", as_attachment=True, download_name=f"{stem}.rosz")


@routes.get("/lists/<name>/phone")
def phone_page(name: str) -> AnyResponse:
    return redirect(url_for("phones.force", link=link_in_use(open_list(name))))


def link_in_use(current: OpenList) -> str:
    pages = site().pages()
    served = pages.named(current.name)
    return pages.put_to_use(served).link if served else current.opened.force.link
