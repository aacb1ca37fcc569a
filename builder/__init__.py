"""Muster: army lists, checked and printed.

The names here are the public interface, and keep working in every later release.
Everything else in the package is internal.
"""

from __future__ import annotations

from os import PathLike
from pathlib import Path
from typing import Any

from builder.model.findings import MusterError
from builder.model.release import VERSION

__version__ = VERSION
__all__ = ["MusterError", "build", "check"]


def check(
    path: str | PathLike[str], *, catalogs: str | PathLike[str] | None = None
) -> dict[str, Any]:
    """The report that `muster check --json` gives for one file, even an unreadable one."""
    from builder.app.checks import check_file
    from builder.app.opener import Opener

    return check_file(Path(path), Opener.with_catalogs(catalogs)).as_json()


def build(
    path: str | PathLike[str],
    output: str | PathLike[str] = "output",
    *,
    catalogs: str | PathLike[str] | None = None,
) -> list[Path]:
    """Writes a list's cards and sheet into a folder, and returns their paths.

    Raises MusterError if the list cannot be read or is not legal.
    """
    from builder.app.opener import Opener
    from builder.app.print_job import PrintJob
    from builder.desktop.host import DESKTOP

    job = PrintJob(Opener.with_catalogs(catalogs).open(Path(path)), DESKTOP)
    return job.build(Path(output))
