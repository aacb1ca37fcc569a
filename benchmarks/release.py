"""Release 1.0, taken from this repository's history, to be timed beside today's code."""

import io
import subprocess
import sys
import zipfile
from functools import cache
from pathlib import Path

from benchmarks.timing import MUSTER
from tests.support import ROOT

COMMIT = "cec35d6"
RELEASE = "release 1.0"
_NO_LONGER_USED = ["boltons"]


@cache
def released() -> list[str]:
    """Its command. It shares today's Python and libraries, so that only Muster's code differs."""
    source, installed = Path("release-source"), Path("release").resolve()
    archive = subprocess.check_output(["git", "archive", "--format=zip", COMMIT], cwd=ROOT)
    zipfile.ZipFile(io.BytesIO(archive)).extractall(source)
    install = [sys.executable, "-m", "uv", "pip", "install", "-q", "--compile-bytecode"]
    subprocess.check_call(
        [*install, "--no-deps", "--target", installed, source.resolve(), *_NO_LONGER_USED]
    )
    return ["env", f"PYTHONPATH={installed}", *MUSTER]
