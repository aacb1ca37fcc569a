"""The short names by which paper finds its list.

These are printed, so a change here breaks cards that players already hold.
"""

import json
import re
from collections.abc import Mapping
from typing import Any

from builder.documents.army_list import ArmyList
from builder.model.links import link_in
from builder.model.words import digest, fold

# Terms and layout can come from flags at printing time, and the army is the same without them.
_NOT_THE_ARMY = ("format", "id", "limit", "rulings", "print", "image")
_VALUE = re.compile(r"[\W\dd]*")


def fingerprint(source: Mapping[str, Any]) -> str:
    return digest(json.dumps(_essence(source), sort_keys=True)).upper()


def _essence(data: Any, key: str = "") -> Any:
    """Without differences of spelling or order that make no difference to the army."""
    if isinstance(data, Mapping):
        kept = ((fold(name), value) for name, value in data.items() if value is not None)
        return {name: _essence(value, name) for name, value in kept if name not in _NOT_THE_ARMY}
    if isinstance(data, list):
        items = [_essence(item) for item in data]
        return items if key == "units" else " ".join(sorted(map(str, items)))
    text = str(data).casefold()
    # Signs and points tell values apart, and mean nothing in a name.
    return text if _VALUE.fullmatch(text) else fold(text)


def pinned_link(id_: str) -> str:
    """That of a unit with an `id`, in any kind of game."""
    return link_in(id_) or digest("id", id_.casefold())


def list_link(army: ArmyList) -> str:
    if army.id:
        return link_in(army.id) or digest("list", army.id.casefold())
    return unpinned_list_link(army.game.text, army.name, army.player, army.stem)


def unpinned_list_link(game: str, name: str, player: str, stem: str) -> str:
    return digest(fold(game), name, player, stem)
