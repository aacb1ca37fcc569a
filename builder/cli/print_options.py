"""The options of every command that prints."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any

import click

from builder.app.opened import Opened
from builder.app.opener import Opener
from builder.app.print_job import PrintJob
from builder.cli.options import (
    FOLDER,
    PATH,
    Command,
    Reading,
    layout_given,
    reads_lists,
    situations_option,
    with_options,
)
from builder.desktop.host import DESKTOP
from builder.model.findings import MISTYPED, MusterError
from builder.model.layout_options import BACKS, CARD_SIZES, PAPERS, Layout

_PRINTING = (
    click.option(
        "--paper", type=click.Choice(list(PAPERS), case_sensitive=False), help="A4 by default."
    ),
    click.option("--size", metavar="SIZE", help=f"{', '.join(CARD_SIZES)}, or as in 70x100mm."),
    click.option("--landscape/--portrait", default=None, help="Which way up the cards are."),
    click.option(
        "--backs",
        type=click.Choice(BACKS, case_sensitive=False),
        help="Core rules on the backs, for duplex or to fold.",
    ),
    click.option("--bleed", type=float, metavar="MM", help="Colour past the cut."),
    click.option("--one-per-page", is_flag=True, default=None, help="For a print shop."),
    click.option("--ink-saver/--full-colour", default=None, help="Leave out large fills."),
    click.option("--colour", "--color", help="The force's own: a name such as red, or 1f4e79."),
    click.option("--card-each", is_flag=True, default=None, help="A card for each copy of a unit."),
    click.option(
        "--groups-only/--with-members",
        default=None,
        help="Leave out the cards of a group's members: its own card tells all.",
    ),
    click.option(
        "--only", multiple=True, metavar="NAME", help="Cards for just this unit or group."
    ),
    click.option("--base-url", metavar="URL", help="Where the phone pages are published."),
    click.option("--app-url", metavar="URL", help="Where the app is hosted, for codes to open."),
    click.option(
        "--versus", type=PATH, metavar="LIST", help="Add this enemy's stats and rules, and odds."
    ),
    situations_option,
    click.option(
        "--font",
        "fonts",
        type=PATH,
        multiple=True,
        metavar="FILE",
        help="A font for glyphs that Muster's lacks.",
    ),
    click.option(
        "--templates", type=FOLDER, metavar="DIR", help="Your own sheet.html or sheet.css."
    ),
    click.option("--force", is_flag=True, help="Print a list that is not legal, marked as such."),
)


@dataclass(frozen=True, slots=True)
class Printing:
    reading: Reading
    layout: dict[str, Any]
    only: tuple[str, ...]
    versus: Path | None
    situations: tuple[str, ...]
    fonts: tuple[Path, ...]
    templates: Path | None
    force: bool

    def jobs(self, forces: Iterable[Opened], opener: Opener) -> list[PrintJob]:
        versus = opener.open(self.versus) if self.versus else None
        if versus and (unclear := [f for f in versus.force.findings if f.code in MISTYPED]):
            raise MusterError(*unclear)  # the odds would be against the wrong gear
        rest = (self.only, self.fonts, self.templates, versus and versus.closed(), self.situations)
        return [PrintJob(opened, DESKTOP, self.layout, self.force, *rest) for opened in forces]


def prints(command: Command) -> Command:
    @wraps(command)
    def gathered(reading: Reading, **given: Any) -> Any:
        layout = {
            key: value for key in Layout.model_fields if (value := given.pop(key)) is not None
        }
        layout_given(layout)
        rest = (
            given.pop(key)
            for key in ("only", "versus", "situations", "fonts", "templates", "force")
        )
        return command(printing=Printing(reading, layout, *rest), **given)

    return with_options(reads_lists(gathered), _PRINTING)
