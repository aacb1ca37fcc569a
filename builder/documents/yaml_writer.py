"""Writes plain data as the YAML that a player would type. Every scalar is text."""

import json
import re
from collections.abc import Mapping
from typing import Any

# ruamel's emitter would quote every number that we hold as text, so scalars are spelled here:
# bare when that is certainly safe, and otherwise as JSON, which is also YAML.
_BARE = re.compile(r"(?:[+-]?\w)(?:[\w ./()+'’?!&-]*[\w.)+'’?!])?")
_NOT_IN_YAML = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_LONGEST_INLINE = 80


def inline(value: Any) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{inline(k)}: {inline(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(inline, value)) + "]"
    text = "" if value is None else str(value)
    if _BARE.fullmatch(text):
        return text
    quoted = json.dumps(text, ensure_ascii=False)
    return _NOT_IN_YAML.sub(lambda found: f"\\u{ord(found[0]):04x}", quoted)


def pair_lines(key: str, value: Any) -> list[str]:
    is_long = key == "with" and len(inline(value)) > _LONGEST_INLINE
    if (key.lower() == "units" or is_long) and isinstance(value, list) and value:
        return [f"{key}:", *(f"  {line}" for entry in value for line in entry_lines(entry))]
    return [f"{inline(key)}: {inline(value)}"]


def entry_lines(entry: Any) -> list[str]:
    if not isinstance(entry, Mapping) or not entry:
        return [f"- {inline(entry)}"]
    first, *rest = (line for key, value in entry.items() for line in pair_lines(key, value))
    return [f"- {first}", *(f"  {line}" for line in rest)]


def list_text(data: Mapping[str, Any]) -> str:
    return "".join(f"{line}\n" for key, value in data.items() for line in pair_lines(key, value))
