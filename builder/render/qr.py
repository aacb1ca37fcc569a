"""QR codes as runs of dark modules, ready to draw as one path."""

import re
from dataclasses import dataclass

QUIET_ZONE = 4
MODULE_MM = 0.51  # smaller modules stop decoding in photos


@dataclass(frozen=True, slots=True)
class Qr:
    side: int  # in modules, with the quiet zone
    runs: tuple[tuple[int, int, int], ...]  # column, row and length

    @classmethod
    def of(cls, pixels: bytes, side: int) -> "Qr":
        """From a byte for each module, row by row, where 0 is dark."""
        runs = (
            (dark.start() + QUIET_ZONE, row + QUIET_ZONE, len(dark[0]))
            for row in range(side)
            for dark in re.finditer(b"\0+", pixels[row * side : (row + 1) * side])
        )
        return cls(side + 2 * QUIET_ZONE, tuple(runs))

    @property
    def millimetres(self) -> float:
        return self.side * MODULE_MM

    @property
    def svg_path(self) -> str:
        return "".join(f"M{x} {y}h{length}v1h-{length}z" for x, y, length in self.runs)

    def blocks(self) -> list[str]:
        """For a terminal, two rows of modules to a line."""
        dark = {(x + step, y) for x, y, length in self.runs for step in range(length)}
        return [
            "".join(" ▀▄█"[((x, y) in dark) + 2 * ((x, y + 1) in dark)] for x in range(self.side))
            for y in range(0, self.side, 2)
        ]
