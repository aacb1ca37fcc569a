"""Sorts Python's files into packs: one for the start, and others for when they are first needed.

templates/browser/scripts/packs.js gives a pack's layout. A pack's name is shown while it loads.
"""

import gzip
import io
import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby
from pathlib import PurePosixPath

from fontTools.ttLib import TTFont

from app_site.python_files import NPM, PACKAGES, STANDARD, PythonFiles
from builder.browser.packs import FONT_RANGES, MODULES

START, REST = "start", "the rest"
# What a start does not import goes by the first of these that its name begins with.
_PARTS = {
    "cards": ("font_source_sans_pro",),
    "community games": ("builder.rules.bsdata",),
    "printing": (
        "reportlab",
        "pypdf.",
    ),
    "spreadsheets": ("openpyxl", "et_xmlfile", "charset_normalizer"),
    "fonts": ("fontTools",),
    "scans": ("pypdfium2",),
}
# A letter comes from the first that has it. Each font is cut into slices, and has some twice.
_FONTS = {
    "symbols": ("noto-sans-symbols-2", "*"),
    "emoji": ("noto-emoji", "[0-9]*"),
    "Chinese": ("noto-sans-sc", "[0-9]*"),
    "Japanese": ("noto-sans-jp", "[0-9]*"),
    "Korean": ("noto-sans-kr", "[0-9]*"),
}


def packs_of(python: PythonFiles, club: Mapping[str, bytes]) -> dict[str, bytes]:
    """By their names, in the order in which they are worth keeping for use with no signal."""
    packs: dict[str, dict[str, bytes]] = defaultdict(dict)
    modules, fonts = {}, {}
    for path, data in python.by_path.items():
        name, is_module = _name_of(path)
        part = next((part for part, its in _PARTS.items() if f"{name}.".startswith(its)), "")
        is_for_start = name in python.imported if is_module else not part
        pack = START if is_for_start else part or REST
        packs[pack][path] = data
        if is_module and pack != START:
            modules[name] = pack
    covered: set[int] = set()
    for pack, path, data in _font_files():
        if codes := set(TTFont(io.BytesIO(data)).getBestCmap()) - covered:
            covered |= codes
            packs[pack][path], fonts[path] = data, _as_ranges(codes)
    packs["fonts"][str(FONT_RANGES)] = json.dumps(fonts).encode()
    packs[START] |= {**club, str(MODULES): json.dumps(modules).encode()}
    return {name: _packed(packs[name]) for name in (START, *_PARTS, REST, *_FONTS)}


def _name_of(path: str) -> tuple[str, bool]:
    """With dots, as a module's is, and with whether it is one."""
    file = PurePosixPath(path.removeprefix(f"{PACKAGES}/").removeprefix(f"{STANDARD}/"))
    name = ".".join((*file.parts[:-1], file.name.partition(".")[0])).removesuffix(".__init__")
    return name, file.suffix == ".pyc" or ".cpython-" in file.name


def _font_files() -> Iterator[tuple[str, str, bytes]]:
    for pack, (family, slices) in _FONTS.items():
        folder = NPM / "@fontsource" / family / "files"
        for file in sorted(folder.glob(f"{family}-{slices}-400-normal.woff")):
            yield pack, f"/app/fonts/{pack}/{file.name}", file.read_bytes()


def _as_ranges(codes: set[int]) -> str:
    """As fontconfig writes them."""
    runs = (list(run) for _, run in groupby(enumerate(sorted(codes)), lambda e: e[1] - e[0]))
    return " ".join(f"{run[0][1]:x}-{run[-1][1]:x}" for run in runs)


def _packed(files: Mapping[str, bytes]) -> bytes:
    sizes = json.dumps({path: len(data) for path, data in files.items()}).encode()
    return gzip.compress(b"".join((sizes, b"\n", *files.values())), mtime=0)
