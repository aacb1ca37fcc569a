"""The Flask application, with its headers and its pages for problems."""

import mimetypes
from collections.abc import Callable
from typing import get_args

from flask import Flask, Response, abort, request, send_file
from werkzeug.exceptions import HTTPException

from builder.app.host import Host
from builder.app.night.kept_events import NotKept
from builder.app.opener import Opener
from builder.app.store import NoSuchList, Store
from builder.model import input_bounds
from builder.model.findings import MusterError, cause_of
from builder.render.fonts import Weight, font_file
from builder.render.templates import TEMPLATES
from builder.web import event_printouts, events, games, home, list_page, phones, printouts, sharing
from builder.web.site import Addresses, Site, page

_WEIGHTS: dict[str, Weight] = {weight: weight for weight in get_args(Weight)}
# Windows's registry can call a script text/plain, and a browser then refuses to run it.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".ttf": "font/ttf"}
TOO_BIG = f"That is over Muster's limit of {input_bounds.UPLOAD_BYTES // input_bounds.MB} MB."
_LIVE = ("home", "games", "editor", "sharing", "events")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; font-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; form-action 'self'; frame-ancestors 'none'"
)


def create_app(
    store: Store,
    host: Host,
    new_opener: Callable[[], Opener],
    phone_url: str | None = None,
    app_url: str | None = None,
    static_url: str | None = None,
) -> Flask:
    """Printed codes link to the app at `app_url`, or else to the phone pages at `phone_url`."""
    for suffix, media_type in _TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app = Flask(__name__, static_folder=TEMPLATES / "web" / "static", static_url_path="/static")
    app.config["MAX_CONTENT_LENGTH"] = input_bounds.UPLOAD_BYTES
    app.extensions["muster"] = Site(
        store, host, new_opener, Addresses(phone_url, app_url, static_url)
    )
    for part in (home, games, list_page, printouts, sharing, phones, events, event_printouts):
        app.register_blueprint(part.routes)

    @app.after_request
    def protect(response: Response) -> Response:
        # Phone pages and sheets carry policies of their own, and a PDF viewer needs none.
        if request.blueprint in _LIVE or response.status_code >= 400:
            response.headers["Content-Security-Policy"] = _POLICY
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Referrer-Policy"] = "same-origin"
        # Going Back must ask again, or it would show the totals as they once were.
        is_live = request.blueprint in _LIVE
        response.headers.setdefault("Cache-Control", "no-store" if is_live else "no-cache")
        return response

    @app.get("/fonts/<weight>.ttf")
    def font(weight: str) -> Response:
        return send_file(font_file(_WEIGHTS.get(weight) or abort(404)), max_age=86_400)

    @app.errorhandler(MusterError)
    def refused(error: MusterError) -> tuple[str, int]:
        return page("problem.html", title="That did not work", findings=error.findings), 422

    @app.errorhandler(NoSuchList)
    def absent(_: NoSuchList) -> tuple[str, int]:
        title = "This list is not here. If it was deleted, the home page can restore it."
        return page("problem.html", title=title, findings=()), 404

    @app.errorhandler(NotKept)
    def gone(_: NotKept) -> tuple[str, int]:
        title = "This event or entry is not here. If it was deleted, it can be restored."
        return page("problem.html", title=title, findings=()), 404

    @app.errorhandler(OSError)
    def failed(error: OSError) -> tuple[str, int]:
        return page("problem.html", title=f"That did not work: {cause_of(error)}", findings=()), 500

    @app.errorhandler(HTTPException)
    def declined(error: HTTPException) -> tuple[str, int]:
        title = TOO_BIG if error.code == 413 else error.description
        return page("problem.html", title=title, findings=()), error.code or 400

    return app
