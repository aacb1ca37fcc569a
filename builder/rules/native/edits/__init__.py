"""The changes that a player makes to a list, each as an edit of its text.

Each takes the Cursor where it is made, a key and a value. LookupError means that they name nothing.
"""

from collections.abc import Callable, Mapping

from builder.rules.native.edits import entries, loadout, settings
from builder.rules.native.edits.cursor import Cursor, Edited

EDITS: Mapping[str, Callable[[Cursor, str, str], Edited]] = {
    edit.__name__: edit
    for edit in (
        *(settings.heading, settings.limit, settings.ruling, settings.layout),
        *(entries.add, entries.add_all, entries.copy, entries.remove),
        *(entries.shift, entries.move),
        *(loadout.field, loadout.toggle, loadout.another, loadout.free_text),
        *(loadout.stat, loadout.fix),
    )
}
