"""Shares many jobs between this process and others."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, ProcessPoolExecutor, wait

from builder.app.host import Done, Job

CORES = min(os.cpu_count() or 1, 4)  # each takes over 100 MB
_JOBS_TO_A_CORE = 3  # with fewer, a process takes longer to start than it saves


def on_every_core(work: Callable[[Job], Done], jobs: Sequence[Job]) -> Iterator[tuple[int, Done]]:
    """The others work from the first job on, and this one from the last."""
    others = min(CORES, len(jobs) // _JOBS_TO_A_CORE) - 1
    if others < 1:
        yield from enumerate(map(work, jobs))
        return
    # A fork would copy the locks that a server's other threads hold.
    pool = ProcessPoolExecutor(others, multiprocessing.get_context("spawn"), _follow_the_parent)
    try:
        waiting = {pool.submit(work, job): at for at, job in enumerate(jobs)}
        while waiting:
            last = next(reversed(waiting))
            if last.cancel():
                yield (at := waiting.pop(last)), work(jobs[at])
            else:
                wait(waiting, return_when=FIRST_COMPLETED)
            for future in [each for each in waiting if each.done()]:
                at = waiting.pop(future)
                # The job of a process that has died is done here.
                yield at, work(jobs[at]) if future.exception() else future.result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _follow_the_parent() -> None:
    """Ctrl-C is the parent's to answer, and no process outlives it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def end_with_it() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=end_with_it, daemon=True).start()
