"""Gathers the files that Python has in the browser, compiled, and finds which a start needs."""

import json
import shutil
import subprocess
import tempfile
import zipfile
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple, get_args

from builder.render.fonts import Weight, font_file

HERE = Path(__file__).parent
PROJECT, NPM = HERE.parent, HERE / "node_modules"
WHEELS = PROJECT / "build" / "app-wheels"
STANDARD = "/lib/python3.14"
PACKAGES = f"{STANDARD}/site-packages"
_NO_USE = shutil.ignore_patterns(
    *("__pycache__", "*.pyi", "*.c", "*.pxd", "*.pyx", "py.typed", "*.dist-info", ".lock"),
    *("*.afm", "*.pfb", "*.ttf", "*.otf", "*.sfd", "*.rst", "*.md"),
)


class PythonFiles(NamedTuple):
    by_path: dict[str, bytes]
    imported: set[str]  # the modules of a start


def python_files() -> PythonFiles:
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        root = work / "root"
        _gather(root)
        subprocess.run(["node", HERE / "in_pyodide.mjs", HERE / "rehearsal.py", work], check=True)
        paths = sorted(path for path in root.rglob("*") if path.is_file())
        by_path = {f"/{path.relative_to(root).as_posix()}": path.read_bytes() for path in paths}
        return PythonFiles(by_path, set(json.loads((work / "imported.json").read_bytes())))


def _gather(root: Path) -> None:
    with zipfile.ZipFile(NPM / "pyodide" / "python_stdlib.zip") as library:
        library.extractall(root / STANDARD[1:])
    packages = root / PACKAGES[1:]
    shutil.copytree(WHEELS, packages, ignore=_NO_USE, dirs_exist_ok=True)
    for unused in ("bin", "share", "pypdfium2_cli"):
        shutil.rmtree(packages / unused, ignore_errors=True)
    for font in map(font_file, get_args(Weight)):
        shutil.copy(font, packages / "font_source_sans_pro" / "files")
    # MarkupSafe has no wheel for a browser, and works without its compiled part.
    markupsafe = find_spec("markupsafe")
    assert markupsafe and markupsafe.origin
    (packages / "markupsafe").mkdir()
    for source in Path(markupsafe.origin).parent.glob("*.py"):
        shutil.copy(source, packages / "markupsafe")
    # Nor has Pillow. reportlab and pypdf import it, and Muster gives them no call to use it.
    (packages / "PIL.py").write_text("Image = __version__ = None\n")
    other_hosts = shutil.ignore_patterns("__pycache__", "cli", "desktop", "__main__.py", "watch.py")
    shutil.copytree(PROJECT / "builder", packages / "builder", ignore=other_hosts)
    shutil.copytree(PROJECT / "catalogs", packages / "builder" / "catalogs", ignore=_NO_USE)
    not_for_python = shutil.ignore_patterns("__pycache__", "browser", "static")
    shutil.copytree(
        PROJECT / "templates", packages / "builder" / "templates", ignore=not_for_python
    )
