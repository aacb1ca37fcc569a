"""The changes that a player makes to a list, each as an edit of its text.

Each takes the Spot where it is made, a key and a value. LookupError means that they name nothing.
"""

from collections.abc import Callable, Mapping

from builder.jobs.edits import arranging, equipping, settings
from builder.jobs.edits.spot import Edited, Spot

EDITS: Mapping[str, Callable[[Spot, str, str], Edited]] = {
    edit.__name__: edit
    for edit in (
        *(settings.heading, settings.limit, settings.ruling, settings.layout),
        *(arranging.add, arranging.add_all, arranging.copy, arranging.remove),
        *(arranging.shift, arranging.move),
        *(equipping.field, equipping.toggle, equipping.another, equipping.free_text),
        *(equipping.stat, equipping.fix),
    )
}
