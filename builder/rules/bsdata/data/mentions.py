"""Looks for a name in all of a game's files, which is far quicker than parsing them."""

import html
import json
import re
from weakref import WeakKeyDictionary

from builder.model.words import fold, ways_to_call
from builder.rules.bsdata.data.files import DataFile
from builder.rules.bsdata.data.systems import System

_NAME = re.compile(r'(?:name|value)"?\s?[=:]\s?"([^"]{1,200})"')
_JSON_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})")
_known: WeakKeyDictionary[DataFile, set[str]] = WeakKeyDictionary()


def mentions(system: System, words: str) -> bool:
    files = (system.file, *(catalogue.file for catalogue in system.catalogues))
    return any(fold(words) in _names_in(file) for file in files)


def _names_in(file: DataFile) -> set[str]:
    if file not in _known:
        data = file.read(None)
        names = set(_NAME.findall(data.decode(json.detect_encoding(data), "ignore")))
        plain = _JSON_ESCAPE.sub(lambda found: chr(int(found[1], 16)), "\n".join(names))
        _known[file] = set().union(*map(ways_to_call, html.unescape(plain).split("\n")))
    return _known[file]
