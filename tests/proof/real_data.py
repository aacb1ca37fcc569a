"""Where the community's data is, if it is on this machine."""

import csv
import os
import zipfile
from functools import lru_cache
from pathlib import Path, PurePosixPath

import pytest

from builder.app.library import Library
from tests.proof.big_lists import LISTS
from tests.support import save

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


def files_in(name):
    archive = zipfile.ZipFile(DATA / "now" / f"{name}.zip")
    return {PurePosixPath(n).name: archive.read(n) for n in archive.namelist() if n[-1] != "/"}


def two_thousand_points(name, faction):
    (game,) = Library([DATA / "now" / f"{name}.zip"]).community.games()[0]
    heading = f"name: Grand Host\ngame: {game.name}\nfaction: {faction}\nlimit: 2000\nunits:\n"
    return save(heading + LISTS[name, faction])
