"""The list code: a whole list as text for one or more QR codes.

    MUSTER:1:2/3:9F86D081:ONSWG4TFOQ...:1C2B
           |  |     |          |         the part's own checksum
           |  |     |          its share of the list: zlib, then base32
           |  |     the CRC-32 of the whole, which also tells two lists' parts apart
           |  which part, of how many
           the version

Every character is in QR's compact alphabet, and none is a space, so a code survives a chat
program's line breaks.

A link to the app is its address, `#`, and a code or one part of one. A browser sends no server what
follows the `#`.
"""

import base64
import math
import re
import zlib
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from urllib.parse import unquote

from builder.exchange.parcel import LIST_NAME, STAMP_NAME, Parcel
from builder.model import input_bounds
from builder.model.findings import MusterError, unreadable
from builder.model.words import series

PREFIX = "MUSTER:"
VERSION = 1
_PART_LENGTH = 935  # with its frame, the most that a QR code of 97 modules holds
PART = re.compile(r"(MUSTER:1:(\d{1,2})/(\d{1,2}):([0-9A-F]{8}):([A-Z2-7]+)):([0-9A-F]{4})")
_CODE_OR_LINK = re.compile(r"\s*(?:<?https?://[^\s#]{1,2000}#)?MUSTER(?::|%3A)", re.IGNORECASE)
_START = re.compile(r"MUSTER:(\d{1,9}):(?:(\d{1,2})/(\d{1,2}))?")
_MARKED = re.compile(r"MUSTER:1:\d{1,2}/\d{1,2}:([0-9A-F]{8})")


class Unfinished(MusterError):
    """The parts that have come are sound, and others are still to come."""

    missing: list[str]
    count: int


def encode(parcel: Parcel, app_url: str = "") -> list[str]:
    """A text for each QR code: with `app_url`, a link. Empty for a list too big to print."""
    packed, start = _packed(parcel), app_url and f"{app_url}#"
    # A byte of the address takes 8 bits where a letter takes 5.5, and their mode 20 more.
    room = _PART_LENGTH - (math.ceil((8 * len(start.encode()) + 20) / 5.5) if start else 0)
    count = math.ceil(len(_letters(packed)) / room)
    if count > input_bounds.CODE_PARTS:
        return []
    return [start + part for part in _parts(packed, count)]


def link_to(parcel: Parcel, app_url: str) -> str:
    """The whole list in one link, however many QR codes it would take. Empty if it is too long."""
    (code,) = _parts(_packed(parcel), 1)
    return f"{app_url}#{code}" if len(code) <= input_bounds.LINK_LENGTH else ""


def mark_of(parcel: Parcel) -> str:
    """What every part of its code has in common."""
    return _mark(_packed(parcel))


def is_code(text: str) -> bool:
    """Or a link that holds one."""
    return bool(_CODE_OR_LINK.match(text))


def is_link(text: str) -> bool:
    """Whether or not it holds a list."""
    return text.lstrip().lower().startswith(("http://", "https://"))


def refuse_a_bare_link(text: str, file: str) -> None:
    if _is_one_link(text) and not has_code(text):
        message = "This link carries no list. A card's code only names a force and a unit."
        raise unreadable(file, message, "Use the code on the sheet, or the link from Share.")


def _is_one_link(text: str) -> bool:
    return is_link(text) and len(text.split()) == 1


def _packed(parcel: Parcel) -> bytes:
    files = parcel.attachments
    return zlib.compress(files[STAMP_NAME] + b"\n" + files[LIST_NAME], 9)


def _letters(packed: bytes) -> str:
    return base64.b32encode(packed).decode().rstrip("=")


def _mark(packed: bytes) -> str:
    return f"{zlib.crc32(packed):08X}"


def _parts(packed: bytes, count: int) -> list[str]:
    letters = _letters(packed)
    each = math.ceil(len(letters) / count)
    parts = (
        f"{PREFIX}{VERSION}:{i + 1}/{count}:{_mark(packed)}:{letters[i * each :][:each]}"
        for i in range(count)
    )
    return [f"{part}:{_checksum(part)}" for part in parts]


