"""Self-contained pages for a phone: one for each force, and their index."""

from collections.abc import Sequence

from builder.model import input_bounds
from builder.model.force import Force
from builder.render.templates import environment, inline_script


def phone_page(force: Force, downloads: Sequence[tuple[str, str]] = ()) -> str:
    """`downloads` holds the label and the file name of each PDF beside the page."""
    script, script_hash = inline_script("phone/track.js")
    return (
        environment()
        .get_template("phone/force.html")
        .render(
            force=force,
            downloads=downloads,
            script=script,
            script_hash=script_hash,
            most_boxes=input_bounds.TICK_BOXES_ON_A_CARD,
        )
    )


def index_page(forces: Sequence[Force]) -> str:
    return environment().get_template("phone/index.html").render(forces=forces)
