"""Lays the app's files out as a site, each under a digest of its contents."""

import base64
import gzip
import hashlib
import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, get_args

from app_site import icons
from app_site.packs import START
from app_site.python_files import NPM, WHEELS
from builder.app.pictures import PHOTO_PIXELS, SCALES
from builder.exchange import list_code
from builder.exchange.zips import zipped
from builder.model import input_bounds
from builder.model.links import LINK
from builder.model.words import slug
from builder.render.fonts import Weight, font_file
from builder.render.phone.pages import AGAINST
from builder.render.templates import TEMPLATES, environment
from builder.web.flask_app import TOO_BIG

FOLDER = "files/"
WORKER = "sw.js"
_OWN = TEMPLATES / "browser"
_ZXING = NPM / "zxing-wasm" / "dist"
_IN_WORKERS = (
    "python-worker.js",
    "scan-worker.js",
    "bridge.js",
    "disk.js",
    "downloads.js",
    "packs.js",
)
_TYPES = {".html": "text/html", ".webmanifest": "application/manifest+json"}


class _Files:
    def __init__(self) -> None:
        self.by_path: dict[str, bytes] = {}
        self.for_start: set[str] = set()

    def add(self, name: str, files: Mapping[str, bytes], for_start: bool = True) -> str:
        """Gives their folder."""
        folder = f"{FOLDER}{slug(name)}-{_digest(files)}/"
        self.by_path |= {folder + path: data for path, data in files.items()}
        self.for_start.update(folder + path for path in files if for_start)
        return folder

    def add_one(self, name: str, file: str, data: bytes, for_start: bool = True) -> str:
        return self.add(name, {file: data}, for_start) + file


def site_of(packs: Mapping[str, bytes]) -> dict[str, bytes]:
    """Every file, by its path."""
    files = _Files()
    scripts = files.add("scripts", _scripts())
    pictures = files.add("icons", {f"{side}.png": icons.icon(side) for side in icons.SIZES})
    places = {
        "pyodide": files.add("pyodide", _pyodide()),
        "static": files.add("pages", _pages()) + "static/",
        "writer": files.add_one(
            "qr", "writer.wasm", (_ZXING / "writer/zxing_writer.wasm").read_bytes()
        ),
        "reader": files.add_one(
            "qr", "reader.wasm", (_ZXING / "reader/zxing_reader.wasm").read_bytes(), False
        ),
    }
    # Not .gz, which some hosts would unpack on the way.
    pack_at = {
        n: files.add_one(n, f"{slug(n)}.pack", data, n == START) for n, data in packs.items()
    }
    awaited = (pack_at[START], f"{places['pyodide']}pyodide.asm.wasm")
    site = {
        "version": _digest(files.by_path | _read(_OWN, "*.*")),
        "places": places,
        "packs": pack_at,
        "startSizes": {path: len(files.by_path[path]) for path in awaited},
        "uploadBytes": input_bounds.UPLOAD_BYTES,
        "tooBig": TOO_BIG,
        "photoPixels": PHOTO_PIXELS,
        "scales": SCALES,
        "patterns": {"part": list_code.PART.pattern, "link": LINK, "against": AGAINST},
    }
    compressed = sum(len(gzip.compress(files.by_path[path], 6)) for path in files.for_start)
    index = (
        environment()
        .get_template("browser/index.html")
        .render(
            site=site,
            scripts=scripts,
            preloaded=[
                *(n for n in _read(_OWN / "scripts", "*.js") if n not in _IN_WORKERS),
                "libraries/idb.js",
            ],
            icons=pictures,
            colour=icons.NAVY,
            megabytes=round(compressed / 1e6),
        )
    )
    pages = {
        "index.html": index,
        "frame.html": (_OWN / "frame.html").read_text("utf-8"),
        "manifest.webmanifest": json.dumps(_manifest(pictures), indent=1),
    }
    texts = pages | {WORKER: _worker(site["version"], files, pages), "licences.txt": _licences()}
    return files.by_path | {path: text.encode() for path, text in texts.items()}


