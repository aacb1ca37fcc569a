"""The pages for a phone: one for each force, its odds against another, and their index."""

from collections.abc import Sequence
from typing import NamedTuple

from builder.model.force import Force
from builder.model.game import Look
from builder.model.odds import Odds
from builder.model.register import Register
from builder.model.unit import ARMY_LINK
from builder.model.words import digest
from builder.render.phone.entries import entries_of
from builder.render.phone.glossary import Glossary
from builder.render.phone.signposts import Signposts
from builder.render.phone.tiles import tiles_of
from builder.render.phone.trackers import FEW_BOXES
from builder.render.templates import TEMPLATES, environment, inline_script

WORKER = "muster-offline.js"
AGAINST = "_vs_"  # between two links, in the name of their page of odds
_SCRIPTS = (
    *("game", "taps", "trackers", "strays", "score"),
    *("views", "codes", "opponent", "result", "offline", "start"),
)
_NO_STAMP = 'data-stamp=""'


class Listed(NamedTuple):
    """A force in the index."""

    register: Register
    stamp: str = ""  # of its page. With none, no phone fetches it unasked
    odds: Sequence[str] = ()  # the links of those that it has odds against


class WayToEdit(NamedTuple):
    page: str
    keep: str = ""  # for a force that came in a link, the request that makes it the player's
    remarks: Sequence[str] = ()


def phone_page(
    force: Force,
    register: Register,
    downloads: Sequence[tuple[str, str]] = (),
    way_to_edit: WayToEdit | None = None,
) -> str:
    """It needs no other file. `downloads` has the label and name of each printout beside it."""
    glossary = Glossary(force.game.guide)
    entries = entries_of(force, glossary)
    page = _page(
        "force.html",
        _SCRIPTS,
        force=force,
        register=register,
        entries=entries,
        glossary=glossary,
        signposts=Signposts(register, entries),
        downloads=downloads,
        way_to_edit=way_to_edit,
        tiles_of=tiles_of,
        few_boxes=FEW_BOXES,
        army=ARMY_LINK,
    )
    # By this a phone knows that the force has been published again.
    return page.replace(_NO_STAMP, f'data-stamp="{digest(page, length=10)}"', 1)


def odds_page(mine: Force, theirs: Force, odds: Odds) -> str:
    return _page("odds.html", (), mine=mine, theirs=theirs, odds=odds)


def odds_file(mine: str, theirs: str) -> str:
    return f"{mine}{AGAINST}{theirs}.html"


def index_page(forces: Sequence[Listed]) -> str:
    return _page("index.html", ("offline",), forces=forces, odds_file=odds_file, Look=Look)


def offline_worker() -> bytes:
    return (TEMPLATES / "phone" / "worker.js").read_bytes()


def _page(template: str, scripts: Sequence[str], **context: object) -> str:
    script, script_hash = inline_script(*(f"phone/{name}.js" for name in scripts))
    found = environment().get_template(f"phone/{template}")
    return found.render(
        script=script, script_hash=script_hash, worker=WORKER, against=AGAINST, **context
    )
