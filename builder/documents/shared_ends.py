"""Where two texts differ, which is between the start and the end that they share."""


def shared_ends(one: str, other: str) -> tuple[int, int]:
    """How many letters they both start with, and how many of the rest they both end with."""
    start = _shared_start(one, other)
    return start, _shared_start(one[start:][::-1], other[start:][::-1])


def _shared_start(one: str, other: str) -> int:
    differing = (index for index, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))
