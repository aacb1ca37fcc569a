"""Tells from their indents which lines of a text are inside which."""

from typing import Generic, TypeVar

from builder.model import input_bounds
from builder.model.findings import Place, unreadable
from builder.model.pasted import Paragraph, Piece

Line = TypeVar("Line", Paragraph, Piece)


class Nesting(Generic[Line]):
    def __init__(self, file: str) -> None:
        self._file = file
        self._open: list[tuple[int, Line]] = []

    def holder_of(self, line: Line, indent: int) -> Line | None:
        """Each line is to be asked about once, in its turn."""
        while self._open and self._open[-1][0] >= indent:
            self._open.pop()
        if len(self._open) >= input_bounds.GROUP_DEPTH:
            message = f"Lines nest at most {input_bounds.GROUP_DEPTH} deep."
            raise unreadable(Place(self._file, line.line), message, "Check that it is a list.")
        self._open.append((indent, line))
        return self._open[-2][1] if self._open[1:] else None
