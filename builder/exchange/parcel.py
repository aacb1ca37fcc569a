"""A list as it travels with its printouts, in a PDF's attachments or in a list code."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, FiniteFloat, ValidationError

from builder.model.findings import unreadable
from builder.model.links import PageLink

LIST_NAME, STAMP_NAME = "list.yaml", "muster.json"
_Short = Annotated[str, Field(max_length=255)]


class Stamp(BaseModel):
    """What the list was printed with. It is only ever quoted back, never trusted."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    catalog: _Short = ""
    version: _Short = ""
    costs: Annotated[dict[_Short, FiniteFloat], Field(max_length=100)] = {}
    stem: _Short = ""  # the list's file name, on which its link depends
    link: PageLink | None = None  # by which its cards name it to the app


class Parcel:
    def __init__(self, text: str, stamp: Stamp) -> None:
        self.text, self.stamp = text, stamp

    @classmethod
    def unpack(cls, list_bytes: bytes, stamp_bytes: bytes, file: str) -> "Parcel":
        try:
            return cls(list_bytes.decode(), Stamp.model_validate_json(stamp_bytes))
        except (UnicodeDecodeError, ValidationError):
            hint = "Ask the player for the list file."
            raise unreadable(file, "The list that this carries is damaged.", hint) from None

    @property
    def attachments(self) -> dict[str, bytes]:
        stamp = self.stamp.model_dump_json(exclude_none=True)
        return {LIST_NAME: self.text.encode(), STAMP_NAME: stamp.encode()}
