"""An organiser's evening: on both cores, and at ten times the usual size."""

import sys
from pathlib import Path

from benchmarks.lists import company
from benchmarks.timing import MUSTER, row_of_speed, row_of_time, side_by_side
from builder.app.opener import Opener
from builder.app.parcels import parcel_of
from builder.exchange.list_code import link_to

USUAL = 20  # players
ON_ONE_CORE = [
    *(sys.executable, "-c"),
    "from builder.desktop import cores; cores.CORES = 1; from builder.cli import main; main()",
]


def club_night() -> None:
    usual, large = league(USUAL), league(10 * USUAL)
    for work, command in (
        (f"`build`, {USUAL} entries", ["build", *usual]),
        (f"`cards -o FILE`, {10 * USUAL} entries", ["cards", *large, "-o", "night.pdf"]),
    ):
        both, one = side_by_side([*MUSTER, *command], [*ON_ONE_CORE, *command], rounds=3)
        row_of_speed(work, both, "one core", one)
    for work, small, big in (
        ("`check`, 200 entries with bans and a last round", ["check", *usual], ["check", *large]),
        (
            "`cards -o FILE`, 200 entries",
            ["cards", *usual, "-o", "night.pdf"],
            ["cards", *large, "-o", "night.pdf"],
        ),
        ("`check`, 200 links in one file", ["check", chat(USUAL)], ["check", chat(10 * USUAL)]),
        ("`check`, 600 entries, half not fielded", ["check", camp(60)], ["check", camp(600)]),
    ):
        less, more = side_by_side([*MUSTER, *small], [*MUSTER, *big], rounds=3)
        row_of_time(work, more, "a tenth", less)


def league(players: int) -> list[str]:
    """The arguments for its second week, in which everyone has one soldier more."""
    names = [f"player {number}" for number in range(players)]
    Path(f"league-{players}").mkdir()
    for week, soldiers in ((1, 11), (2, 12)):
        for seed, name in enumerate(names):
            path = Path(company(12, f"league-{players}/{week}/{name}.yaml", seed))
            path.write_text("".join(path.read_text().splitlines(True)[: 3 + soldiers]))
    event = Path(f"league-{players}/event.yaml")
    event.write_text(
        f"game: modern-miniature-combat\nplayers: {names}\nbanned: [RPG-7]\nprevious: '1'\n"
    )
    return [f"league-{players}/2", "--event", str(event)]


def chat(links: int) -> str:
    opener, folder = Opener.with_catalogs(None), Path(f"chat-{links}")
    forces = (opener.open(Path(company(12, "one.yaml", seed))).force for seed in range(links))
    folder.mkdir()
    texts = (link_to(parcel_of(force, "list"), "https://club.example/") for force in forces)
    (folder / "chat.txt").write_text("\n".join(texts))
    return str(folder)


def camp(soldiers: int) -> str:
    path = Path(company(soldiers, f"camp-{soldiers}.yaml"))
    path.write_text(path.read_text().replace("{name:", "{fielded: false, name:", soldiers // 2))
    return str(path)
