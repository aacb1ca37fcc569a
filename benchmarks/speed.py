"""Prints the table in docs/figures.md, or the parts of it that are named as arguments."""

import compileall
import contextlib
import os
import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks import peers
from benchmarks.app import the_app
from benchmarks.community import community_lists
from benchmarks.edits import editing, editing_community_lists
from benchmarks.hard_inputs import huge_photo, junk_pdf, long_notes, mistyped_types
from benchmarks.lists import company, irregulars
from benchmarks.night import club_night
from benchmarks.release import RELEASE, released
from benchmarks.timing import MUSTER, ROUNDS, row_of_speed, row_of_time, run, side_by_side
from tests.support import EXAMPLES, ROOT

BARE = "import click, ruamel.yaml, pydantic\nclass One(pydantic.BaseModel): x: int"
WEASYPRINT = "import weasyprint; weasyprint.HTML('sheet.html').write_pdf('alone.pdf')"
BASE_URL = "https://club.example/lists"
CLOSE_ROUNDS = 31  # for a ratio near its target, which a slow spell can move by a fifth in nine


def cards() -> None:
    for work, path in (("900", company(900)), ("900 with no two alike", irregulars(900))):
        commands = [*MUSTER, "cards", path], [*released(), "cards", path]
        ours, theirs = side_by_side(*commands, rounds=CLOSE_ROUNDS)
        row_of_speed(f"`cards`, {work}", ours, RELEASE, theirs)


def cards_by_other_means() -> None:
    for count, base_url in ((9, None), (900, None), (900, BASE_URL)):
        path, flags = company(count), ["--base-url", base_url] if base_url else []
        others = peers.commands(Path(path), base_url)
        ours, *theirs = side_by_side(
            [*MUSTER, "cards", path, *flags], *others.values(), rounds=ROUNDS if count < 99 else 3
        )
        work = f"`cards`, {count} with codes" if base_url else f"`cards`, {count}"
        for peer, cost in zip(others, theirs, strict=True):
            row_of_speed(work, ours, peer, cost)


def checking_and_building() -> None:
    path = company(30)
    for number in range(200):
        company(30, f"many/{number}.yaml", number)
    one, bare, many = side_by_side(
        [*MUSTER, "check", path], [sys.executable, "-c", BARE], [*MUSTER, "check", "many"]
    )
    row_of_time("`check`, 30 models", one, "bare imports", bare)
    row_of_time("`check`, 200 such lists", many, "one list", one)
    run([*MUSTER, "sheet", path, "-o", "sheet.html"])
    built, alone = side_by_side([*MUSTER, "build", path], [sys.executable, "-c", WEASYPRINT])
    row_of_time("`build`, 30 models", built, "WeasyPrint alone", alone)
    Path("empty.yaml").write_text("game: emberwild\nfaction: Thornkin\nlimit: 2000")
    (filled,) = side_by_side(
        [*MUSTER, "fill", "empty.yaml", "--catalogs", str(EXAMPLES / "catalogs")]
    )
    row_of_time("`fill`, 2,000 points", filled, "`check`", one)


def publishing() -> None:
    """One round, since release 1.0 takes minutes. It prints every list each time."""
    for number in range(200):
        company(12, f"league/{number}.yaml", number)
    ours = [*MUSTER, "publish", "league", "-o", "site", "--base-url", BASE_URL]
    first = run(ours)
    for number in range(5):
        company(13, f"league/{number}.yaml", number)
    again = run(ours)
    theirs = run([*released(), "publish", "league", "-o", "old-site", "--base-url", BASE_URL])
    row_of_speed("`publish`, 200 lists of which 5 have changed", again, RELEASE, theirs)
    row_of_speed("`publish`, 200 new lists", first, RELEASE, theirs)


def scaling() -> None:
    for command, small in (("check", 400), ("cards", 200), ("build", 60)):
        less, more = side_by_side(
            *([*MUSTER, command, company(n)] for n in (small, 10 * small)), rounds=3
        )
        row_of_time(f"`{command}`, {10 * small:,} entries", more, str(small), less)
    Path("toy.yaml").write_text("game: toy\nunits: [Unit 1]")
    for count in (300, 3000):
        types = "".join(
            f"  Unit {n}: {{cost: {n}, stats: {{a: {n}, b: = a + 1}}}}\n" for n in range(count)
        )
        Path(f"game-{count}.yaml").write_text(f"id: toy\nname: Toy\nstats: [a, b]\ntypes:\n{types}")
    less, more = side_by_side(
        *([*MUSTER, "check", "toy.yaml", "--catalogs", f"game-{n}.yaml"] for n in (300, 3000)),
        rounds=3,
    )
    row_of_time("`check`, a catalog of 3,000 types", more, "300", less)


PARTS = (
    editing,
    cards,
    cards_by_other_means,
    checking_and_building,
    publishing,
    club_night,
    scaling,
    community_lists,
    editing_community_lists,
    the_app,
    long_notes,
    mistyped_types,
    huge_photo,
    junk_pdf,
)

if __name__ == "__main__":
    if not shutil.which("chromium"):
        sys.exit("The benchmark compares with Chromium: apt install chromium")
    # An installed Muster has its bytecode, as the libraries that it is compared with do.
    compileall.compile_dir(ROOT / "builder", quiet=1)
    parts = {part.__name__: part for part in PARTS}
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        print(f"{os.cpu_count()} cores\n\n| Work | Muster | Beside | Ratio |\n|---|---|---|---|")
        for name in sys.argv[1:] or parts:
            parts[name]()
