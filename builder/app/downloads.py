"""Downloads, within bounds on size and time. Only a player's own request ever leads here."""

import time
import urllib.request
from collections.abc import Callable, Generator, Mapping
from contextlib import closing
from http.client import HTTPException, HTTPMessage
from typing import IO, NamedTuple
from urllib.error import HTTPError
from urllib.parse import urlsplit

from builder.model import input_bounds
from builder.model.findings import MusterError, cause_of, refusal
from builder.model.words import shorten

_CHUNK = 64 * input_bounds.KB
_THIS_COMPUTER = ("127.0.0.1", "::1", "localhost")
_LATER = "Nothing was changed. Try again later."


class Progress(NamedTuple):
    doing: str
    share: float | None = None  # that is done, where the whole is known


class Declined(Exception):
    """The host answered, and not with what was asked for."""

    def __init__(self, status: int, headers: Mapping[str, str]) -> None:
        super().__init__(status)
        self.status, self.headers = status, headers


Pieces = Generator[tuple[bytes, int], None, None]
"""Bytes as they come, or none if none have. Each is with the size of the whole, or else 0."""


class Network(NamedTuple):
    pieces: Callable[[str, Mapping[str, str], str], Pieces]  # by address, headers, and what it is
    is_a_web_page: bool = False  # which has no folders, and to which GitHub gives no zip


def is_allowed(url: str) -> bool:
    """Plain http could be tampered with on its way, unless it never leaves this computer."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    return parts.scheme == "https" or (parts.scheme == "http" and parts.hostname in _THIS_COMPUTER)


def download(
    url: str, what: str, most: int, network: Network, span: range | None = None
) -> Generator[Progress, None, bytes]:
    """Raises Declined for an HTTP error, and MusterError for any other failure. With `span`, only
    those bytes are asked for, though a host may send them all."""
    host, deadline = urlsplit(url).hostname, time.monotonic() + input_bounds.DOWNLOAD_SECONDS
    headers = {"Range": f"bytes={span[0]}-{span[-1]}"} if span else {}
    data, whole = bytearray(), 0
    try:
        with closing(network.pieces(url, headers, what)) as pieces:
            for piece, whole in pieces:
                data += piece
                if max(whole, len(data)) > most:
                    raise too_big(what, most)
                if time.monotonic() > deadline:
                    raise _failed(what, f"This took over {input_bounds.DOWNLOAD_SECONDS} seconds.")
                size = f"{len(data) / input_bounds.MB:.1f} MB"
                yield Progress(f"Downloading {what}: {size}", len(data) / whole if whole else None)
    except (OSError, HTTPException, ValueError) as error:
        raise _broken(what, host, getattr(error, "reason", error), len(data)) from None
    if len(data) < whole:
        raise _broken(what, host, None, len(data))
    return bytes(data)


def too_big(what: str, most: int) -> MusterError:
    message = f"This is over Muster's limit of {most // input_bounds.MB} MB for a download."
    return refusal("download", what, message, "Check that it is the game's data.")


def _over_a_socket(url: str, headers: Mapping[str, str], what: str) -> Pieces:
    request = urllib.request.Request(url, headers={"User-Agent": "Muster", **headers})
    opener = urllib.request.build_opener(_Redirects(what))
    try:
        with opener.open(request, timeout=input_bounds.SILENT_SECONDS) as answer:
            whole = answer.length or 0
            yield b"", whole
            while piece := answer.read1(_CHUNK):
                yield piece, whole
    except HTTPError as error:
        error.close()
        raise Declined(error.code, {k.lower(): v for k, v in error.headers.items()}) from None


DIRECT = Network(_over_a_socket)


def declined(error: Declined, what: str, url: str) -> MusterError:
    """In words for any host."""
    host = urlsplit(url).hostname
    if error.status in (404, 410):
        return refusal("download", what, f"{host} has nothing at that address.", "Check it.")
    if error.status == 429:
        return _failed(what, f"{host} has had too many requests from this network.")
    return _failed(what, f"{host} refused, with HTTP status {error.status}.")


def _broken(what: str, host: str | None, cause: object, received: int) -> MusterError:
    if isinstance(cause, TimeoutError):
        return _failed(what, f"{host} sent nothing for {input_bounds.SILENT_SECONDS} seconds.")
    if received or isinstance(cause, HTTPException):
        return _failed(what, f"The connection to {host} broke before the download was whole.")
    why = cause_of(cause) if isinstance(cause, OSError) else shorten(str(cause or "no answer"))
    hint = "Check your connection, and any address that you gave. Or add the game's zip."
    return refusal("download", what, f"Muster could not reach {host}: {why}.", hint)


def _failed(what: str, message: str) -> MusterError:
    return refusal("download", what, message, _LATER)


class _Redirects(urllib.request.HTTPRedirectHandler):
    def __init__(self, what: str) -> None:
        self._what, self._followed = what, 0

    def redirect_request(
        self,
        req: urllib.request.Request,
        fp: IO[bytes],
        code: int,
        msg: str,
        headers: HTTPMessage,
        newurl: str,
    ) -> urllib.request.Request | None:
        fp.close()  # or its body would be read to the end, however long
        self._followed += 1
        old, new = urlsplit(req.full_url), urlsplit(newurl)
        if self._followed > input_bounds.REDIRECTS:
            raise _failed(
                self._what, f"That address redirects over {input_bounds.REDIRECTS} times."
            )
        if new.scheme != "https" and new[:2] != old[:2]:
            message = f"That address redirects to {shorten(newurl, 100)}, which is not https."
            raise refusal("download", self._what, message, "Muster does not follow it there.")
        return super().redirect_request(req, fp, code, msg, headers, newurl)
