"""Adding, updating and removing games, from the home page."""

import json
from collections.abc import Callable, Iterator

from flask import Blueprint, Response, redirect, request, url_for
from werkzeug import Response as AnyResponse

from builder.app import game_sources
from builder.app.game_sources import Added, Steps
from builder.model.findings import MusterError, on_screen
from builder.model.words import slug
from builder.web.site import site

routes = Blueprint("games", __name__)


@routes.post("/games/add")
def add() -> Response:
    source = request.form.get("source", "")
    return _streamed(lambda: game_sources.add(source))


@routes.post("/games/<id_>/update")
def update(id_: str) -> Response:
    shelf = site().shelf
    return _streamed(lambda: game_sources.update(shelf.kept(id_)))


@routes.post("/games/<id_>/remove")
def remove(id_: str) -> AnyResponse:
    site().shelf.remove_game(id_)
    return redirect(url_for("home.lists"), 303)


def _streamed(work: Callable[[], Steps]) -> Response:
    """A line of JSON for each step. A page that stops listening stops the download."""

    def steps() -> Iterator[dict[str, object]]:
        try:
            for step in work():
                if isinstance(step, Added):
                    first = slug(next(iter(step.game.current.games.values())))
                    yield {"done": str(step), "game": "" if step.before else first}
                else:
                    yield step._asdict()
        except MusterError as error:
            yield {"problem": error.findings[0].message, "hint": on_screen(error.findings[0].hint)}

    return Response((f"{json.dumps(each)}\n" for each in steps()), mimetype="application/x-ndjson")
