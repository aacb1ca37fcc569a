"""Sums up many checked files for an organiser."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from builder.app.checks import Checked
from builder.model.words import counted, fold


@dataclass(slots=True)
class Entrant:
    """One row of the organiser's table."""

    checked: Checked
    files: list[str]
    remarks: list[str] = field(default_factory=list)


def entrants(results: Sequence[Checked]) -> list[Entrant]:
    """The same list in several files is one row, with the worst of their verdicts."""
    rows: dict[str, Entrant] = {}
    for checked in results:
        key = checked.force.fingerprint if checked.force else checked.file
        row = rows.setdefault(key, Entrant(checked, []))
        row.checked = max(row.checked, checked, key=lambda each: each.status)
        row.files.append(checked.file)
        row.remarks += (remark for remark in checked.remarks if remark not in row.remarks)
    players = [fold(row.checked.force.player) if row.checked.force else "" for row in rows.values()]
    entered = Counter(players)
    for row, player in zip(rows.values(), players, strict=True):
        if player and entered[player] > 1:
            row.remarks.insert(
                0, f"This player entered {counted(entered[player], 'different list')}."
            )
    return list(rows.values())


def entrant_rows(results: Sequence[Checked]) -> list[list[str]]:
    """The organiser's table, with its header."""
    rows = [["Player", "List", "Total", "Verdict", "Fingerprint", "Catalog", "Files", "Remarks"]]
    for row in entrants(results):
        force, files = row.checked.force, ", ".join(Path(file).name for file in row.files)
        errors = [finding.message for finding in row.checked.findings if finding.is_error]
        more = [f"And {counted(len(errors) - 1, 'more error')}."] if len(errors) > 1 else []
        remarks = " ".join([*errors[:1], *more, *row.remarks])
        if force is None:
            rows.append(["", files, "", "unreadable", "", "", files, remarks])
        else:
            about = [force.player, force.name, force.total, force.verdict, force.fingerprint]
            rows.append([*about, force.game.label, files, remarks])
    return rows
