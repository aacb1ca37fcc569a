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
_LIBRARIES = {
    "printing": ("reportlab", "pypdf"),
    "spreadsheets": ("openpyxl", "et_xmlfile", "charset_normalizer"),
    "fonts": ("fontTools",),
    "scans": ("pypdfium2", "pypdfium2_raw", "pypdfium2_cfg"),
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
    """By their names."""
    packs: dict[str, dict[str, bytes]] = defaultdict(dict)
    modules, fonts = {}, {}
    for path, data in python.by_path.items():
        module, library = _module_at(path)
        own = next((name for name, its in _LIBRARIES.items() if library in its), "")
        is_for_start = module in python.imported if module else not own
        pack = START if is_for_start or library == "builder" else own or REST
        packs[pack][path] = data
        if module and pack != START:
            modules[module] = pack
    covered: set[int] = set()
    for pack, path, data in _font_files():
        if codes := set(TTFont(io.BytesIO(data)).getBestCmap()) - covered:
            covered |= codes
            packs[pack][path], fonts[path] = data, _as_ranges(codes)
    packs["fonts"][str(FONT_RANGES)] = json.dumps(fonts).encode()
    packs[START] |= {**club, str(MODULES): json.dumps(modules).encode()}
    return {name: _packed(files) for name, files in packs.items()}


def _module_at(path: str) -> tuple[str, str]:
    """Empty for a file that is no module. With the library that it belongs to."""
    file = PurePosixPath(path.removeprefix(f"{PACKAGES}/").removeprefix(f"{STANDARD}/"))
    parts = [*file.parts[:-1], file.name.partition(".")[0]]
    is_module = file.suffix == ".pyc" or ".cpython-" in file.name
    return ".".join(parts).removesuffix(".__init__") if is_module else "", parts[0]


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
