"""The desktop as a Host. Each part imports its library only when it is first used."""

from collections.abc import Callable, Iterator, Sequence

from builder.app.host import Done, Host, Job
from builder.desktop import codes, pictures
from builder.desktop.sheet_printer import print_sheet


class _Desktop(Host):
    def each(self, work: Callable[[Job], Done], jobs: Sequence[Job]) -> Iterator[tuple[int, Done]]:
        from builder.desktop.cores import on_every_core

        return on_every_core(work, jobs)

    def __reduce__(self) -> str:
        """Another process uses its own."""
        return "DESKTOP"


DESKTOP = _Desktop(print_sheet, pictures, codes)
