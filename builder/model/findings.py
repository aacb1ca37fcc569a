"""What Muster has to say about a file, and where in the file it applies."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

from builder.model.edits import Fix
from builder.model.words import one_line

Severity = Literal["error", "warning"]
Address = tuple[int, ...]
"""An entry's position in its list: its index at each level of nesting. Any edit may move it."""
# The codes of findings where a word was not understood, as against a rule being broken.
MISTYPED = ("unknown-choice", "ambiguous-choice", "unknown-key", "bad-value", "missing-type")
UNFETCHED = "unfetched-faction"


class Place(NamedTuple):
    file: str
    line: int = 1
    column: int = 1


class Hint(str):
    """A hint that speaks of YAML or of a command, with what to say where a player has neither."""

    on_screen: str

    def __new__(cls, in_a_terminal: str, on_screen: str = "") -> Self:
        hint = super().__new__(cls, in_a_terminal)
        hint.on_screen = on_screen
        return hint


def on_screen(hint: str) -> str:
    return hint.on_screen if isinstance(hint, Hint) else hint


@dataclass(frozen=True, slots=True)
class Finding:
    code: str
    place: Place
    message: str
    hint: str
    severity: Severity = "error"
    address: Address | None = None
    fix: Fix | None = None
    question: str = ""  # what a host that can offer choices asks, in place of calling it an error

    @property
    def is_error(self) -> bool:
        return self.severity == "error"

    def __str__(self) -> str:
        file, line, column = self.place
        headline = one_line(f"{file}:{line}:{column}: {self.severity}: {self.message}")
        return f"{headline}\n  hint: {one_line(self.hint)}" if self.hint else headline


class MusterError(Exception):
    """Work that cannot go on. Its findings say why, and how to put it right."""

    status = 2  # what the command line exits with

    def __init__(self, *findings: Finding) -> None:
        super().__init__(*findings)
        self.findings = findings

    @property
    def is_unreadable(self) -> bool:
        return any(finding.code == "unreadable" for finding in self.findings)

    def __str__(self) -> str:
        return "\n".join(map(str, self.findings))


def unreadable(place: Place | str, message: str, hint: str) -> MusterError:
    return refusal("unreadable", place, message, hint)


def refusal(code: str, place: Place | str, message: str, hint: str) -> MusterError:
    where = Place(place) if isinstance(place, str) else place
    return MusterError(Finding(code, where, message, hint))


def cause_of(error: OSError) -> str:
    return (error.strerror or str(error) or type(error).__name__).rstrip(".")


def in_order(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """By position, and once each: a shared default or a YAML alias is met many times."""
    unique: dict[tuple[Place, str], Finding] = {}
    for finding in findings:
        unique.setdefault((finding.place, finding.message), finding)
    return tuple(sorted(unique.values(), key=lambda finding: finding.place))
