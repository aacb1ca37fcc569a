"""Sorts a folder's files into entries and the rest, and checks the entries."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from builder.app.checks import Checked, check_file, checked
from builder.app.files import YAML_BYTES_ON_DISK, read_bytes
from builder.app.formats import LIST_SUFFIXES, TEXT_SUFFIXES
from builder.app.opener import Opener, names_a_game
from builder.documents.army_list import is_catalog, is_guide
from builder.documents.terms import is_event, refuse_an_event
from builder.documents.yaml_tree import YAML_SUFFIXES, decode, read_document
from builder.exchange import list_code
from builder.model import input_bounds
from builder.model.findings import MusterError, unreadable

_UNITS = re.compile(
    r"^units\s*:", re.MULTILINE | re.IGNORECASE
)  # which spares parsing a list twice


class Sorted(NamedTuple):
    entries: list[Path]
    others: list[Path]  # to be named, in case an entry came in a form that is not read


def sorted_out(paths: Iterable[Path], opener: Opener) -> Sorted:
    """A folder stands for the entries in it. One with none stands for itself, to be told so."""
    found, event = Sorted([], []), opener.terms.event
    for path in paths:
        if not path.is_dir():
            found.entries.append(path)
            continue
        in_use = set(map(str, opener.library.catalog_paths()))
        in_use |= {os.path.realpath(event.game.place.file)} if event else set()
        before = len(found.entries)
        for each in sorted(path.iterdir()):
            if each.name[0] != "." and os.path.realpath(each) not in in_use:
                (found.entries if is_an_entry(each) else found.others).append(each)
        found.entries.extend([path] if len(found.entries) == before else ())
    return found


def is_an_entry(path: Path) -> bool:
    """A file that is meant as one and cannot be read is one, so that it is reported."""
    suffix = path.suffix.lower()
    if os.path.isdir(path):  # noqa: PTH112 - it never raises
        return False
    with suppress(MusterError):
        if suffix in YAML_SUFFIXES and not _UNITS.search(text := _text_of(path)):
            document = read_document(text, str(path))
            return not (is_event(document) or is_catalog(document) or is_guide(document))
        if suffix in TEXT_SUFFIXES:
            return _holds_a_list(_text_of(path), str(path))
    return suffix in LIST_SUFFIXES or not os.path.exists(path)  # noqa: PTH110


def refuse_another_event(file: str, data: bytes) -> None:
    if file.lower().endswith(YAML_SUFFIXES) and len(data) <= YAML_BYTES_ON_DISK:
        try:
            document = read_document(decode(data, file), file)
        except MusterError:
            return  # it is an entry, and the table will say what is wrong with it
        refuse_an_event(document)


def check_entry(path: Path, opener: Opener, collection: Path | None = None) -> Iterator[Checked]:
    """One file can hold many players' links."""
    file, lists = str(path), []
    with suppress(MusterError):
        lists = list_code.lists_in(_text_of(path)) if path.suffix.lower() in TEXT_SUFFIXES else []
    if not lists[1:]:
        yield check_file(path, opener, collection)
    elif len(lists) > input_bounds.LINKS_IN_A_FILE or _is_too_much(lists, file):
        message = (
            f"One file has at most {input_bounds.LINKS_IN_A_FILE} links, which unpack to "
            f"{input_bounds.YAML_BYTES // input_bounds.MB} MB in all."
        )
        yield Checked(file, None, unreadable(file, message, "Split it.").findings)
    else:
        for parts in lists:
            yield checked(file, partial(opener.open_code, parts, file), collection)


def _is_too_much(lists: Iterable[list[str]], file: str) -> bool:
    room = input_bounds.YAML_BYTES
    for parts in lists:
        with suppress(MusterError):
            room -= len(list_code.decode(parts, file).text)
        if room < 0:
            return True
    return False


def _holds_a_list(text: str, file: str) -> bool:
    from builder.exchange.text_lists import pasted_list

    is_a_list_file = names_a_game(text) and bool(_UNITS.search(text))
    return is_a_list_file or list_code.is_or_has_code(text) or bool(pasted_list(text, file))


def _text_of(path: Path) -> str:
    return decode(read_bytes(path, YAML_BYTES_ON_DISK), str(path))
