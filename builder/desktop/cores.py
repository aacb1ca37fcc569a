"""Shares many jobs between this process and others."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager, suppress

from builder.app.host import Done, Job

CORES = min(os.cpu_count() or 1, 4)  # each takes over 100 MB
_JOBS_TO_A_CORE = 3  # with fewer, a process takes longer to start than it saves
_JOBS_IN_HAND = 2  # so that another process never waits for this one to finish its own


def on_every_core(work: Callable[[Job], Done], jobs: Sequence[Job]) -> Iterator[tuple[int, Done]]:
    """The jobs of a process that dies are done here."""
    others = min(CORES, len(jobs) // _JOBS_TO_A_CORE) - 1
    if others < 1:
        yield from enumerate(map(work, jobs))
        return
    # A fork would copy the locks that a server's other threads hold.
    pool = ProcessPoolExecutor(others, multiprocessing.get_context("spawn"), _follow_the_parent)
    left, sent = deque(range(len(jobs))), dict[Future[Done], int]()
    try:
        while left or sent:
            with suppress(BrokenExecutor), _deaf_to_ctrl_c():
                while left and len(sent) < _JOBS_IN_HAND * others:
                    future = pool.submit(work, jobs[left[0]])
                    sent[future] = left.popleft()
            if left:
                yield (at := left.popleft()), work(jobs[at])
            else:
                wait(sent, return_when=FIRST_COMPLETED)
            for future in [each for each in sent if each.done()]:
                at = sent.pop(future)
                yield at, work(jobs[at]) if future.exception() else future.result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A process that starts meanwhile stays so. This one hears it afterwards."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _follow_the_parent() -> None:
    """Ctrl-C is the parent's to answer, and no process outlives it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def end_with_it() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=end_with_it, daemon=True).start()
