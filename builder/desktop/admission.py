"""Who may use the builder, when it is served on a network port."""

from urllib.parse import urlsplit

from flask import Flask, abort, request

_THIS_COMPUTER = ("127.0.0.1", "::1")


def guarded(app: Flask, phone_url: str | None) -> Flask:
    """With `phone_url`, other devices may read the phone pages under it."""
    hosts = {"localhost", *_THIS_COMPUTER, urlsplit(phone_url or "").hostname} - {None}

    @app.before_request
    def admit() -> None:
        # A page elsewhere can point its own name at this computer, but cannot hide that name.
        if urlsplit(f"//{request.host}").hostname not in hosts:
            abort(403, "Muster does not answer to that name. Use the address that it printed.")
        if request.remote_addr not in _THIS_COMPUTER and not (
            phone_url and request.blueprint == "phones"
        ):
            abort(
                403,
                "Only the computer that runs Muster can edit lists. Scan its code to read them.",
            )
        origin = request.headers.get("Origin", request.host_url)
        if request.method not in ("GET", "HEAD") and origin.rstrip("/") != request.host_url.rstrip(
            "/"
        ):
            abort(403, "That request came from another site.")

    return app
