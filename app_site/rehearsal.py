"""Runs inside Pyodide. It compiles every module, and notes which of them a player's start imports.

/staging/root holds the files as the browser will have them, and gets their compiled forms.
"""

import importlib
import json
import marshal
import pkgutil
import shutil
import sys
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from types import SimpleNamespace
from typing import Any

ROOT = Path("/staging/root")
# These import a library that most sittings never use.
LATER = (
    *("render.cards.pdf", "render.system_fonts", "browser.scans"),
    *("exchange.pdf_attachments", "exchange.pdf_pages"),
)


def rehearse() -> None:
    """As far as a list's page and its phone page, in every bundled game."""
    import builder
    from builder.app.library import Library
    from builder.browser.application import Application
    from builder.render.templates import environment

    for module in pkgutil.walk_packages(builder.__path__, "builder."):
        if module.name.removeprefix("builder.") not in LATER:
            importlib.import_module(module.name)
    no_bridge: Any = SimpleNamespace()
    app = Application(no_bridge, "", "")

    def asked(route: str, **form: str) -> dict[str, str]:
        status, given, body = app.answer("POST" if form else "GET", route, form.items())
        if b"".join(body) and status >= 400:
            sys.exit(f"{route} gave status {status}.")
        return dict(json.loads(given))

    for game in Library().games()[0]:
        page = asked("/new", game=game.id, start="starter")["Location"].removeprefix("#")
        asked(page)
        asked(asked(f"{page}/phone")["Location"].removeprefix("#"))
    asked("/")
    for template in environment().list_templates(["html", "css", "svg"]):
        if not template.startswith(("browser/", "web/static/")):
            environment().get_template(template)


def compile_all() -> None:
    """With no docstrings, which nothing reads here. The source is not sent."""
    for source in (ROOT / "lib").rglob("*.py"):
        code = compile(source.read_bytes(), f"/{source.relative_to(ROOT)}", "exec", optimize=2)
        source.with_suffix(".pyc").write_bytes(MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
        source.unlink()


sys.dont_write_bytecode = True
compile_all()
shutil.copytree(
    ROOT / "lib/python3.14/site-packages", "/lib/python3.14/site-packages", dirs_exist_ok=True
)
Path("/app/jinja").mkdir(parents=True)
importlib.invalidate_caches()
rehearse()
# The engine for community games has a pack of its own, though the start has all that it imports.
wanted = {name for name in sys.modules if not name.startswith("builder.rules.bsdata")}
wanted |= {f"builder.{name}" for name in LATER}
shutil.copytree("/app/jinja", ROOT / "app/jinja")
Path("/staging/imported.json").write_text(json.dumps(sorted(wanted)))
