"""What Python asks of the page's worker, which its bridge.js supplies.

A browser does slow things only by promise, and Python cannot wait for one. So it gives the request
up with NotYet. The worker then waits, undoes any writing, and sends the request again.
"""

from collections.abc import Sequence
from typing import Any, Protocol


class NotYet(BaseException):
    """Not an Exception, which the code on its way out would take for a fault in a file."""


class Failed(Exception):
    """Its text is the browser's own reason."""


class Outcome(Protocol):
    state: str  # waiting, done or failed
    value: Any


class Download(Protocol):
    """It goes on while a streamed answer pauses between two lines."""

    state: str  # running, done, declined, silent or failed
    status: int
    headers: str  # as JSON

    def take(self) -> Any:
        """The bytes that have come since the last call."""

    def stop(self) -> None: ...


class Bridge(Protocol):
    def pack(self, name: str) -> Outcome: ...

    def qr(self, text: str) -> Outcome: ...

    def shrunk(self, key: str, data: bytes, side: int, most_pixels: int) -> Outcome: ...

    def codesInPhoto(self, key: str, data: bytes, most_pixels: int) -> Outcome: ...

    def codesInScan(self, key: str, data: bytes, seconds: int) -> Outcome: ...

    def download(self, url: str, headers: Sequence[tuple[str, str]], silence: int) -> Download: ...


def value_of(outcome: Outcome) -> Any:
    if outcome.state == "waiting":
        raise NotYet
    if outcome.state == "failed":
        raise Failed(outcome.value)
    return outcome.value
