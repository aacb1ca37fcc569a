"""An event, at the command line and in the browser."""

from benchmarks.bounds.browser import code_of, drop, post
from benchmarks.bounds.case import TANK, Case, Command, muster, several, with_comments
from benchmarks.bounds.request import DROPPED, LISTS
from builder.app.backups import MARK
from builder.exchange.zips import zipped
from builder.model.input_bounds import MB
from tests.support import save

_TERMS = "game: tiny-wars\nlimit: 9\n"


def players(count: int) -> Command:
    save(TANK, "entries/a.yaml")
    event = save(f"{_TERMS}players: [{several('Player #', count)}]", "event.yaml")
    return muster("check", "entries", "--event", event)


def links(count: int) -> Command:
    codes = (code_of(f"name: List {number}\n{TANK}") for number in range(count))
    return muster("check", save("\n".join(codes), "chat.txt"))


def links_text(size: int) -> Command:
    texts = (with_comments(f"name: {number}\n{TANK}", size // 128) for number in range(128))
    return muster("check", save("\n".join(map(code_of, texts)), "chat.txt"))


def kept_files(count: int) -> Command:
    save(_TERMS, LISTS / "events/cup/event.yaml")
    for number in range(count - 1):
        save(f"player: Player {number}\n{TANK}", LISTS / f"events/cup/{number}.yaml")
    save(TANK, DROPPED / "last.yaml")
    return post("/events/cup/entries")


def backup_of(events: int, entries: int) -> Command:
    files = {f"events/cup-{number}/event.yaml": _TERMS for number in range(events)}
    files |= {f"events/cup-{number % events}/{number}.yaml": TANK for number in range(entries)}
    return drop({"backup.zip": zipped({MARK: b"{}"} | {n: t.encode() for n, t in files.items()})})


CASES = (
    Case("EVENT_NAMES", "players", players, "at most 1,000 names"),
    Case("LINKS_IN_A_FILE", "lists of one", links, "at most 200 links"),
    Case("links-text", "comments", links_text, "1 MB in all", edge=(MB, MB + 128)),
    Case("EVENT_FILES", "lists of one", kept_files, "at most 1,000 files", refuses=False, far=0),
    Case("BACKUP_EVENTS", "empty events", lambda count: backup_of(count, 0), "limit of 200"),
    Case("BACKUP_ENTRIES", "in 50 events", lambda count: backup_of(50, count), "5,000", far=3),
)
