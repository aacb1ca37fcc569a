"""Choices that are kept in a list's record: whom its odds are against, and how it prints."""

from collections.abc import Mapping
from contextlib import suppress

from builder.app.open_lists import OpenList, OpenLists
from builder.app.opened import Opened
from builder.app.papers import Record
from builder.app.store import NoSuchList
from builder.documents.print_options import worth_keeping
from builder.model.findings import MusterError


def with_print_option(current: OpenList, option: str, value: str) -> Record:
    kept = worth_keeping(option, value, current.opened.force.file)
    options = current.record.print_options | {option: kept}
    return current.record.but(print_options={key: each for key, each in options.items() if each})


def with_opponent(lists: OpenLists, current: OpenList, name: str) -> Record:
    theirs = lists.open(lists.follow(name)) if name else None
    return current.record.but(versus=name, versus_id=theirs.record.id if theirs else "")


def with_situation(current: OpenList, id_: str, applies: bool) -> Record:
    others = [each for each in situations(current) if each != id_]
    return current.record.but(situations=(*others, id_) if applies else tuple(others))


def print_options(current: OpenList) -> Mapping[str, str]:
    """A list that can be edited has its own in its file."""
    options = {} if current.opened.editable else current.record.print_options
    with suppress(LookupError, MusterError):  # a record can be edited by hand
        return {option: worth_keeping(option, value, "") for option, value in options.items()}
    return {}


def situations(current: OpenList) -> list[str]:
    """Those that its game still has."""
    attack = current.opened.force.game.attack
    known = attack.situations if attack else ()
    return [each.id for each in known if each.id in current.record.situations]


def opponent(lists: OpenLists, current: OpenList) -> tuple[str, Opened | None]:
    """With its name as it now is. One that has gone, or changed its game, is no opponent."""
    with suppress(NoSuchList, MusterError):
        if current.record.versus:
            name = lists.follow(current.record.versus, current.record.versus_id)
            theirs = current if name == current.name else lists.open(name)
            if theirs.opened.force.game.family == current.opened.force.game.family:
                return name, theirs.opened
    return "", None
