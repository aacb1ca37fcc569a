"""Reads values from a catalogue's elements, whatever their namespace."""

import math
from fractions import Fraction
from functools import lru_cache
from xml.etree.ElementTree import Element

from builder.model import input_bounds
from builder.model.values import Number, exact
from builder.model.words import one_line
from builder.selections.markup import plain_name


@lru_cache(maxsize=1024)
def local(tag: str) -> str:
    return tag.rpartition("}")[2]


def listed(element: Element, *containers: str) -> list[Element]:
    """What those containers hold, in the order in which they are named here."""
    if not len(element):
        return []
    held = {local(child.tag): child for child in element}
    return [item for name in containers if name in held for item in held[name]]


def flag(element: Element, key: str, default: bool = False) -> bool:
    value = element.get(key)
    return default if value is None else is_true(value)


def is_true(text: str) -> bool:
    return text.strip().lower() in ("true", "1")


def first(element: Element, *keys: str) -> str:
    """Names differ from version to version of the format."""
    return next(filter(None, map(element.get, keys)), "")


def prose(element: Element, key: str) -> str:
    """XML keeps long text in a child element, and JSON beside the other values."""
    children = (child.text or "" for child in element if local(child.tag) == key)
    return element.get(key) or next(children, "")


def own_text(element: Element) -> str:
    """Editors leave stray elements in the middle of it."""
    return (element.text or "") + "".join(child.tail or "" for child in element)


def name_of(element: Element) -> str:
    return plain(element.get("name", ""))


@lru_cache(maxsize=16384)
def plain(name: str) -> str:
    return one_line(plain_name(name[: input_bounds.NAME_LENGTH]))


@lru_cache(maxsize=4096)
def number_in(text: str) -> Number | None:
    """Editors write raw doubles, which are read as the shortest decimal that gives them."""
    try:
        number = float(text)
    except ValueError:
        return None
    return bounded(Fraction(f"{number:.15g}")) if math.isfinite(number) else None


def bounded(number: Number) -> Number:
    """Within the bound on numbers, and no finer than its inverse."""
    most = input_bounds.NUMBER
    number = max(-most, min(number, most))
    return exact(number if isinstance(number, int) else number.limit_denominator(most))
