"""Times whole processes side by side, and prints the table in docs/figures.md."""

import compileall
import contextlib
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.parse
import urllib.request
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks import peers
from tests.support import soldiers

ROUNDS = 9
MUSTER = [sys.executable, "-m", "builder"]
BARE = "import click, ruamel.yaml, pydantic\nclass One(pydantic.BaseModel): x: int"
WEASYPRINT = "import weasyprint; weasyprint.HTML('sheet.html').write_pdf('alone.pdf')"
BASE_URL = "https://club.example/lists"


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def run(command: list[str]) -> Cost:
    """Memory is the most that the process was seen to hold."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    peak = 0
    with contextlib.suppress(psutil.Error):
        watched = psutil.Process(process.pid)
        while watched.status() != psutil.STATUS_ZOMBIE:
            peak = max(peak, watched.memory_info().rss)
            time.sleep(0.005)
    if process.wait():
        sys.exit(f"This failed: {' '.join(command)}")
    return Cost(time.perf_counter() - start, peak / 2**20)


def side_by_side(*commands: list[str], rounds: int = ROUNDS) -> list[Cost]:
    """Medians over rounds taken in turn, so that a slow spell slows every command alike."""
    costs = zip(*([run(command) for command in commands] for _ in range(rounds)), strict=True)
    return [Cost(*map(statistics.median, zip(*each, strict=True))) for each in costs]


def row(work: str, ours: Cost, peer: str, theirs: Cost, faster: bool = False) -> None:
    ratio = (
        f"{theirs.seconds / ours.seconds:.2f}× as fast"
        if faster
        else f"{ours.seconds / theirs.seconds:.2f}× the time"
    )
    print(
        f"| {work} | {ours.seconds:.2f} s, {ours.megabytes:.0f} MB | {peer}: "
        f"{theirs.seconds:.2f} s | {ratio} |",
        flush=True,
    )


def a_list(count: int, name: str = "", seed: int = 1) -> str:
    path = Path(name or f"list-{count}.yaml")
    path.write_text(soldiers(count, seed))
    return str(path)


def cards() -> None:
    for count, base_url in ((9, None), (900, None), (900, BASE_URL)):
        path, flags = a_list(count), ["--base-url", base_url] if base_url else []
        others = peers.commands(Path(path), base_url)
        ours, *theirs = side_by_side(
            [*MUSTER, "cards", path, *flags], *others.values(), rounds=ROUNDS if count < 99 else 3
        )
        for peer, cost in zip(others, theirs, strict=True):
            row(f"`cards`, {count}{' with codes' * bool(base_url)}", ours, peer, cost, faster=True)


def checking_and_building() -> None:
    path = a_list(30)
    Path("many").mkdir()
    for number in range(200):
        a_list(30, f"many/{number}.yaml", number)
    one, bare, many = side_by_side(
        [*MUSTER, "check", path], [sys.executable, "-c", BARE], [*MUSTER, "check", "many"]
    )
    row("`check`, 30 models", one, "bare imports", bare)
    row("`check`, 200 such lists", many, "one list", one)
    run([*MUSTER, "sheet", path, "-o", "sheet.html"])
    built, alone = side_by_side([*MUSTER, "build", path], [sys.executable, "-c", WEASYPRINT])
    row("`build`, 30 models", built, "WeasyPrint alone", alone)
    catalogs = Path(__file__).parent.parent / "examples" / "catalogs"
    Path("empty.yaml").write_text("game: emberwild\nfaction: Thornkin\nlimit: 2000")
    (filled,) = side_by_side([*MUSTER, "fill", "empty.yaml", "--catalogs", str(catalogs)])
    row("`fill`, 2,000 points", filled, "`check`", one)


def scaling() -> None:
    for command, small in (("check", 400), ("cards", 200), ("build", 60)):
        less, more = side_by_side(
            *([*MUSTER, command, a_list(n)] for n in (small, 10 * small)), rounds=3
        )
        row(
            f"`{command}`, {10 * small:,} entries",
            more,
            f"{small}, in {less.megabytes:.0f} MB",
            less,
        )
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
    row("`check`, a catalog of 3,000 types", more, f"300, in {less.megabytes:.0f} MB", less)


def editing() -> None:
    """Against a real server on loopback, with the save and the whole page that comes back."""
    Path("served").mkdir()
    fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    with subprocess.Popen(
        [*MUSTER, "serve", "served", "--port", "0"], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            address = server.stdout.readline().split()[-1]
            for count in (30, 100):
                url = f"{address}lists/{Path(a_list(count, f'served/{count}.yaml')).name}"
                page, times = fetch(url).read().decode(), []
                for number in range(200):
                    change = {"edit": "toggle", "key": "attachments", "value": "foregrip"}
                    change |= {
                        "version": re.search(r'data-version="(\w+)"', page)[1],
                        "at": number % count,
                    }
                    start = time.perf_counter()
                    page = fetch(url, urllib.parse.urlencode(change).encode()).read().decode()
                    times.append(time.perf_counter() - start)
                slow = statistics.quantiles(times, n=20)[-1] * 1000
                print(f"| A browser edit, {count} entries | {slow:.0f} ms, 95th percentile | | |")
        finally:
            server.kill()


if __name__ == "__main__":
    if not shutil.which("chromium"):
        sys.exit("The benchmark compares with Chromium: apt install chromium")
    # An installed Muster has its bytecode, as the libraries that it is compared with do.
    compileall.compile_dir(Path(__file__).parent.parent / "builder", quiet=1)
    parts = {part.__name__: part for part in (cards, checking_and_building, scaling, editing)}
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        print(f"{os.cpu_count()} cores\n\n| Work | Muster | Beside | Ratio |\n|---|---|---|---|")
        for name in sys.argv[1:] or parts:
            parts[name]()
