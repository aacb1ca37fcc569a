"""The YAML parser's events as plain records, and its complaints in a player's words."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.reader import ReaderError
from ruamel.yaml.scanner import Scanner

from builder.model.findings import MusterError, Place, unreadable
from builder.model.words import shorten

Kind = Literal["scalar", "alias", "mapping", "sequence", "end"]
_KINDS: dict[type[events.Event], Kind] = {
    events.ScalarEvent: "scalar",
    events.AliasEvent: "alias",
    events.MappingStartEvent: "mapping",
    events.SequenceStartEvent: "sequence",
    events.MappingEndEvent: "end",
    events.SequenceEndEvent: "end",
}


class Event(NamedTuple):
    """Lines and columns count from 0."""

    kind: Kind
    start: int
    end: int
    line: int
    column: int
    anchor: str | None
    text: str
    style: str | None  # a scalar's quote or block sign, or "flow" for a collection in brackets


class _Scanner(Scanner):
    """The parser asks about each token several times, and ruamel looks ahead afresh for each."""

    _ready_at = -1  # how many tokens had been taken when the next was last found to be ready

    def need_more_tokens(self) -> bool:
        if self._ready_at != self.tokens_taken:
            if super().need_more_tokens():
                return True
            self._ready_at = self.tokens_taken
        return False


def events_of(text: str, file: str) -> Iterator[Event]:
    """One at a time, so that a reader can stop at its bounds before the rest is parsed."""
    yaml = YAML(typ="safe", pure=True)
    yaml.Scanner = _Scanner
    try:
        for event in yaml.parse(text):
            if kind := _KINDS.get(type(event)):
                at, anchor, value, style = event.start_mark, None, "", None
                if kind == "scalar":
                    anchor, value, style = event.anchor, event.value, event.style
                elif kind != "end":
                    anchor = event.anchor
                    style = "flow" if kind != "alias" and event.flow_style else None
                end = event.end_mark.index
                yield Event(kind, at.index, end, at.line, at.column, anchor, value, style)
    except MarkedYAMLError as error:
        raise _malformed(error, text, file) from None
    except ReaderError as error:
        raise unreadable(
            Place(file, text.count("\n", 0, error.position) + 1),
            "There is a control character here, so this is not a plain text file.",
            "Save it as plain text, or retype this line.",
        ) from None
    except (AssertionError, ValueError, OverflowError):
        # The parser lets these out for an unknown %YAML version and for an impossible \U escape.
        raise unreadable(
            file, "This is not valid YAML.", "Remove any %YAML line and any \\U escape."
        ) from None


def _malformed(error: MarkedYAMLError, text: str, file: str) -> MusterError:
    unclosed = error.context_mark and re.search("flow|quoted|simple key", error.context or "")
    where = error.context_mark if unclosed else error.problem_mark or error.context_mark
    line = [*text.split("\n"), ""][min(where.line, text.count("\n") + 1)]
    if "\t" in line:
        cause, hint = "it has a tab", "Replace each tab with spaces."
    elif no_break := re.search("^ *\u00a0|[:-]\u00a0", text, re.MULTILINE):
        place = Place(file, text.count("\n", 0, no_break.end()) + 1)
        return unreadable(
            place, "This line is not valid YAML: it has a no-break space.", "Retype its spaces."
        )
    elif line.startswith("```"):
        cause, hint = "it is a code fence, copied from a chat", "Delete the lines of backticks."
    elif re.search("[“”‘„]", line):
        cause, hint = "it has curly quotes", 'Retype them as straight quotes: "like this".'
    else:
        cause = shorten(error.problem or "it cannot be parsed", 100)
        hint = (
            "Line up the indentation, put a space after each colon, close every bracket, "
            'and quote any text that has a colon in it: name: "Ambush: part 2".'
        )
    place = Place(file, where.line + 1, where.column + 1)
    return unreadable(place, f"This line is not valid YAML: {cause}.", hint)
