"""Times 2,000-point lists for community games, whose data MUSTER_BSDATA leads to."""

import os
import shutil
import sys
from pathlib import Path

from benchmarks.timing import MUSTER, row_of_time, side_by_side
from builder.app.library import Library
from tests.proof.big_lists import LISTS

DATA = Path(os.environ.get("MUSTER_BSDATA", "")).resolve() / "now"
PARSE = """
import gc, sys
gc.set_threshold(200_000, 20, 100)
import builder.cli.check_commands, builder.rules.bsdata.rules
from xml.etree.ElementTree import parse
trees = [parse(path) for path in sys.argv[1:]]
gc.freeze()
"""


def community_lists() -> None:
    if not DATA.is_dir():
        print("Set MUSTER_BSDATA to time community games.", file=sys.stderr)
        return
    for number, ((game, faction), units) in enumerate(LISTS.items()):
        if not Path(game).exists():
            shutil.unpack_archive(DATA / f"{game}.zip", game)
        folder = Path(f"community-{number}")
        folder.mkdir()
        for copy in range(100):
            heading = f"name: List {copy}\ngame: {game}\nfaction: {faction}\nlimit: 2000\n"
            (folder / f"{copy}.yaml").write_text(f"{heading}units:\n{units}")
        check = [*MUSTER, "check", "--catalogs", game]
        one, parsed = side_by_side(
            [*check, str(folder / "0.yaml")], [sys.executable, "-c", PARSE, *_files(game, faction)]
        )
        name = faction.rpartition(" - ")[2]
        row_of_time(f"`check`, 2,000 points of {name}", one, "xml.etree and imports", parsed)
        one, many = side_by_side([*check, str(folder / "0.yaml")], [*check, str(folder)], rounds=3)
        row_of_time("`check`, 100 such lists", many, "one list", one)


def _files(game: str, faction: str) -> list[str]:
    (system,) = Library([Path(game)]).community.systems
    book = system.book(next(each for each in system.factions if each.name == faction))
    return [source.file.name for source in book.sources]