def _read(folder: Path, *patterns: str) -> dict[str, bytes]:
    paths = sorted(path for pattern in patterns for path in folder.glob(pattern))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _under(folder: str, files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {f"{folder}/{path}": data for path, data in files.items()}


def _scripts() -> dict[str, bytes]:
    zxing = _read(_ZXING / "es", "share.js", "reader/index.js", "writer/index.js")
    idb = {"idb.js": (NPM / "idb/build/index.js").read_bytes()}
    return _read(_OWN / "scripts", "*.js") | _under("libraries", _under("zxing", zxing) | idb)


def _pages() -> dict[str, bytes]:
    fonts = {f"fonts/{weight}.ttf": font_file(weight).read_bytes() for weight in get_args(Weight)}
    return _read(TEMPLATES / "web", "static/*") | fonts


def _pyodide() -> dict[str, bytes]:
    """Its lock names packages on another host, which this copy must never be able to ask for."""
    modules = _read(NPM / "pyodide", "pyodide.mjs", "pyodide.asm.mjs")
    # Not every host knows that .mjs is a script.
    files = {name.replace(".mjs", ".js"): data for name, data in modules.items()}
    files |= _read(NPM / "pyodide", "pyodide.asm.wasm")
    lock = json.loads((NPM / "pyodide/pyodide-lock.json").read_bytes()) | {"packages": {}}
    return files | {"pyodide-lock.json": json.dumps(lock).encode(), "python_stdlib.zip": zipped({})}


def _manifest(pictures: str) -> dict[str, Any]:
    return {
        "name": "Muster",
        "description": "Army lists, checked and printed",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": icons.NAVY,
        "theme_color": icons.NAVY,
        "icons": [
            {"src": f"{pictures}{side}.png", "sizes": f"{side}x{side}", "purpose": purpose}
            for side in (192, 512)
            for purpose in ("any", "maskable")
        ],
    }


def _worker(version: object, files: _Files, pages: Mapping[str, str]) -> str:
    app = {
        "version": version,
        "folder": FOLDER,
        "pages": {n: {"text": text, "type": _TYPES[Path(n).suffix]} for n, text in pages.items()},
        "files": {
            path: {"integrity": _integrity(data), "isForStart": path in files.for_start}
            for path, data in files.by_path.items()
        },
    }
    return f"const APP = {json.dumps(app)};\n{(_OWN / WORKER).read_text('utf-8')}"


def _licences() -> str:
    """The site hands out other people's work, whose licences ask to go with it."""
    own = (TEMPLATES.parent / "LICENSE").read_text("utf-8")
    found: Iterable[tuple[str, bytes]] = (
        *_read(
            WHEELS,
            "*.dist-info/**/LICEN[CS]E*.*",
            "*.dist-info/**/LICEN[CS]E",
            "*/files/LICENSE.txt",
        ).items(),
        *_read(NPM, "idb/LICENSE", "zxing-wasm/LICENSE", "@fontsource/*/LICENSE").items(),
    )
    others = (f"{name}\n\n{text.decode(errors='replace')}" for name, text in found)
    by_name = (
        "Pyodide is under the Mozilla Public License 2.0, with its source at "
        "https://github.com/pyodide/pyodide. It holds CPython, under the PSF License. "
        "MarkupSafe is under the same licence as Jinja. zxing-cpp is under the Apache License 2.0."
    )
    return f"\n\n{'=' * 80}\n\n".join((f"Muster\n\n{own}", by_name, *others))


def _digest(files: Mapping[str, bytes]) -> str:
    sums = {path: _integrity(data) for path, data in files.items()}
    return hashlib.sha256(json.dumps(sums, sort_keys=True).encode()).hexdigest()[:10]


def _integrity(data: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(data).digest()).decode()}"
