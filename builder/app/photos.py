"""The photos that a list names for its cards. The names are a stranger's text."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Protocol

from builder.app.files import read_bytes, within
from builder.model import input_bounds
from builder.model.findings import Finding, Hint
from builder.model.force import Force
from builder.model.words import shorten

Presence = Literal["here", "missing", "outside"]
_CHANGE_IT = "Change the unit's photo, or remove it."


class Photos(Protocol):
    def presence(self, name: str) -> Presence: ...

    def read(self, name: str) -> tuple[bytes, str]:
        """Of one that is here: its bytes, and what a finding should call its file."""


@dataclass(frozen=True, slots=True)
class FolderPhotos:
    folder: Path

    def presence(self, name: str) -> Presence:
        path = within(self.folder, name)
        if path is None:
            return "outside"
        return "here" if os.path.isfile(path) else "missing"  # noqa: PTH113 - no error if too long

    def read(self, name: str) -> tuple[bytes, str]:
        path = within(self.folder, name)
        if path is None:
            raise LookupError(name)
        return read_bytes(path, input_bounds.IMAGE_BYTES), str(path)


def photo_findings(force: Force, photos: Photos) -> Iterator[Finding]:
    for unit in (unit for unit in force.walk() if unit.image):
        match photos.presence(unit.image):
            case "outside":
                message = f"The photo “{shorten(unit.image)}” is outside the list's folder."
                hint = Hint("Move it beside the list, and give just its name.", _CHANGE_IT)
                yield Finding("image-outside", unit.place, message, hint, address=unit.address)
            case "missing":
                message = f"The photo “{shorten(unit.image)}” is missing, so the card has none."
                hint = Hint("Put it in the list's folder, or remove `image`.", _CHANGE_IT)
                yield Finding("image-missing", unit.place, message, hint, "warning", unit.address)
