"""A file that has been read as a force, with whatever else can be done with it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import TYPE_CHECKING

from builder.app.photos import Photos
from builder.model.edits import Identity
from builder.model.findings import Finding, Hint, in_order, unreadable
from builder.model.force import Force
from builder.model.form import Form, Picker, Preview
from builder.model.layout_options import Layout
from builder.rules.protocol import Workbook

if TYPE_CHECKING:
    from builder.analysis.differences import Comparison


@dataclass(frozen=True, slots=True)
class Opened:
    force: Force  # the workbook's, with any findings that no engine could have made
    workbook: Workbook | None = None  # None for a roster
    photos: Photos | None = None
    is_reworkable: bool = False  # for a roster whose every choice is in its game's data
    can_be_a_list: bool = False  # for a roster whose game is at hand
    editable: bool = False  # whether the workbook's text can be saved in place of the file
    goes_by_its_file: bool = False  # whether its file's name stands for a player that it lacks
    since: "Comparison | None" = None  # with its player's list of the last round
    # The workbook's, so that it can be printed without that.
    layout: Layout | None = None
    stem: str = ""

    @property
    def path(self) -> PurePath:
        return PurePath(self.force.file)

    def closed(self) -> "Opened":
        """Light enough to keep by the hundred, and to hand to another process."""
        return replace(self, workbook=None)

    def form(self, unit: Identity) -> Form | None:
        return self.workbook.form(unit) if self.workbook and self.editable else None

    def previews(self, unit: Identity) -> Mapping[str, Preview]:
        return self.workbook.previews(unit) if self.workbook and self.editable else {}

    def picker(self, near: Identity) -> Picker:
        return self.workbook_to("add to it").picker(near)

    def with_findings(self, *findings: Finding) -> "Opened":
        everything = in_order([*self.force.findings, *findings])
        return replace(self, force=replace(self.force, findings=everything))

    def workbook_to(self, purpose: str) -> Workbook:
        if self.workbook is None:
            message = f"This is a roster from another program, so Muster cannot {purpose}."
            hint = Hint("Use a list. `muster import` makes one from a roster.")
            raise unreadable(self.force.file, message, hint)
        return self.workbook
