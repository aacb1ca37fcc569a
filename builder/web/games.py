"""Adding, updating and removing games, from the home page."""

import json
from collections.abc import Callable, Iterator

from flask import Blueprint, Response, redirect, request, url_for
from werkzeug import Response as AnyResponse

from builder.app import game_sources
from builder.app.downloads import Progress
from builder.app.game_sources import Added, Question, Wanted
from builder.app.github import Repo
from builder.model.findings import MusterError, on_screen
from builder.model.words import slug
from builder.web.site import site

routes = Blueprint("games", __name__)
_Steps = Iterator[Progress | Added | Question]


@routes.post("/games/add")
def add() -> Response:
    form, network = request.form, site().network
    typed = form.get("source", "")
    wanted = Wanted(form.get("game", typed), form.getlist("faction"), form.get("file", ""))

    def work() -> _Steps:
        source = game_sources.source_called(typed, network)
        if network.is_a_web_page and isinstance(source, Repo):
            from builder.app import by_faction

            return by_faction.add(source, wanted, network)
        return game_sources.add(typed, network)

    return _streamed(work)


@routes.post("/games/<id_>/update")
def update(id_: str) -> Response:
    shelf, network = site().shelf, site().network

    def work() -> _Steps:
        game = shelf.kept(id_)
        if network.is_a_web_page and (repo := Repo.spelled(game.source)):
            from builder.app import by_faction

            return by_faction.update(game, repo, network)
        return game_sources.update(game, network)

    return _streamed(work)


@routes.post("/games/<id_>/remove")
def remove(id_: str) -> AnyResponse:
    site().shelf.remove_game(id_)
    return redirect(url_for("home.lists"), 303)


def _streamed(work: Callable[[], _Steps]) -> Response:
    """A line of JSON for each step. A page that stops listening stops the download."""

    def steps() -> Iterator[dict[str, object]]:
        try:
            for step in work():
                if isinstance(step, Added):
                    first = slug(next(iter(step.game.current.games.values())))
                    is_to_start = step.factions or not step.before
                    faction = {"faction": step.factions[0]} if step.factions else {}
                    yield {"done": str(step), "game": first if is_to_start else "", **faction}
                else:
                    yield step._asdict()
        except MusterError as error:
            yield {"problem": error.findings[0].message, "hint": on_screen(error.findings[0].hint)}

    return Response((f"{json.dumps(each)}\n" for each in steps()), mimetype="application/x-ndjson")
