"""Sums up many checked files for an organiser."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from builder.app.checks import LEGAL, Checked
from builder.app.formats import list_stem
from builder.app.night.players import Players
from builder.documents.terms import Event
from builder.model.words import counted, fold

NOT_ENTERED = "not entered"


@dataclass(slots=True)
class Entrant:
    """One list, however many files it came in."""

    checked: Checked  # the worst of them
    player: str
    files: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    @property
    def names(self) -> list[str]:
        """Of its files."""
        return list(dict.fromkeys(Path(file).name for file in self.files))

    @property
    def is_legal(self) -> bool:
        return self.checked.status == LEGAL

    @property
    def fingerprint(self) -> str:
        return self.checked.force.fingerprint if self.checked.force else ""

    @property
    def errors(self) -> list[str]:
        """The first, and how many more there are."""
        errors = [finding.message for finding in self.checked.findings if finding.is_error]
        return errors[:1] + [f"And {counted(len(errors) - 1, 'more error')}." for _ in errors[1:2]]

    @property
    def changes(self) -> list[str]:
        """Since the last round. Empty only where there is none to compare it with."""
        since = self.checked.since
        return ([each.text for each in since.differences] or ["No change"]) if since else []


@dataclass(frozen=True, slots=True)
class Entrants:
    rows: list[Entrant]
    absent: list[str]  # the players who must enter, and have not
    files: int
    has_last_round: bool

    @classmethod
    def of(cls, results: Sequence[Checked], event: Event | None = None) -> "Entrants":
        players = event.players if event else ()
        rows = _gathered(results, Players(players))
        read = [row for row in rows if row.checked.force]
        listed, entered = set(map(fold, players)), Counter(fold(row.player) for row in read)
        for row in read:
            if row.player and (lists := entered[fold(row.player)]) > 1:
                row.remarks.insert(0, f"This player entered {counted(lists, 'different list')}.")
            if players and fold(row.player) not in listed:
                stranger = f"{row.player} is not among the event's players."
                row.remarks.insert(0, stranger if row.player else "It names no player.")
        heard_from = {fold(row.player) for row in rows}
        absent = [player for player in players if fold(player) not in heard_from]
        files = len({each.file for each in results})
        return cls(rows, absent, files, bool(event and event.previous))

    @property
    def summary(self) -> str:
        forces = [row.checked.force for row in self.rows if row.checked.force]
        passed = [force for force in forces if force.legal]
        legal = sum(force.checked == "all" for force in passed)
        others = {
            "with no error found but not checked in full": len(passed) - legal,
            "not legal": len(forces) - len(passed),
            "unreadable": len(self.rows) - len(forces),
        }
        said = f"{counted(len(self.rows), 'list')} in {counted(self.files, 'file')}: {legal} legal"
        said += "".join(f", {number} {what}" for what, number in others.items() if number)
        return said + (f". {len(self.absent):,} not entered" if self.absent else "")

    @property
    def labels(self) -> list[str]:
        """Of the catalogs and data that they were checked against."""
        games = (row.checked.force.game for row in self.rows if row.checked.force)
        # A roster that was worked out again has the same data as the lists.
        return sorted({(replace(g, origin="community") if g.data else g).label for g in games})

    def table(self) -> list[list[str]]:
        """With its header."""
        header = ["Player", "List", "Total", "Verdict", "Fingerprint", "Catalog", "Files"]
        rows = [[*header, "Remarks", "Changes"], *map(_cells, self.rows)]
        rows += ([player, "", "", NOT_ENTERED, *[""] * 5] for player in self.absent)
        return rows if self.has_last_round else [row[:-1] for row in rows]


def printouts_among(results: Sequence[Checked]) -> set[str]:
    """The files that a build wrote beside their lists, which may since have been edited. Another
    player's PDF may have such a name too."""
    lists: dict[Path, list[Checked]] = {}
    for each in results:
        lists.setdefault(Path(each.file).parent / Path(each.file).stem, []).append(each)
    found = set()
    for each, path in ((each, Path(each.file)) for each in results):
        beside = (
            lists.get(path.parent / list_stem(path), []) if list_stem(path) != path.stem else []
        )
        owners = {own.force and own.force.owner for own in beside}
        if owners and (each.force is None or each.force.owner in owners):
            found.add(each.file)
    return found


def _gathered(results: Sequence[Checked], players: Players) -> list[Entrant]:
    rows: dict[int, Entrant] = {}  # by the position of each file
    alike: dict[str, list[Entrant]] = {}
    for at, checked in sorted(enumerate(results), key=lambda each: _is_a_copy(each[1])):
        force = checked.force
        row = Entrant(checked, force.player if force else players.of_file(Path(checked.file)))
        if force:
            twins = alike.setdefault(force.fingerprint, [])
            if twin := next((t for t in twins if _is_the_same(checked, t.checked)), None):
                row = twin
            else:
                twins.append(row)
        row.checked = max(row.checked, checked, key=lambda each: each.status)
        rows[at] = row
    for at, checked in enumerate(results):
        row = rows[at]
        row.files.append(checked.file)
        row.remarks += (remark for remark in checked.remarks if remark not in row.remarks)
    return list({id(rows[at]): rows[at] for at in sorted(rows)}.values())


def _is_the_same(one: Checked, earlier: Checked) -> bool:
    """Of two with one fingerprint. With no player, they may be two players' copies of a starter."""
    if not (one.opened and earlier.opened):
        return False
    if player := one.opened.force.player:
        return fold(player) == fold(earlier.opened.force.player)
    stems = {list_stem(one.opened.path), "" if _is_a_copy(earlier) else one.opened.stem}
    return _is_a_copy(one) and list_stem(earlier.opened.path) in stems


def _is_a_copy(checked: Checked) -> bool:
    """As a printout or a link is."""
    return bool(checked.opened and not checked.opened.editable)


def _cells(row: Entrant) -> list[str]:
    force, files = row.checked.force, ", ".join(row.names)
    told = [" ".join([*row.errors, *row.remarks]), "; ".join(row.changes)]
    if force is None:
        return [row.player, files, "", "unreadable", "", "", files, *told]
    about = [force.player, force.name, force.total, force.verdict, force.fingerprint]
    return [*about, force.game.label, files, *told]
