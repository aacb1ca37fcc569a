"""The list code: a whole list as text for one or more QR codes.

    MUSTER:1:2/3:9F86D081:ONSWG4TFOQ...:1C2B
           |  |     |          |         the part's own checksum
           |  |     |          its share of the list: zlib, then base32
           |  |     the CRC-32 of the whole, which also tells two lists' parts apart
           |  which part, of how many
           the version

Every character is in QR's compact alphabet, and none is a space, so a code survives a chat
program's line breaks.
"""

import base64
import math
import re
import zlib
from collections.abc import Iterable, Mapping, Sequence

from builder.exchange.parcel import LIST_NAME, STAMP_NAME, Parcel
from builder.model import input_bounds
from builder.model.findings import MusterError, unreadable
from builder.model.words import series

PREFIX = "MUSTER:"
VERSION = 1
_PART_LENGTH = 935  # with its frame, the most that a QR code of 97 modules holds
_PART = re.compile(r"(MUSTER:1:(\d{1,2})/(\d{1,2}):([0-9A-F]{8}):([A-Z2-7]+)):([0-9A-F]{4})")
_START = re.compile(r"MUSTER:(\d{1,9}):(?:(\d{1,2})/(\d{1,2}))?")


def encode(parcel: Parcel) -> list[str]:
    """Empty for a list too big to print."""
    files = parcel.attachments
    packed = zlib.compress(files[STAMP_NAME] + b"\n" + files[LIST_NAME], 9)
    letters = base64.b32encode(packed).decode().rstrip("=")
    count = math.ceil(len(letters) / _PART_LENGTH)
    if count > input_bounds.CODE_PARTS:
        return []
    each = math.ceil(len(letters) / count)
    parts = (
        f"{PREFIX}{VERSION}:{i + 1}/{count}:{zlib.crc32(packed):08X}:{letters[i * each :][:each]}"
        for i in range(count)
    )
    return [f"{part}:{_checksum(part)}" for part in parts]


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
        part = _PART.match(typed, start.start())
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
        raise _incomplete(file, f"{which} missing from the list code.")
    return _unpack("".join(parts[number] for number in range(1, count + 1)), checksum, file)


def sorted_by_list(texts: Mapping[str, Sequence[str]]) -> list[tuple[list[str], list[str]]]:
    """From the texts found in each file: the files and the texts of each list among them."""
    lists: dict[str, tuple[dict[str, None], list[str]]] = {}
    for file, found in texts.items():
        for text in found or [""]:
            part = _PART.search(_squeezed([text]))
            files, its_texts = lists.setdefault(part[4] if part else file, ({}, []))
            files[file] = None
            its_texts.append(text)
    return [(list(files), its_texts) for files, its_texts in lists.values()]


def _squeezed(texts: Iterable[str]) -> str:
    return "".join("".join(texts).upper().split())


def _checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode()) & 0xFFFF:04X}"


def _incomplete(file: str, message: str) -> MusterError:
    return unreadable(file, message, "Scan it again, and give all the parts together.")


def _unpack(letters: str, checksum: str, file: str) -> Parcel:
    inflater = zlib.decompressobj()
    try:
        packed = base64.b32decode(letters + "=" * (-len(letters) % 8))
        data = inflater.decompress(packed, input_bounds.YAML_BYTES)
    except (ValueError, zlib.error):
        raise _incomplete(file, "The list code is damaged.") from None
    if inflater.unconsumed_tail:
        raise unreadable(file, "This code unpacks to over 1 MB.", "Ask for the list file.")
    if not inflater.eof or f"{zlib.crc32(packed):08X}" != checksum:
        raise _incomplete(file, "The list code is damaged.")
    stamp, _, text = data.partition(b"\n")
    return Parcel.unpack(text, stamp, file)
