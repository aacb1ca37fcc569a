"""Reading within a limit, and writing whole files or none."""

import os
import secrets
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path

from builder.documents.yaml_tree import Document, decode, read_document
from builder.model import input_bounds
from builder.model.findings import cause_of, refusal, unreadable
from builder.model.suggestions import nearest
from builder.model.words import file_stem, is_a_device

TRASH = ".trash"  # the folder, beside a file, that it goes to in place of being deleted
YAML_BYTES_ON_DISK = 2 * input_bounds.YAML_BYTES  # UTF-16 spends two bytes on a character
_LONGEST_STEM = 200  # bytes
_NOT_IN_A_NAME = frozenset('/\\:*?"<>|')  # on Windows


def read_bytes(path: Path, most: int, head: int | None = None) -> bytes:
    """With `head`, no more than so many from its start."""
    try:
        if not path.is_file():
            raise unreadable(str(path), *_absence(path))
        with path.open("rb") as file:
            data = file.read(
                min(os.fstat(file.fileno()).st_size, most) + 1 if head is None else head
            )
    except OSError as error:
        message = f"This file cannot be read: {cause_of(error)}."
        raise unreadable(str(path), message, "Check its name and its permissions.") from None
    refuse_if_over(data, most, str(path))
    return data


def refuse_if_over(data: bytes, most: int, file: str) -> None:
    if len(data) > most:
        message = (
            f"This file is over {most // input_bounds.MB} MB, which is Muster's limit for its kind."
        )
        raise unreadable(file, message, "Check that it is the right file, or split it.")


def _absence(path: Path) -> tuple[str, str]:
    if path.exists():
        return "This is a folder or a device, not a file.", "Name a file."
    if path.is_symlink():
        return "This is a link to a file that is not there.", "Put the file itself in its place."
    siblings = [other.name for other in path.parent.iterdir()] if path.parent.is_dir() else []
    close = nearest(path.name, siblings)
    return "There is no such file.", f"Did you mean {close}?" if close else "Check the path."


def read_yaml(path: Path) -> Document:
    return read_document(decode(read_bytes(path, YAML_BYTES_ON_DISK), str(path)), str(path))


def files_in(folder: Path, suffixes: tuple[str, ...]) -> list[Path]:
    found = (path for path in folder.iterdir() if path.suffix.lower() in suffixes)
    return sorted(path for path in found if path.is_file() and not path.name.startswith("."))


def free_path(folder: Path, stem: str, suffix: str) -> Path:
    names = (f"{stem}{f'-{number}' if number > 1 else ''}{suffix}" for number in count(1))
    return next(folder / name for name in names if not os.path.lexists(folder / name))


def usable_stem(stem: str) -> str:
    """As it was if it can be, since a list's link, and even its player, may rest on it."""
    is_plain = stem.isprintable() and _NOT_IN_A_NAME.isdisjoint(stem)
    is_plain = is_plain and stem[:1] not in "." and not is_a_device(stem)
    return stem if is_plain and len(stem.encode()) < _LONGEST_STEM else file_stem(stem)


def stamp_of(path: Path) -> tuple[int, int, int]:
    """It changes when the file does, even twice in one tick of the clock, and costs no reading."""
    status = path.stat()
    return status.st_mtime_ns, status.st_size, status.st_ino


def stamp_if_any(path: Path) -> object:
    with suppress(OSError):
        return stamp_of(path)
    return None


def within(folder: Path, name: str) -> Path | None:
    """The file that a stranger's text names, unless it lies outside the folder."""
    name = name.replace("\\", "/")
    # Resolving //host/share on Windows would itself be a network request.
    if Path(name).anchor or ":" in name:
        return None
    try:
        path = (folder / name).resolve()
    except (OSError, RuntimeError, ValueError):
        return None
    return path if path.is_relative_to(folder.resolve()) else None


def write(path: Path, data: bytes, *, replace: bool = True, through_links: bool = True) -> Path:
    """Whatever goes wrong, the old file is still whole. A link stays a link to it."""
    if not replace and os.path.lexists(path):
        raise refusal("exists", str(path), "This file exists already.", "Choose another name.")
    target = Path(os.path.realpath(path)) if through_links else path
    part = target.with_name(f".{secrets.token_hex(6)}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with part.open("xb") as file:
            with suppress(OSError):  # there may be no old file, or no modes on this disk
                shutil.copymode(path, part)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        # Never Windows's ReplaceFile, which can fail with the old file already gone.
        part.replace(target)
    except OSError as error:
        raise refusal(
            "unwritable",
            str(path),
            f"This file cannot be written: {cause_of(error)}. "
            "Free some space, close any program that has it open, or choose another folder.",
            "",
        ) from None
    finally:
        with suppress(OSError):
            part.unlink()
    return path
