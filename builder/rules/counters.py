"""A game's `counters`, whether a catalog or a guide wrote them."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from builder.model import input_bounds
from builder.model.game import ROUND, VICTORY_POINTS, Counter
from builder.rules.fields import Label, Named, keyed


class CounterDef(Named):
    name: Label = ""
    up_to: Annotated[int, Field(ge=1, le=input_bounds.NUMBER)] | None = None


Counters = Annotated[
    dict[str, CounterDef], keyed("up-to", str.capitalize), Field(max_length=input_bounds.COUNTERS)
]


def counters_of(written: Mapping[str, CounterDef]) -> tuple[Counter, ...]:
    """Every game has a round and victory points, whether it names them or not."""
    usual = {counter.id: counter for counter in (ROUND, VICTORY_POINTS)}
    own = {id_: Counter(id_, each.name, each.up_to) for id_, each in written.items()}
    return tuple((usual | own).values())
