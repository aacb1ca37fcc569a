"""One run of a command that prints: what it read, what it wrote, and what it left out."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import click

from builder.app.batches import Batch
from builder.app.checks import ILLEGAL, LEGAL, Checked
from builder.app.files import write
from builder.app.formats import list_stem
from builder.app.night.entrants import Entrants, printouts_among
from builder.app.print_job import PrintJob
from builder.cli.entries import check_entries, with_event_checked
from builder.cli.print_options import Printing
from builder.cli.terminal import progress, say, say_findings, say_verdict
from builder.model.findings import MusterError, in_order
from builder.model.words import counted, series

Files = dict[str, bytes]  # by the ends of their names


def print_one(printing: Printing, path: Path, work: Callable[[PrintJob], Iterable[Path]]) -> None:
    opener = with_event_checked(printing.reading.opener())
    opened = opener.open(path)
    say_findings(opened.force.findings)
    say_verdict(opened.force)
    if not (opened.force.legal or printing.force):
        say("Nothing was printed. Put the list right, or print it anyway with --force.")
        raise click.exceptions.Exit(ILLEGAL)
    (job,) = printing.jobs([opened], opener)
    with progress("Printing") as job.progress:
        written = list(work(job))
    say_findings(job.warnings)
    for each in written:
        say(f"Wrote {each}")
    if not job.force.legal:
        raise click.exceptions.Exit(ILLEGAL)


class Run:
    """For several lists. One that is not legal, or cannot be read or printed, stops no other."""

    def __init__(self, printing: Printing, paths: Sequence[Path], output: Path) -> None:
        self.opener = with_event_checked(printing.reading.opener())
        self.written: list[Path] = []
        self._left_out: list[str] = []
        self._statuses = [LEGAL]
        results = check_entries(paths, self.opener)
        event = self.opener.terms.event
        self.title = (event and event.name) or paths[0].resolve().stem
        self._entrants = Entrants.of(list(self._but_for_printouts(results, output)), event)
        forces = []
        for checked in (row.checked for row in self._entrants.rows):
            say_findings(checked.findings)
            self._statuses.append(checked.status)
            if checked.opened is None:
                self._left_out.append(f"{checked.file}: it cannot be read")
                continue
            say_verdict(checked.opened.force)
            if checked.status == LEGAL or printing.force:
                forces.append(checked.opened)
            else:
                self._left_out.append(
                    f"{checked.file}: it is not legal. Put it right, or use --force"
                )
        self.jobs = printing.jobs(forces, self.opener)

    @contextmanager
    def batch(self, doing: str = "Printing") -> Iterator[Batch]:
        with progress(doing, also_when_piped=True) as step:
            yield (batch := Batch(step))
        say_findings(in_order(batch.warnings))
        for file, failure in batch.failed:
            self._fail(file, failure)

    def write_each(self, work: Callable[[PrintJob], Files], folder: Path) -> None:
        """As STEM-END, for each of a list's files."""
        stems, printed = self._stems_in(folder), 0
        with self.batch() as batch:
            for at, files in batch.each(work, self.jobs):
                try:
                    for end, data in files.items():
                        self.written.append(write(folder / f"{stems[at]}-{end}", data))
                    printed += 1
                except MusterError as error:
                    batch.failed.append((self.jobs[at].force.file, error))
        self.written.sort()
        self.finish(_printed(printed))

    def write_one(self, make: Callable[[Sequence[PrintJob], str, Batch], bytes], to: Path) -> None:
        from builder.app.night.printing import side_by_side

        with self.batch() as batch:
            if data := make(side_by_side(self.jobs), self.title, batch):
                self.written.append(write(to, data))
        self.finish(_printed(len(self.jobs) - len(batch.failed)))

    def finish(self, summary: str) -> None:
        for path in self.written:
            say(f"Wrote {path}")
        for reason in self._left_out:
            say(f"Left out {reason}.", fg="red")
        if absent := self._entrants.absent:
            say(f"Not entered: {series(absent, most=len(absent))}.", fg="yellow")
        say(summary, bold=True)
        raise click.exceptions.Exit(max(self._statuses))

    def _fail(self, file: str, failure: MusterError) -> None:
        say_findings(failure.findings)
        self._left_out.append(f"{file}: it cannot be printed")
        self._statuses.append(failure.status)

    def _but_for_printouts(self, results: Sequence[Checked], output: Path) -> Iterator[Checked]:
        """What an earlier run wrote among the lists may be older than they are."""
        printouts = printouts_among(results)
        for checked in results:
            if os.path.realpath(checked.file) == os.path.realpath(output) and not output.is_dir():
                if checked.force:
                    raise click.BadParameter("that is a file being read", param_hint="-o")
            elif checked.file in printouts:
                say(f"Passed over {checked.file}, a printout of a list beside it.", dim=True)
            else:
                yield checked

    def _stems_in(self, folder: Path) -> list[str]:
        """One for each job. It is numbered where its files would replace another's, or another's
        entry, even on a disk that ignores case."""
        whose = {  # each stem that is spoken for, with the file of the list that may use it
            list_stem(path).casefold(): row.checked.file
            for row in self._entrants.rows
            for path in map(Path, row.files if row.checked.force else ())
            if list_stem(path) != path.stem and path.parent.resolve() == folder.resolve()
        }
        for job in self.jobs:
            whose.setdefault(job.opened.path.stem.casefold(), job.force.file)
        given, stems = set(), []
        for job in self.jobs:
            own, file = job.opened.path.stem, job.force.file
            tries = (own if number == 1 else f"{own}-{number}" for number in count(1))
            free = (each for each in tries if each.casefold() not in given)
            stems.append(next(each for each in free if whose.get(each.casefold(), file) == file))
            given.add(stems[-1].casefold())
        return stems


def _printed(lists: int) -> str:
    return f"Printed {counted(lists, 'list')}." if lists else "Nothing was printed."
