"""What Muster needs of wherever it runs, since each place does these its own way."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol, TypeVar

from builder.model.findings import MusterError
from builder.render.cards.shapes import Photo
from builder.render.fonts import SpareFonts
from builder.render.qr import Qr

if TYPE_CHECKING:
    from builder.app.downloads import Network

# From a page, the files that it may use by their URLs, and the files to attach, to a PDF.
SheetPrinter = Callable[[str, Mapping[str, bytes], Mapping[str, bytes]], bytes]
Job = TypeVar("Job")
Done = TypeVar("Done")


class NoSheetPrinter(MusterError):
    """This host cannot make a PDF of a sheet. Its finding says what would let it."""


class Pictures(Protocol):
    def card_photo(self, data: bytes, file: str) -> Photo:
        """A JPEG of card size, with nothing of the camera's notes in it."""


class Codes(Protocol):
    def qr(self, text: str) -> Qr: ...

    def codes_in_photo(self, data: bytes, file: str) -> Iterable[str]: ...

    def codes_in_scan(self, pdf: bytes, file: str) -> Iterable[str]: ...


@dataclass(frozen=True, slots=True)
class Host:
    print_sheet: SheetPrinter | None  # None where a browser prints its HTML
    pictures: Pictures
    codes: Codes
    network: "Network | None" = None  # for a host that has no sockets
    fonts: SpareFonts | None = None  # for a host that has none installed
    is_in_a_browser: bool = False  # whose one player has no folders, and can edit from a phone page

    def each(self, work: Callable[[Job], Done], jobs: Sequence[Job]) -> Iterator[tuple[int, Done]]:
        """Each result with its job's position, in any order. A host may use other processes, so
        the work, its jobs and their results must all be fit to pickle."""
        return enumerate(map(work, jobs))
