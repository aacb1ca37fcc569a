"""Reads back what a published page knows of its force. Release 1.0's pages have no register, so
theirs is made from the units that they show."""

import html
import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import suppress
from typing import NamedTuple

from pydantic import ValidationError

from builder.model.register import GIST_LENGTH, Heading, Register, Registered, inside_sign, sign_of
from builder.model.words import one_of, shorten

_OUR_MARK = '<meta name="generator" content="Muster">'
_PATH = " › "
# Every name on a page is escaped, so none has a bracket or a quote.
_REGISTER = re.compile(r'<script type="application/json" id="register">([^<]*)<')
_STAMP = re.compile(r'<body data-stamp="(\w+)"')
_LINK = re.compile(r' data-list="([^"]*)"')
_HEADING = re.compile(r'<h1>([^<]*)</h1>\s*<p>([^<]*)</p>\s*<p class="spent">([^<]*)<')
_FOOTER = re.compile(r"<p>([^<]*) · list (\w{6}) · ([^<]*)</p>")
_UNIT = re.compile(
    r'id="([^"]*)" class="\w*">\s*<header>\s*<div>\s*(?:<p class="path">([^<]*)</p>\s*)?'
    r"<h2>([^<]*)</h2>\s*(?:<p>([^<]*)</p>)?"
)
# A rule's name ends in a stop, and that of a slot does not.
_GEAR = re.compile(r'<p class="rule"><b class="term">([^<]*[^<:.!])</b> ([^<]*)</p>')


class Page(NamedTuple):
    register: Register
    stamp: str = ""


def is_ours(text: str) -> bool:
    return _OUR_MARK in text


def stamp_in(text: str) -> str:
    found = _STAMP.search(text)
    return found[1] if found else ""


def page_in(text: str) -> Page | None:
    with suppress(ValidationError):
        if found := _REGISTER.search(text):
            return Page(Register.model_validate_json(found[1]), stamp_in(text))
        if (link := _LINK.search(text)) and (heading := _heading(text)):
            units = _with_their_company(list(_units(text)))
            return Page(Register(link=link[1], links=(link[1],), heading=heading, units=units))
    return None


def _heading(text: str) -> Heading | None:
    top, bottom = _HEADING.search(text), _FOOTER.search(text)
    if not (top and bottom):
        return None
    name, about, total = map(html.unescape, top.groups())
    label, fingerprint, verdict = map(html.unescape, bottom.groups())
    # After the game's name come its faction and its player, and either may be missing.
    _, *rest = about.split(" · ")
    player = rest[-1] if rest else ""
    return Heading(
        name=name, player=player, label=label, total=total, verdict=verdict, fingerprint=fingerprint
    )


def _units(text: str) -> Iterator[Registered]:
    groups: dict[str, str] = {}
    for article in text.split("<article ")[1:]:
        if found := _UNIT.match(article):
            link, path, title, kind = map(html.unescape, found.groups(""))
            name = one_of(title)
            slots = {label: html.unescape(names) for label, names in _GEAR.findall(article)}
            keywords, _ = slots.pop("Keywords", ""), slots.pop("Profile", "")
            if slots.get("Models", "") in name:  # a lone model is no longer among its unit's gear
                slots.pop("Models", "")
            yield Registered(
                key=link,
                link=link,
                name=name,
                gist=shorten(", ".join(slots.values()), GIST_LENGTH),
                home=groups.get(path, ""),
                type=sign_of((kind or name, keywords)),
                kit=sign_of(slots.values()),
                copies=article.count('<div class="model"') or 1,
                codes=(link,),
            )
            groups[f"{path}{_PATH}{name}" if path else name] = link


def _with_their_company(units: list[Registered]) -> tuple[Registered, ...]:
    """Each with its members, and with those that its card may stand for."""
    members: dict[str, list[tuple[str, str]]] = defaultdict(list)
    alike: dict[Hashable, list[str]] = defaultdict(list)
    for unit in units:
        members[unit.home].append((unit.name, unit.kit))
        alike[unit.home, unit.name, unit.kit].append(unit.key)
    mates = {first: tuple(others) for first, *others in alike.values()}
    return tuple(
        unit.model_copy(
            update={"inside": inside_sign(members[unit.key]), "mates": mates.get(unit.key, ())}
        )
        for unit in units
    )
