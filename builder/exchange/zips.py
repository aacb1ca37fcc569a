"""Zips: a stranger's, read within bounds, and our own."""

import datetime
import io
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from builder.model import input_bounds
from builder.model.findings import unreadable

_IN_THE_DIRECTORY = b"PK\x01\x02"


class Zip:
    """No member gives more bytes than its entry in `sizes` says, whatever it holds."""

    def __init__(self, data: bytes, file: str, hint: str) -> None:
        self._file, self._hint = file, hint
        if data.count(_IN_THE_DIRECTORY) > input_bounds.ZIP_FILES:
            message = f"This zip is past Muster's limit of {input_bounds.ZIP_FILES:,} files."
            raise unreadable(file, message, hint)
        with self._if_sound():
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        members = (each for each in self._archive.infolist() if not each.is_dir())
        self.sizes = {m.filename: m.file_size for m in members if "__MACOSX/" not in m.filename}
        newest = max((each.date_time for each in self._archive.infolist()), default=(1980, 1, 1))
        self.date = "{:04}-{:02}-{:02}".format(*newest[:3])
        self.comment = self._archive.comment.decode(errors="replace")

    def read(self, name: str, size: int | None = None) -> bytes:
        with self._if_sound():
            # Other methods of packing cannot be stopped part of the way through.
            methods = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
            if self._archive.getinfo(name).compress_type not in methods:
                raise zipfile.BadZipFile
            with self._archive.open(name) as member:
                return member.read(self.sizes[name] + 1 if size is None else size)

    def checksum(self, name: str) -> int:
        return self._archive.getinfo(name).CRC

    @contextmanager
    def _if_sound(self) -> Iterator[None]:
        try:
            yield
        except (zipfile.BadZipFile, zlib.error, RuntimeError, ValueError, EOFError, OSError):
            message = "This zip is damaged, locked or oddly packed."
            raise unreadable(self._file, message, self._hint) from None


def zipped(files: Mapping[str, bytes], date: datetime.date | None = None) -> bytes:
    day = max((date or datetime.date.min).timetuple()[:3], (1980, 1, 1))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name, (*day, 0, 0, 0)), data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
