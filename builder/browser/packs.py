"""The parts of Python and of the fonts that are fetched only when they are first needed."""

import importlib
import json
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from builder.browser.bridge import Bridge, Failed, value_of
from builder.model.findings import refusal

if TYPE_CHECKING:
    from builder.render.system_fonts import SystemFont

MODULES = Path("/app/modules.json")  # the pack of each that the start does not bring
FONT_RANGES = Path("/app/fonts.json")  # the code points of each file. Its folder names its pack


class Packs:
    """First among Python's finders, it has a module's pack unpacked, for the others to find it."""

    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge
        self._modules = json.loads(MODULES.read_bytes()) if MODULES.exists() else {}
        self._unpacked: set[str] = set()

    def find_spec(self, name: str, *_: object) -> None:
        if (pack := self._modules.get(name)) and pack not in self._unpacked:
            try:
                value_of(self._bridge.pack(pack))
            except Failed:
                message = f"This needs Muster's part for {pack}, which could not be fetched."
                hint = "Try again with a signal, or reload. After that it works without one."
                raise refusal("download", "muster", message, hint) from None
            self._unpacked.add(pack)
            importlib.invalidate_caches()

    def fonts_with(self, code: int) -> Iterator["SystemFont"]:
        """With no signal there may be none, and printing then warns of the letter."""
        for font in _fonts():
            if font.lists(code):
                with suppress(Failed):
                    value_of(self._bridge.pack(font.path.parent.name))
                    yield font


@cache
def _fonts() -> list["SystemFont"]:
    from builder.render.system_fonts import SystemFont

    listed = json.loads(FONT_RANGES.read_bytes())
    return [SystemFont(Path(file), ranges=ranges) for file, ranges in listed.items()]
