"""`muster serve`."""

import sys
from pathlib import Path

import click

from builder.cli.options import Reading, layout_given, reads_lists
from builder.cli.terminal import say
from builder.model.words import series

DEFAULT_PORT = 8520


@click.command("serve", short_help="Build lists in your browser.")
@click.argument(
    "folder", type=click.Path(path_type=Path, file_okay=False), default=".", metavar="[DIR]"
)
@click.option(
    "--port", type=click.IntRange(0, 65535), help=f"{DEFAULT_PORT}, or a free one if that is taken."
)
@click.option("--lan", is_flag=True, help="Let phones on this network open the phone pages.")
@click.option("--address", metavar="IP", help="As --lan, giving phones this address of yours.")
@click.option("--app-url", metavar="URL", help="Where the app is hosted, for codes and Share.")
@click.option("--browser/--no-browser", default=None, help="Open the page. On a terminal, it does.")
@reads_lists
def serve_command(
    folder: Path,
    port: int | None,
    lan: bool,
    address: str | None,
    app_url: str | None,
    browser: bool | None,
    reading: Reading,
) -> None:
    """Open the list builder, over the lists in DIR (by default, this folder).

    \b
    Examples:
      muster serve
      muster serve lists/ --lan
      muster serve lists/ --address 192.168.1.20
    """
    import webbrowser

    from builder.desktop.addresses import addresses
    from builder.desktop.codes import qr
    from builder.desktop.server import Server

    reading.opener()  # a wrong option is better told now than on every page
    app_url = layout_given({"app_url": app_url}).app_url
    best, *others = addresses(address) if lan or address else [None]
    folder.mkdir(parents=True, exist_ok=True)
    server = Server(
        folder,
        reading.opener,
        DEFAULT_PORT if port is None else port,
        insist=port is not None,
        address=best.number if best else None,
        app_url=app_url,
    )
    say(f"Muster is at {server.url}", bold=True)
    say(f"Lists are saved in {folder.resolve()}. Ctrl-C stops.")
    if server.phone_url:
        say(f"Phones on this network can read them at {server.phone_url}")
        for line in qr(server.phone_url).blocks():
            say(line, fg="black", bg="bright_white")
    if server.phone_url and not app_url:
        say(
            "Codes printed now link there, and work only on this network while Muster runs.",
            fg="yellow",
        )
    if others:
        say(f"If phones cannot connect, try --address with {series(map(str, others), 'or')}.")
    sys.stdout.flush()
    if sys.stdout.isatty() if browser is None else browser:
        webbrowser.open(server.url)
    server.run()
