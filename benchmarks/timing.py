"""Times whole processes side by side."""

import contextlib
import itertools
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from typing import NamedTuple

import psutil

ROUNDS = 9
MUSTER = [sys.executable, "-m", "builder"]


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def run(command: list[str], status: int = 0) -> Cost:
    """Memory is the most that the process and its children were seen to hold together."""
    start = time.perf_counter()
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    peak = max((megabytes for _, megabytes in _looks_at(process, 100)), default=0)
    if process.returncode != status:
        sys.exit(f"This ended with status {process.returncode}: {' '.join(command)}")
    return Cost(time.perf_counter() - start, peak)


def _looks_at(process: psutil.Popen, apart: int) -> Iterator[tuple[list[psutil.Process], float]]:
    """Until it ends: it and any processes that it started, with the megabytes that they hold.

    Those are sought so many looks `apart`, since that reads every process and slows a timed run.
    """
    family: list[psutil.Process] = [process]
    for look in itertools.count(1):
        if process.poll() is not None:
            return
        if look % apart == 0:
            with contextlib.suppress(psutil.Error):
                family = [*process.children(recursive=True), process]
        yield family, sum(map(_held_by, family)) / 2**20
        time.sleep(0.005)


def _held_by(process: psutil.Process) -> int:
    with contextlib.suppress(psutil.Error):
        return process.memory_info().rss
    return 0


class Attempt(NamedTuple):
    status: int
    output: str
    cost: Cost


def attempt(command: list[str], patience: Cost) -> Attempt:
    """In processor time, which a busy machine hardly moves, and with any process that it starts.

    It is killed once it passes `patience`.
    """
    before, start, peak = os.times(), time.perf_counter(), 0.0
    with tempfile.TemporaryFile() as output:
        process = psutil.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
        for family, megabytes in _looks_at(process, 20):
            peak = max(peak, megabytes)
            if time.perf_counter() - start > patience.seconds or peak > patience.megabytes:
                with contextlib.suppress(psutil.Error):
                    for each in family:
                        each.kill()
        output.seek(0)
        said = output.read().decode(errors="replace")
    now = os.times()
    spent = now.children_user + now.children_system - before.children_user - before.children_system
    return Attempt(process.returncode, said, Cost(spent, peak))


def side_by_side(*commands: list[str], rounds: int = ROUNDS, status: int = 0) -> list[Cost]:
    """Medians over rounds taken in turn, so that a slow spell slows every command alike."""
    taken = [[run(command, status) for command in commands] for _ in range(rounds)]
    return [
        Cost(*map(statistics.median, zip(*costs, strict=True)))
        for costs in zip(*taken, strict=True)
    ]


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def row_of_speed(work: str, ours: Cost, peer: str, theirs: Cost) -> None:
    row(work, ours, f"{peer}: {theirs}", f"{theirs.seconds / ours.seconds:.2f}× as fast")


def row_of_time(work: str, ours: Cost, peer: str, theirs: Cost) -> None:
    row(work, ours, f"{peer}: {theirs}", f"{ours.seconds / theirs.seconds:.2f}× the time")
