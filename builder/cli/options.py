"""Options that several commands share, each gathered into one argument."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import wraps
from pathlib import Path
from typing import Any

import click
from pydantic import ValidationError

from builder.app.files import read_yaml
from builder.app.library import Library
from builder.app.opener import Opener
from builder.documents.army_list import Setting, Word
from builder.documents.terms import Terms, read_event
from builder.documents.validation import explain
from builder.model.findings import Place
from builder.model.layout_options import Layout

Command = Callable[..., Any]
PATH = click.Path(path_type=Path, readable=False)
FOLDER = click.Path(path_type=Path, exists=True, file_okay=False)

catalogs_option = click.option(
    "--catalogs",
    type=click.Path(path_type=Path, exists=True),
    multiple=True,
    metavar="DIR",
    help="A folder of house catalogs, or a folder or zip of a community game's.",
)
faction_option = click.option("--faction", default="", metavar="NAME", help="One of its factions.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")
collection_option = click.option(
    "--collection", type=PATH, metavar="FILE", help="A list of the miniatures that you own."
)
situations_option = click.option(
    "--with",
    "situations",
    multiple=True,
    metavar="SITUATION",
    help="A modifier that applies to the odds, such as cover.",
)
_READING = (
    click.option(
        "--limit",
        "limits",
        multiple=True,
        metavar="[CURRENCY=]N",
        help="A limit, such as 500 or figures=30.",
    ),
    click.option(
        "--ruling",
        "rulings",
        multiple=True,
        metavar="NAME=VALUE",
        help="Set one of the game's switches.",
    ),
    click.option("--event", type=PATH, metavar="FILE", help="Apply an organiser's terms."),
    catalogs_option,
    click.option("--as-saved", is_flag=True, help="Read a roster as its own builder saved it."),
)


@dataclass(frozen=True, slots=True)
class Reading:
    limits: tuple[str, ...]
    rulings: tuple[str, ...]
    event: Path | None
    catalogs: tuple[Path, ...]
    as_saved: bool

    def opener(self) -> Opener:
        """Reads the event file and the catalogs afresh."""
        event = read_event(read_yaml(self.event)) if self.event else None
        limits = tuple(_setting("--limit", *typed.rpartition("=")[::2]) for typed in self.limits)
        rulings = tuple(_setting("--ruling", *typed.partition("=")[::2]) for typed in self.rulings)
        beside_event = [self.event.parent] if self.event and event and event.catalog else []
        library = Library(self.catalogs, also=beside_event)
        opener = Opener(library, Terms(limits, rulings, event), self.as_saved)
        if event is None:
            return opener
        from builder.app.night.referee import refereed

        return refereed(opener)


def _setting(flag: str, name: str, value: str) -> Setting:
    return Setting(Word(name.strip(), Place(flag)), (Word(value.strip(), Place(flag)),))


def layout_given(options: dict[str, Any]) -> Layout:
    try:
        return Layout.model_validate(options)
    except ValidationError as failure:
        error = failure.errors()[0]
        flag = "--" + str(error["loc"][0]).replace("_", "-")
        raise click.BadParameter(explain(error), param_hint=flag) from None


def with_options(command: Command, options: tuple[Callable[[Command], Command], ...]) -> Command:
    for option in reversed(options):
        command = option(command)
    return command


def reads_lists(command: Command) -> Command:
    @wraps(command)
    def gathered(**given: Any) -> Any:
        reading = Reading(*(given.pop(field.name) for field in fields(Reading)))
        return command(reading=reading, **given)

    return with_options(gathered, _READING)


def complete_game(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    games, _ = Library(ctx.params.get("catalogs") or ()).games()
    return [game.id for game in games if game.id.startswith(typed)]
