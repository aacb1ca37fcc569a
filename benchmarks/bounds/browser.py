"""The browser builder. Each trial is one request, and the page that it leads to."""

import json
import random
import sys

from benchmarks.bounds.case import TANK, Case, Command, noise, prose, several, with_comments
from benchmarks.bounds.other_files import pdf_of
from benchmarks.bounds.request import DROPPED, FORM, LISTS, client
from builder.app.backups import MARK
from builder.app.folder_store import FolderStore
from builder.app.history import History, Snapshot, Step
from builder.exchange import list_code
from builder.exchange.parcel import Parcel, Stamp
from builder.exchange.zips import zipped
from builder.model.input_bounds import KB, MB, UPLOAD_BYTES
from tests.support import save, soldiers
from tests.web.window import Window

_LIST = LISTS / "a.yaml"


def post(route: str, **form: str) -> Command:
    FORM.write_text(json.dumps(form))
    return [sys.executable, "-m", "benchmarks.bounds.request", route]


def drop(files: dict[str, bytes]) -> Command:
    for name, data in files.items():
        save(data, DROPPED / name)
    return post("/upload")


def _lists(count: int) -> dict[str, bytes]:
    return {f"list-{number}.yaml": soldiers(12, number).encode() for number in range(count)}


def dropped_files(count: int) -> Command:
    return drop(_lists(count))


def dropped_bytes(size: int) -> Command:
    return drop({"list.pdf": pdf_of(padding=size - len(pdf_of()))})


def backup_bytes(size: int) -> Command:
    """Most of it is photos, which are restored unread."""
    files = {MARK: b"{}", "list.yaml": TANK.encode()}
    photos, rest = divmod(size - sum(map(len, files.values())), MB)
    for number, length in enumerate([MB] * photos + [rest]):
        files[f"photos/{number}.jpg"] = random.Random(number).randbytes(KB).ljust(length)[:length]
    return drop({"backup.zip": zipped(files)})


def backup_lists(count: int) -> Command:
    return drop({"backup.zip": zipped({MARK: b"{}", **_lists(count)})})


def code_of(text: str) -> str:
    """As one part, however long."""
    return list_code._parts(list_code._packed(Parcel(text, Stamp())), 1)[0]


def link_length(length: int) -> Command:
    """A letter of noise takes 1.2 of the code's. Spaces make up the rest."""
    return post("/visit", code=code_of(f"{TANK}# {noise(length * 4 // 5)}").ljust(length))


def link_text(size: int) -> Command:
    stamp = Parcel("", Stamp()).attachments["muster.json"] + b"\n"
    return post("/visit", code=code_of(with_comments(TANK, size - len(stamp))))


def link_units(count: int) -> Command:
    return post("/visit", code=code_of(soldiers(count)))


def link_factions(count: int) -> Command:
    forces = several("{faction: Faction #, units: []}", count - 1)
    return post("/visit", code=code_of(f"game: Absent\nunits: [{forces}, {{faction: Last}}]"))


def _edit(**form: str) -> Command:
    version = Window(client())["workbench"]["data-version"]
    return post("/lists/a.yaml", version=version, **form)


def pins(count: int) -> Command:
    """Removing the first of many twins would move the links of all the rest."""
    units = "  - Tank\n" * (count + 1)
    save(f"game: tiny-wars\nprint: {{base-url: 'https://club.example'}}\nunits:\n{units}", _LIST)
    return _edit(edit="remove", at="0")


def is_one_unpinned() -> bool:
    return "- Tank\n" in _LIST.read_text()


def _edit_after(taken_out: list[int]) -> Command:
    """After changes that each put in so many characters, and as many that took them out again."""
    save(TANK, _LIST)
    Window(client()).send(edit="add", at="", key="tank")
    history = History.of(store := FolderStore(LISTS), _LIST.name)
    now = history.now
    for number, length in enumerate(taken_out):
        longer = Snapshot(str(number), now.text + prose(length), now.identities)
        history = history.after(longer, step=Step(f"in{number}", "Type"))
        history = history.after(now, step=Step(f"out{number}", "Delete"))
    history.keep(store, _LIST.name)
    return _edit(edit="add", at="", key="tank")


def changes(count: int) -> Command:
    return _edit_after([1] * -(-(count - 2) // 2))


def text_taken_out(length: int) -> Command:
    whole, rest = divmod(length, 500_000)
    return _edit_after([500_000] * whole + [rest] * bool(rest))


def history_bytes(size: int) -> Command:
    command, store = _edit_after([1]), FolderStore(LISTS)
    padded = store.read_paper(_LIST.name, History.FILE).ljust(size)
    store.write_paper(_LIST.name, History.FILE, padded)
    return command


def has_forgotten() -> bool:
    history = History.of(FolderStore(LISTS), _LIST.name)
    return history.snapshot(0).text != TANK


CASES = (
    Case("UPLOAD_FILES", "lists of 12", dropped_files, "200 files"),
    # The bound is on the whole request, which has a few lines besides the file.
    Case("UPLOAD_BYTES", "a PDF", dropped_bytes, "50 MB", edge=(UPLOAD_BYTES - KB, UPLOAD_BYTES)),
    Case("BACKUP_BYTES", "photos", backup_bytes, "150 MB", far=4),
    Case("BACKUP_LISTS", "lists of 12", backup_lists, "limit of 1,000"),
    Case("LINK_LENGTH", "a comment", link_length, "60,000 characters", far=5),
    Case("link-text", "comments", link_text, "over 1 MB", edge=(MB, MB + 1), far=5),
    Case("LINK_UNITS", "named soldiers", link_units, "1,000 units", far=3),
    Case("LINK_FACTIONS", "a missing game", link_factions, "^(?!.*Last)", refuses=False, far=100),
    Case("PINS", "twins", pins, is_one_unpinned, refuses=False),
    Case("HISTORY_CHANGES", "an edit", changes, has_forgotten, refuses=False, far=2),
    Case("HISTORY_TEXT", "an edit", text_taken_out, has_forgotten, refuses=False, far=2),
    Case("PAPER_BYTES", "an edit", history_bytes, has_forgotten, refuses=False),
)
