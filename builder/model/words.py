"""Names as people type them, and putting words into sentences."""

import base64
import hashlib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
# Control codes, bidirectional overrides and lone surrogates: none is text that a player meant.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_TAG = re.compile(r"\[([^\[\]]*)\]")
_LINE_ENDS = re.compile("\r\n?|[\u2028\u2029]")


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """What is left of a name without case, spaces, punctuation or American spelling."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return _NOT_ALPHANUMERIC.sub("", plain).replace("armor", "armour") or plain.strip()


@lru_cache(maxsize=8192)
def slug(name: str) -> str:
    """`Heavy Rifle` as the id `heavy-rifle`."""
    return _NOT_ALPHANUMERIC.sub("-", unicodedata.normalize("NFKC", name).lower()).strip("-")


def file_stem(name: str) -> str:
    """A name that is safe for a file on any system."""
    stem = slug(name)[:60].strip("-") or "list"
    return f"{stem}-list" if is_a_device(stem) else stem


def is_a_device(stem: str) -> bool:
    """On Windows, whatever its suffix."""
    return bool(re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem, re.IGNORECASE))


def printable(text: str) -> str:
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub("", _LINE_ENDS.sub("\n", text)))


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def end_of(name: str) -> str:
    """A faction's name, less the alliances that come before it."""
    return name.rpartition(" - ")[2]


def ways_to_call(name: str) -> set[str]:
    """Folded. `Faction: Elves` answers to Elves, and `Orm, the Old [Retired]` to Orm or Retired."""
    bare = _TAG.sub("", name)
    names = (name, bare, bare.partition(",")[0], bare.rpartition(":")[2], *_TAG.findall(name))
    return set(map(fold, names))


def shorten(text: str, length: int = 60) -> str:
    text = one_line(text)
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def series(words: Iterable[str], joiner: str = "and", most: int = 12) -> str:
    """`a, b and c`."""
    items = list(words)
    if len(items) > most:
        items = [*items[:most], f"{len(items) - most} more"]
    return f" {joiner} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def listed(names: Sequence[str]) -> str:
    """Parted by commas, or by semicolons where a name has a comma of its own."""
    return ("; " if any("," in name for name in names) else ", ").join(names)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def times(count: int, name: str) -> str:
    return f"{count}× {name}" if count > 1 else name


def one_of(things: str) -> str:
    """`Rifle`, from `4× Rifle`."""
    return re.sub(r"^\d+× ", "", things)


def digest(*parts: str, length: int = 6) -> str:
    """A short, stable name for some text. Printed links and fingerprints depend on it."""
    hashed = hashlib.sha256("\0".join(parts).encode(errors="replace")).digest()
    return base64.b32encode(hashed).decode()[:length].lower()


def titled(name: str, custom_name: str) -> str:
    """A custom name is often only a tag, so the entry's own name stays beside it."""
    return f"{custom_name} ({name})" if custom_name and custom_name != name else name
