"""All the colours of a printout, from the two that a catalog sets."""

from dataclasses import dataclass, replace

from builder.model.game import Look

WHITE = "#ffffff"
INK = "#17191c"
MUTED = "#555a61"
FAINT = "#7c828a"
RULE = "#b9bdc4"
ALERT = "#a4161a"
_DISTINCT = 1.5
_READABLE = 4.5  # the contrast that WCAG asks of small text


@dataclass(frozen=True, slots=True)
class Palette:
    band: str
    on_band: str
    motif: str
    accent: str
    on_accent: str
    bright: str  # the accent, where it can be read on the band
    deep: str  # the game's colour, dark enough for text on white
    tint: str

    @property
    def pale(self) -> str:
        """The game's colour, light enough for text on a dark screen."""
        pale = self.deep
        while _contrast(pale, INK) < 2 * _READABLE:
            pale = _mix(pale, WHITE, 0.15)
        return pale


def palette_of(look: Look, ink_saver: bool = False) -> Palette:
    deep = look.colour
    while _contrast(deep, WHITE) < _READABLE + 1:
        deep = _mix(deep, INK, 0.15)
    if ink_saver:
        return Palette(WHITE, INK, WHITE, WHITE, INK, deep, deep, WHITE)
    on_band = _ink_on(look.colour)
    if on_band == INK and _contrast(look.accent, look.colour) < _DISTINCT:
        look = replace(look, accent=_mix(deep, INK, 0.5))  # as for gold on a list that is yellow
    return Palette(
        band=look.colour,
        on_band=on_band,
        motif=_mix(look.colour, on_band, 0.11),
        accent=look.accent,
        on_accent=_ink_on(look.accent),
        bright=look.accent if _contrast(look.accent, look.colour) >= _READABLE else on_band,
        deep=deep,
        tint=_mix(WHITE, deep, 0.09),
    )


def channels(colour: str) -> tuple[float, float, float]:
    red, green, blue = bytes.fromhex(colour[1:])
    return red / 255, green / 255, blue / 255


def _mix(base: str, other: str, share: float) -> str:
    pairs = zip(channels(base), channels(other), strict=True)
    return "#" + bytes(round(255 * (a + (b - a) * share)) for a, b in pairs).hex()


def _ink_on(colour: str) -> str:
    return max(WHITE, INK, key=lambda ink: _contrast(ink, colour))


def _contrast(one: str, other: str) -> float:
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else float(((c + 0.055) / 1.055) ** 2.4) for c in channels(colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
