"""The print options that a page offers. One that would leave no way to print is not on offer."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from builder.model.colours import NAMED
from builder.model.findings import Finding
from builder.model.layout_options import CARD_SIZES, Layout
from builder.render.cards.imposition import misfit
from builder.web.site import Addresses

_PAPERS = {"a4": "A4", "letter": "Letter"}
_SIZES = {name: f"{name.capitalize()}, {w:.0f} × {h:.0f} mm" for name, (w, h) in CARD_SIZES.items()}
_BACKS = {
    "none": "None",
    "long-edge": "Duplex, long edge",
    "short-edge": "Duplex, short edge",
    "fold": "Beside, to fold",
}
_COLOURS = {"": "The game’s own"} | {hex_: name.capitalize() for name, hex_ in NAMED.items()}
_TICKS = {
    "landscape": "Landscape cards",
    "ink-saver": "Save ink",
    "card-each": "A card for each copy",
    "groups-only": "No cards for a group’s members",
    "one-per-page": "One card to a page",
}


class Setting(NamedTuple):
    value: str
    label: str
    is_on: bool
    is_open: bool  # whether it can be chosen, or else switched off


class Menu(NamedTuple):
    option: str
    label: str
    settings: list[Setting]


@dataclass(frozen=True, slots=True)
class PrintPanel:
    layout: Layout
    is_dense: bool
    addresses: Addresses  # the host's own, which win over the list's

    @property
    def menus(self) -> list[Menu]:
        layout = self.layout
        size = layout.size or ("" if self.is_dense else "poker")
        sizes = ({"": "To suit the roster"} if self.is_dense else {}) | _SIZES
        colour = layout.colour or ""
        return [
            self._menu("paper", "Paper", _PAPERS, layout.paper),
            self._menu("size", "Card size", sizes | {size: sizes.get(size, size)}, size),
            self._menu("backs", "Backs", _BACKS, layout.backs),
            self._menu(
                "colour", "Colour", _COLOURS | {colour: _COLOURS.get(colour, colour)}, colour
            ),
        ]

    @property
    def ticks(self) -> list[Setting]:
        """Each with its option as its value."""
        now = self.layout.model_dump(by_alias=True)
        return [
            Setting(option, label, now[option], now[option] or self._fits(option, True))
            for option, label in _TICKS.items()
        ]

    @property
    def problem(self) -> Finding | None:
        return misfit(self.layout)

    def _menu(self, option: str, label: str, labels: Mapping[str, str], now: str) -> Menu:
        settings = [
            Setting(value, text, value == now, value == now or self._fits(option, value))
            for value, text in labels.items()
        ]
        return Menu(option, label, settings)

    def _fits(self, option: str, value: str | bool) -> bool:
        return not misfit(self.layout.model_copy(update={option.replace("-", "_"): value}))
