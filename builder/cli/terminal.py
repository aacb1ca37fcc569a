"""Output for people: rich on a terminal, and plain when piped."""

import json
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import click

from builder.model.findings import Finding
from builder.model.force import Force
from builder.model.table import Table
from builder.model.words import counted, one_line, printable, series

_PATIENCE = 0.7  # seconds before a spinner shows
_WIDEST_PLAIN = 60


def say(text: str = "", *, err: bool = False, **style: Any) -> None:
    """Whatever came from a file is shown as text, never as an escape sequence."""
    click.secho(printable(text), err=err, **style)


def say_json(data: object) -> None:
    click.echo(json.dumps(data, indent=2))


def say_findings(findings: Iterable[Finding], *, err: bool = False) -> None:
    for finding in findings:
        headline, _, hint = str(finding).partition("\n")
        say(headline, err=err, fg="red" if finding.is_error else "yellow")
        if hint:
            say(hint, err=err)


def say_verdict(force: Force) -> None:
    errors = sum(finding.is_error for finding in force.findings)
    tally = ((errors, "error"), (len(force.findings) - errors, "warning"))
    found = ", ".join(counted(number, noun) for number, noun in tally if number)
    verdict = force.verdict + (f" ({found})" if found else "")
    say(
        f"{force.name}: {verdict}. {force.total}".strip(),
        fg="green" if force.legal else "red",
        bold=True,
    )
    say(f"{force.game.label} · list {force.fingerprint}", dim=True)


def say_unfielded(force: Force, *, err: bool = False) -> None:
    if unfielded := force.unfielded:
        say(f"Not fielded: {series((unit.title for unit in unfielded), most=100)}.", err=err)


def say_table(table: Table) -> None:
    if not table.rows:
        return
    if table.title:
        say(table.title, bold=True)
    (_rich if sys.stdout.isatty() else _plain)(table)
    say()


def _plain(table: Table) -> None:
    from rich.cells import cell_len

    rows = [
        [one_line(cell) if "\n" in cell else printable(cell) for cell in row]
        for row in (table.headers, *table.rows)
    ]
    widths = [min(max(map(cell_len, column)), _WIDEST_PLAIN) for column in zip(*rows, strict=True)]
    for row in rows:
        gaps = (" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        cells = enumerate(zip(row, gaps, strict=True))
        click.echo(
            "  ".join(gap + c if i in table.numeric else c + gap for i, (c, gap) in cells).rstrip()
        )


def _rich(table: Table) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table as RichTable
    from rich.text import Text

    shown = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for index, header in enumerate(table.headers):
        shown.add_column(
            Text(printable(header)),
            justify="right" if index in table.numeric else "left",
            overflow="fold",
        )
    for number, row in enumerate(table.rows):
        shades = (table.shades.get((number, index)) for index in range(len(row)))
        shown.add_row(
            *(Text(printable(c), style=_shaded(s)) for c, s in zip(row, shades, strict=True))
        )
    Console(highlight=False).print(shown)


def _shaded(share: float | None) -> str:
    if share is None:
        return ""
    return f"black on rgb(255,{round(250 - 130 * share)},{round(235 - 175 * share)})"


@contextmanager
def progress(first: str, also_when_piped: bool = False) -> Iterator[Callable[[str], None]]:
    """Work that drags on shows what it is doing: on a terminal in place, or else line by line."""
    if also_when_piped and not sys.stderr.isatty():
        yield lambda text: say(text, err=True)
        return
    doing, done = [first], threading.Event()

    def spin() -> None:
        if done.wait(_PATIENCE):
            return
        while not done.wait(0.1):
            wheel = "|/-\\"[int(time.monotonic() * 8) % 4]
            click.echo(f"\r{wheel} {printable(doing[0])[:70]:<70}", err=True, nl=False)
        click.echo(f"\r{'':<72}\r", err=True, nl=False)

    spinner = threading.Thread(target=spin if sys.stderr.isatty() else None, daemon=True)
    spinner.start()
    try:
        yield lambda text: doing.__setitem__(0, text)
    finally:
        done.set()
        spinner.join()