def has_code(text: str) -> bool:
    """Anywhere in it."""
    return is_code(text) or bool(_START.search(_squeezed([text])))


def is_or_has_code(text: str) -> bool:
    """Or is a link that ought to."""
    return has_code(text) or _is_one_link(text)


def lists_in(text: str) -> list[list[str]]:
    """The parts of each list, in a text that may hold many players' links."""
    typed = _squeezed([text])
    starts = [found.start() for found in _START.finditer(typed)]
    lists: dict[str, list[str]] = {}
    for start, end in pairwise([*starts, len(typed)]):
        marked = _MARKED.match(typed, start)
        lists.setdefault(marked[1] if marked else "", []).append(typed[start:end])
    return list(lists.values())


def decode(texts: Iterable[str], file: str) -> Parcel:
    """Parts may come in any order, more than once, and with other text around them."""
    typed = _squeezed(texts)
    parts: dict[int, str] = {}
    wholes: set[tuple[str, int]] = set()
    damaged: set[str] = set()
    for start in _START.finditer(typed):
        if int(start[1]) > VERSION:
            message = f"This list code is of version {start[1]}; this Muster reads {VERSION}."
            raise unreadable(file, message, "Upgrade Muster to open it.")
        part = PART.match(typed, start.start())
        if part and part[6] == _checksum(part[1]):
            parts[int(part[2])] = part[5]
            wholes.add((part[4], int(part[3])))
        else:
            damaged.add(f"{start[2]} of {start[3]}" if start[2] else "1")
    if len(wholes) > 1:
        raise unreadable(file, "These codes are from different lists.", "Import one at a time.")
    if not wholes and not damaged:
        hint = "Photograph the square labelled “List code”, flat and in good light, or use the PDF."
        hint += " A sheet that was printed from a roster has none."
        raise unreadable(file, "No list code was found here.", hint)
    checksum, count = next(iter(wholes), ("", 0))
    missing = [str(number) for number in range(1, count + 1) if number not in parts]
    if damaged and (missing or not wholes):
        raise _incomplete(file, f"Part {series(sorted(damaged))} of the list code is damaged.")
    if missing:
        which = (
            f"Parts {series(missing)} of {count} are"
            if missing[1:]
            else f"Part {missing[0]} of {count} is"
        )
        error = Unfinished(*_incomplete(file, f"{which} missing from the list code.").findings)
        error.missing, error.count = missing, count
        raise error
    return _unpack("".join(parts[number] for number in range(1, count + 1)), checksum, file)


def sorted_by_list(texts: Mapping[str, Sequence[str]]) -> list[tuple[list[str], list[str]]]:
    """From the texts found in each file: the files and the texts of each list among them."""
    lists: dict[str, tuple[dict[str, None], list[str]]] = {}
    for file, found in texts.items():
        for text in found or [""]:
            part = PART.search(_squeezed([text]))
            files, its_texts = lists.setdefault(part[4] if part else file, ({}, []))
            files[file] = None
            its_texts.append(text)
    return [(list(files), its_texts) for files, its_texts in lists.values()]


def _squeezed(texts: Iterable[str]) -> str:
    """A mail program may have escaped a link's colons."""
    return unquote("".join("".join(texts).split())).upper()


def _checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode()) & 0xFFFF:04X}"


def _incomplete(file: str, message: str) -> MusterError:
    hint = "Scan it again, and give all the parts together. A link may have been cut short."
    return unreadable(file, message, hint)


def _unpack(letters: str, checksum: str, file: str) -> Parcel:
    inflater = zlib.decompressobj()
    try:
        packed = base64.b32decode(letters + "=" * (-len(letters) % 8))
        data = inflater.decompress(packed, input_bounds.YAML_BYTES)
    except (ValueError, zlib.error):
        raise _incomplete(file, "The list code is damaged.") from None
    if inflater.unconsumed_tail:
        raise unreadable(file, "This code unpacks to over 1 MB.", "Ask for the list file.")
    if not inflater.eof or _mark(packed) != checksum:
        raise _incomplete(file, "The list code is damaged.")
    stamp, _, text = data.partition(b"\n")
    return Parcel.unpack(text, stamp, file)
