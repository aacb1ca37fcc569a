"""Keeps apart the links of namesakes, which rest on their order and so move when one leaves."""

import re
from collections import Counter
from collections.abc import Container, Sequence
from itertools import chain, count
from typing import Annotated

from pydantic import Field

from builder.model.force import Force
from builder.model.words import digest

LINK = r"[a-z2-7]{6}(?:-[a-z0-9]{1,6}){0,3}"
# A page's link names files, and a site may come from a stranger.
PageLink = Annotated[str, Field(pattern=f"^{LINK}$")]
_NUMBERS = re.compile(r"(?:-\d+)+$")
_PIN = re.compile(f"link/({LINK})")


def pin_for(link: str) -> str:
    """The `id` that gives a list or a unit exactly this link."""
    return f"link/{link}"


def link_in(id_: str) -> str:
    """Empty for any other `id`."""
    found = _PIN.fullmatch(id_.casefold())
    return found[1] if found else ""


def family_of(link: str) -> str:
    """What the links of namesakes have in common."""
    return _NUMBERS.sub("", link)


def unnumbered(page: str) -> str:
    """The link that a page's list wanted. Release 1.0 gave a second page letters after it."""
    return page.partition("-")[0]


def free_link(link: str, taken: Container[str]) -> str:
    links = chain([link], (f"{unnumbered(link)}-{number}" for number in count(2)))
    return next(each for each in links if each not in taken)


def number_in(link: str) -> int:
    """Its place among its namesakes."""
    return int(link.removeprefix(family_of(link)).rpartition("-")[2] or 1)


def numbered(wanted: Sequence[tuple[str, bool]]) -> list[str]:
    """From each unit's link and whether it is pinned. A pinned one has first claim to its own, and
    any further copies of it have the numbers that follow."""
    pinned = {link: at for at, (link, is_pinned) in reversed(list(enumerate(wanted))) if is_pinned}
    links, taken, tries = [], set(pinned), Counter[str]()
    for at, (link, _) in enumerate(wanted):
        given = link
        while given in taken and pinned.get(link) != at:
            tries[link] += 1
            given = f"{family_of(link)}-{number_in(link) + tries[link]}"
        taken.add(given)
        links.append(given)
    return links


def edition_of(force: Force) -> str:
    return digest(force.fingerprint, *(unit.link for unit in force.walk()), length=3)


def codes_of(force: Force) -> dict[str, str]:
    """What each unit's card prints, by its link. A namesake's code also says which edition of the
    list it is from, since the next may give that link to another."""
    units, edition = list(force.walk()), edition_of(force)
    namesakes = Counter(family_of(unit.link) for unit in units)
    return {
        unit.link: f"{unit.link}.{edition}"
        if namesakes[family_of(unit.link)] > 1 and not unit.written.id
        else unit.link
        for unit in units
    }
