"""Times input that is within Muster's limits, and far harder than what players bring."""

import json
import random
from pathlib import Path

from PIL import Image

from benchmarks.lists import company
from benchmarks.release import RELEASE, released
from benchmarks.timing import MUSTER, row_of_speed, row_of_time, side_by_side

_NOT_LEGAL, _REFUSED = 1, 2
_PROSE = "Hold the bridge until the second squad has crossed, then fall back to the mill. "


def long_notes() -> None:
    plain = company(30)
    notes = {
        "a note of 4,000 characters": (_PROSE * 50),
        "20,000 unbroken characters": "x" * 20_000,
    }
    for work, note in notes.items():
        text = Path(plain).read_text().replace("{name:", f"{{notes: {json.dumps(note)}, name:", 1)
        Path("noted.yaml").write_text(text)
        noted, without = side_by_side(
            [*MUSTER, "sheet", "noted.yaml"], [*MUSTER, "sheet", plain], rounds=5
        )
        row_of_time(f"`sheet`, {work}", noted, "no note", without)


def mistyped_types() -> None:
    dice = random.Random(1)
    names = [
        " ".join("".join(dice.choices("aeioubdgklmnrst", k=7)) for _ in range(2))
        for _ in range(3000)
    ]
    types = "".join(f"  {name}: {{cost: 1}}\n" for name in names)
    Path("many-types.yaml").write_text(f"id: toy\nname: Toy\ntypes:\n{types}")
    units = "".join(f"  - {name[:3]}z{name[4:]}\n" for name in names[:300])
    Path("mistyped.yaml").write_text(f"game: toy\nunits:\n{units}")
    arguments = ["check", "mistyped.yaml", "--catalogs", "many-types.yaml"]
    _beside_the_release("`check`, 300 mistyped types among 3,000", arguments, _NOT_LEGAL)


def huge_photo() -> None:
    Image.effect_noise((375, 250), 60).convert("RGB").resize((9500, 6330)).save(
        "huge.webp", method=0
    )
    Path("photo.yaml").write_text(
        "game: tiny-wars\nlimit: 9\nunits: [{type: Tank, image: huge.webp}]"
    )
    _beside_the_release("`cards`, a 60-megapixel WebP", ["cards", "photo.yaml"], 0)


def junk_pdf() -> None:
    Path("junk.pdf").write_bytes(b"%PDF-1.7\n" + random.Random(1).randbytes(48 * 2**20))
    _beside_the_release("`check`, 48 MB of junk as a PDF", ["check", "junk.pdf"], _REFUSED)


def _beside_the_release(work: str, arguments: list[str], status: int) -> None:
    commands = [*MUSTER, *arguments], [*released(), *arguments]
    ours, theirs = side_by_side(*commands, rounds=3, status=status)
    row_of_speed(work, ours, RELEASE, theirs)
