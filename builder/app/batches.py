"""Prints many lists, on all the cores that the host has. One that fails stops no other."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from builder.app.host import Done
from builder.app.print_job import PrintJob
from builder.model.findings import Finding, MusterError


@dataclass(slots=True)
class Batch:
    """What has come of one run."""

    progress: Callable[[str], None] = lambda _: None
    warnings: list[Finding] = field(default_factory=list)
    failed: list[tuple[str, MusterError]] = field(default_factory=list)  # with each one's file

    def each(
        self, work: Callable[[PrintJob], Done], jobs: Sequence[PrintJob]
    ) -> Iterator[tuple[int, Done]]:
        """Each result with its job's position, as it comes."""
        light = [job.but(opened=job.opened.closed()) for job in jobs]
        results = jobs[0].host.each(partial(_attempt, work), light) if jobs else ()
        for number, (at, result) in enumerate(results, 1):
            self.progress(f"Printing {number} of {len(jobs)}: {jobs[at].force.owner}")
            if isinstance(result, MusterError):
                self.failed.append((jobs[at].force.file, result))
            else:
                self.warnings += result[1]
                yield at, result[0]


def _attempt(
    work: Callable[[PrintJob], Done], job: PrintJob
) -> tuple[Done, list[Finding]] | MusterError:
    job = job.but()  # so that all that is laid out for it is freed afterwards
    try:
        return work(job), job.warnings
    except MusterError as error:
        return error
