"""A list's entries as plain data, for a program that makes them up."""

from typing import Any

EntryData = dict[str, Any]


def times(entry: EntryData, count: int) -> EntryData:
    first: EntryData = {key: entry[key] for key in ("name", "type") if key in entry}
    return {**first, "count": count, **entry} if count > 1 else entry
