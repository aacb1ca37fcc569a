"""Where the community's data is, if it is on this machine."""

import csv
import os
from functools import lru_cache
from pathlib import Path

import pytest

from builder.app.library import Library

DATA = Path(os.environ.get("MUSTER_BSDATA", "no such folder")).resolve()
ROSTERS = Path(os.environ.get("MUSTER_ROSTERS", "no such folder")).resolve()
TEXT_LISTS = Path(os.environ.get("MUSTER_TEXT_LISTS", "no such folder")).resolve()
MARKS = [
    pytest.mark.proof,
    pytest.mark.skipif(not DATA.is_dir(), reason="MUSTER_BSDATA names no folder of real data"),
]


def rows_of(name):
    lines = (DATA / name).read_text("utf-8").splitlines() if DATA.is_dir() else []
    return list(csv.DictReader(lines, delimiter="\t"))


@lru_cache(maxsize=1)
def library_of(zip_name):
    return Library([DATA / zip_name])
