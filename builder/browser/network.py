"""Downloads by the browser's own fetch."""

import json
from collections.abc import Mapping

from builder.app.downloads import Declined, Network, Pieces
from builder.browser.bridge import Bridge
from builder.model import input_bounds


def network_of(bridge: Bridge) -> Network:
    def pieces(url: str, headers: Mapping[str, str], what: str) -> Pieces:
        download = bridge.download(url, list(headers.items()), input_bounds.SILENT_SECONDS)
        try:
            # A browser does not say how large a compressed answer will be.
            while download.state == "running":
                yield download.take().to_bytes(), 0
            if download.state == "declined":
                raise Declined(download.status, json.loads(download.headers))
            if download.state == "silent":
                raise TimeoutError
            if download.state == "failed":
                raise OSError("there is no signal, or it does not let web pages download from it")
            yield download.take().to_bytes(), 0
        finally:
            download.stop()

    return Network(pieces, is_a_web_page=True)
