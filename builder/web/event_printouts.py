"""An event's cards, sheets, site and table, to take away."""

import io
from collections.abc import Sequence
from pathlib import PurePath
from urllib.parse import quote

from flask import Blueprint, Response, abort, request, send_file

from builder.app.batches import Batch
from builder.app.host import NoSheetPrinter
from builder.app.night.checked_events import CheckedEvent
from builder.app.night.entrants import Entrant
from builder.app.night.kept_events import KeptEvent, NotKept
from builder.app.night.printing import all_cards, all_sheets_html, all_sheets_pdf, side_by_side
from builder.app.print_job import PrintJob
from builder.model.findings import MusterError, on_screen
from builder.model.words import file_stem, shorten
from builder.web.site import site

routes = Blueprint("event_printouts", __name__)
_NOT_OPTIONS = ("force", "file", "list")
_MOST_TOLD = 5  # of the things that went wrong, since a header is short


@routes.get("/events/<name>/<any('cards.pdf', 'sheet.pdf', 'site.zip'):kind>")
def printout(name: str, kind: str) -> Response:
    """With `file`, that entry's alone. The answer's `Muster-Told` says what was left out."""
    kept = site().events.named(name)
    checked = checked_event(kept)
    if "file" in request.args:
        rows = [row_in(checked)]
    else:
        rows = [e for e in checked.entrants.rows if e.is_legal or "force" in request.args]
    jobs = jobs_of(checked, rows) or abort(422, "There is no legal entry to print.")
    title = jobs[0].force.owner if "file" in request.args else kept.title
    batch = Batch(_note_progress)
    with site().printing:
        try:
            data, end = _made(kind, kept, checked, jobs, title, batch)
        finally:
            site().doing = ""
    if not data:
        raise MusterError(*(each for _, error in batch.failed for each in error.findings))
    response = send_file(io.BytesIO(data), download_name=f"{file_stem(title)}-{end}")
    response.headers["Muster-Told"] = quote("\n".join(_told(batch)[:_MOST_TOLD]), errors="replace")
    return response


@routes.get("/events/<name>/progress")
def progress(name: str) -> Response:
    return Response(site().doing.encode(errors="replace"), mimetype="text/plain")


@routes.get("/events/<name>/table.csv")
def table(name: str) -> Response:
    from builder.exchange.spreadsheet import write_csv

    kept = site().events.named(name)
    data = write_csv(checked_event(kept).entrants.table()).encode("utf-8-sig", errors="replace")
    return send_file(io.BytesIO(data), as_attachment=True, download_name=f"{kept.name}.csv")


def checked_event(kept: KeptEvent) -> CheckedEvent:
    return site().checked_events.of(kept, site().lists.opener.library)


def row_in(checked: CheckedEvent) -> Entrant:
    """The request names its file, and among the links in one file, its fingerprint."""
    file = request.args["file"]
    rows = [row for row in checked.entrants.rows if file in row.names]
    own = [row for row in rows if row.fingerprint == request.args.get("list")]
    if not rows:
        raise NotKept(file)
    return (own or rows)[0]


def jobs_of(checked: CheckedEvent, rows: Sequence[Entrant]) -> list[PrintJob]:
    """Each in the colour that it has among all the entries, whichever of them are printed."""
    options = {key: value for key, value in request.args.items() if key not in _NOT_OPTIONS}
    options = {key: value for key, value in options.items() if value}
    if app := site().addresses.app:
        options["app_url"] = app
    read = [(row, row.checked.opened) for row in checked.entrants.rows if row.checked.opened]
    jobs = side_by_side([PrintJob(opened, site().host, options, True) for _, opened in read])
    wanted = set(map(id, rows))
    return [job for (row, _), job in zip(read, jobs, strict=True) if id(row) in wanted]


def _made(
    kind: str,
    kept: KeptEvent,
    checked: CheckedEvent,
    jobs: list[PrintJob],
    title: str,
    batch: Batch,
) -> tuple[bytes, str]:
    """With the end of its file's name."""
    if kind == "cards.pdf":
        return all_cards(jobs, title, batch), kind
    if kind == "site.zip":
        from builder.app.night.site_zip import site_zip

        return site_zip(kept, jobs, checked.opener, batch), kind
    data = all_sheets_pdf(jobs, title, batch) if site().host.print_sheet else b""
    if data or not all(isinstance(error, NoSheetPrinter) for _, error in batch.failed):
        return data, "sheets.pdf"
    batch.failed.clear()
    return all_sheets_html(jobs, title, batch), "sheets.html"


def _note_progress(step: str) -> None:
    site().doing = step


def _told(batch: Batch) -> list[str]:
    failures = (
        f"Left out {PurePath(file).name}. {e.findings[0].message}" for file, e in batch.failed
    )
    warnings = (f"{each.message} {on_screen(each.hint)}" for each in batch.warnings)
    return [shorten(each, 200) for each in dict.fromkeys((*failures, *warnings))]
