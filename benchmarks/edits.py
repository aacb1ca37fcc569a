"""Times the browser builder's edits against real servers on loopback, today's and release 1.0."""

import re
import statistics
import subprocess
import sys
import time
import urllib.parse
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path

from benchmarks.community import DATA
from benchmarks.lists import company, warhost
from benchmarks.release import RELEASE, released
from benchmarks.timing import MUSTER, row
from tests.proof.big_lists import LISTS
from tests.support import EXAMPLES
from tests.web.window import Page

EDITS = 200
_fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open


def _change_of_soldier(at: int) -> dict[str, str]:
    return {"key": "attachments", "value": "foregrip"}


def _change_of_regiment(at: int) -> dict[str, str]:
    is_hero = at % 6 == 0
    return (
        {"key": "relic", "value": "ember-crown"}
        if is_hero
        else {"key": "upgrades", "value": "banner"}
    )


GAMES = {
    "Modern Miniature Combat": (company, _change_of_soldier),
    "Emberwild": (warhost, _change_of_regiment),
}


class Window:
    """One list, open in one server."""

    def __init__(self, url: str) -> None:
        self.url, self.page = url, _fetch(url).read().decode()
        self.answered: list[float] = []
        self.previewed: list[float] = []

    def toggle(self, at: int, change: dict[str, str]) -> None:
        self.send(at, {"edit": "toggle", **change})

    def changes_at(self, at: str) -> list[dict[str, str]]:
        """One change to that unit, as its page would send it, and the change back."""
        self.page = _fetch(f"{self.url}?at={at}&part=1").read().decode()
        for each in Page(self.page).elements:
            about = {key: each.get(f"data-{key}", "") for key in ("edit", "key", "unit")}
            if each.get("role") == "checkbox":
                return [about | {"value": each["value"]}] * 2
            if about["edit"] == "count":
                return [about | {"value": str(int(each["value"]) + more)} for more in (1, 0)]
        return []

    def send(self, at: int | str, change: dict[str, str]) -> None:
        fields = {"at": at, "version": self.version, **change}
        start = time.perf_counter()
        self.page = _fetch(self.url, urllib.parse.urlencode(fields).encode()).read().decode()
        self.answered.append(time.perf_counter() - start)
        if self.version == fields["version"]:
            raise RuntimeError(f"This changed nothing: {fields}")

    def preview(self, at: int | str, *also: str) -> None:
        start = time.perf_counter()
        for part in (*also, "previews"):
            _fetch(f"{self.url}/{part}?at={at}").read()
        self.previewed.append(self.answered[-1] + time.perf_counter() - start)

    @property
    def version(self) -> str:
        return re.search(r'data-version="(\w+)"', self.page)[1]


def editing() -> None:
    with serving(MUSTER, "today") as today, serving(released(), "then") as then:
        for game, (write, change) in GAMES.items():
            for count in (30, 100):
                name = f"{write.__name__}-{count}.yaml"
                write(count, f"today/{name}")
                write(count, f"then/{name}")
                ours, theirs = Window(f"{today}lists/{name}"), Window(f"{then}lists/{name}")
                for at in (number % count for number in range(EDITS)):
                    ours.toggle(at, change(at))
                    ours.preview(at)
                    theirs.toggle(at, change(at))
                _report(f"An edit, {game}, {count} entries", ours.answered, theirs.answered)
                _report("… until its previews have come too", ours.previewed, theirs.answered)


def editing_community_lists() -> None:
    """Each edit ticks or steps an option of the next unit, and a later one puts it back."""
    if not DATA.is_dir():
        print("Set MUSTER_BSDATA to time community games.", file=sys.stderr)
        return
    timed = {key: units for key, units in LISTS.items() if "Necrons" not in key[1]}
    flags = [f"--catalogs={DATA / game}.zip" for game, _ in timed]
    with serving(MUSTER, "ours", *flags) as today, serving(released(), "theirs") as then:
        company(30, "theirs/company.yaml")
        for (game, faction), units in timed.items():
            heading = f"game: {game}\nfaction: {faction}\nlimit: 2000\nunits:\n"
            Path(f"ours/{game}.yaml").write_text(heading + units)
            ours, theirs = Window(f"{today}lists/{game}.yaml"), Window(f"{then}lists/company.yaml")
            positions = re.findall(r'id="unit-([\d.]+)"', ours.page)
            for at in cycle(positions):
                if len(ours.answered) >= EDITS:
                    break
                for change in ours.changes_at(at):
                    ours.send(at, change)
                    ours.preview(at, "card")
                    theirs.toggle(len(theirs.answered) % 30, _change_of_soldier(0))
            name = faction.rpartition(" - ")[2]
            _report(f"An edit, 2,000 points of {name}", ours.answered, theirs.answered)
            _report("… until its card and previews have come", ours.previewed, theirs.answered)


def _report(work: str, ours: list[float], theirs: list[float]) -> None:
    today, then = (statistics.quantiles(times, n=20)[-1] * 1000 for times in (ours, theirs))
    row(work, f"{today:.0f} ms", f"{RELEASE}: {then:.0f} ms", f"{then / today:.2f}× as fast")


@contextmanager
def serving(command: list[str], folder: str, *more: str) -> Iterator[str]:
    Path(folder).mkdir(exist_ok=True)
    flags = ["--port", "0", "--catalogs", str(EXAMPLES / "catalogs"), *more]
    with subprocess.Popen([*command, "serve", folder, *flags], stdout=subprocess.PIPE) as server:
        try:
            yield server.stdout.readline().decode().split()[-1]
        finally:
            server.kill()
