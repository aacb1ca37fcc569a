"""What a case is, and what most cases are made with.

To add one, write a function that makes an input of a given size in the current folder and returns
the command that reads it. Then give it a row in its module's CASES.
"""

import base64
import random
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass

from benchmarks.timing import MUSTER
from builder.model import input_bounds
from tests.support import save

Command = list[str]
PROSE = "Hold the bridge until the second squad has crossed, then fall back to the mill. "
PAWN = "types: {Pawn: 1}\n"
TANK = "game: tiny-wars\nlimit: 9\nunits: [Tank]\n"


@dataclass(frozen=True)
class Case:
    bound: str  # its name in input_bounds, or one in lower case for a bound that has none there
    what: str
    make: Callable[[int], Command]
    sign: str | Callable[[], bool]  # that the bound was passed: a pattern in the output, or a test
    _: KW_ONLY
    edge: tuple[int, int] | None = None  # sizes inside and past, if not the constant and one more
    far: int = 10  # times the size inside, or 0 for no third try
    refuses: bool = True  # or else Muster goes on without whatever is past the bound
    status: int = 2  # with which the command refuses
    is_sound: bool = True  # or else the input inside the bound is refused for another reason

    @property
    def sizes(self) -> dict[str, int]:
        inside, past = self.edge or (most := getattr(input_bounds, self.bound), most + 1)
        far = {"far past": inside * self.far} if self.far else {}
        return {"inside": inside, "past": past, **far}


def muster(*arguments: object) -> Command:
    return [*MUSTER, *map(str, arguments)]


def check(text: str | bytes, name: str = "list.yaml") -> Command:
    return muster("check", save(text, name))


def toy(catalog: str = PAWN, units: str = "[Pawn]", command: str = "check") -> Command:
    """For a list of an invented game."""
    save(f"id: toy\nname: Toy\n{catalog}", "games/toy.yaml")
    save(f"game: toy\nunits: {units}\n")
    return muster(*command.split(), "list.yaml", "--catalogs", "games")


def each(pattern: str, count: int, between: str = "") -> str:
    """The pattern so many times, with its number in place of any `#`."""
    return between.join(pattern.replace("#", str(number)) for number in range(count))


def several(pattern: str, count: int) -> str:
    return each(pattern, count, ", ")


def prose(length: int) -> str:
    return (PROSE * (length // len(PROSE) + 1))[: length - 1] + "."


def noise(length: int) -> str:
    """Letters that pack into no less than six bits each."""
    return base64.b64encode(random.Random(1).randbytes(length), b"ab").decode()[:length]


def with_comments(text: str, length: int) -> str:
    lines, rest = divmod(length - len(text), 80)
    return text + f"# {prose(77)}\n" * lines + "#" * rest
