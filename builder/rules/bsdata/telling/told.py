"""What is said of an army, before it is known where in a file it applies."""

from typing import NamedTuple

from builder.model.edits import Identity
from builder.model.findings import Address, Finding
from builder.rules.bsdata.engine.army import Pick


class Remedy(NamedTuple):
    """To have so many of something would put a finding right."""

    pick: Pick
    amount: int


class Told(NamedTuple):
    pick: Pick  # what it concerns
    finding: Finding
    remedy: Remedy | None = None


class Spot(NamedTuple):
    """Where a unit or a force stands in its list."""

    address: Address
    identity: Identity
