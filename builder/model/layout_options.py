"""How a force is laid out on paper: what a list's `print` and the command line can ask for."""

import re
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from builder.model.colours import read_colour
from builder.model.words import fold, series, slug

# In millimetres, upright.
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
CARD_SIZES = {
    "poker": (63.5, 88.9),
    "bridge": (57.15, 88.9),
    "mini": (44.45, 63.5),
    "tarot": (70.0, 120.0),
    "3x5": (76.2, 127.0),
    "a6": (105.0, 148.0),
    "a5": (148.0, 210.0),
    # The largest that fit four, and two, to a page of either paper. A6 and A5 fit half as many.
    "quarter": (95.0, 130.0),
    "half": (130.0, 190.0),
}
SMALLEST_CARD = (40.0, 60.0)
LARGEST_CARD = (190.0, 260.0)
LONGEST_BASE_URL = 150

Paper = Literal["a4", "letter"]
Backs = Literal["none", "long-edge", "short-edge", "fold"]
BACKS = get_args(Backs)

_CUSTOM = re.compile(r"(\d{1,3}(?:\.\d+)?)(?:mm|cm|in)?x(\d{1,3}(?:\.\d+)?)(mm|cm|in)?")
_MILLIMETRES = {"mm": 1.0, "cm": 10.0, "in": 25.4}


def card_size(name: str) -> tuple[float, float]:
    """Width and height in millimetres, from a name or from `70x100mm`."""
    typed = name.lower().replace(" ", "").replace("×", "x")
    if typed in CARD_SIZES:
        return CARD_SIZES[typed]
    custom = _CUSTOM.fullmatch(typed)
    if not custom:
        raise ValueError(f"a card size is {series(CARD_SIZES, 'or')}, or your own as in 70x100mm")
    width, height = (float(side) * _MILLIMETRES[custom[3] or "mm"] for side in custom.group(1, 2))
    sides = zip(SMALLEST_CARD, sorted((width, height)), LARGEST_CARD, strict=True)
    if not all(least <= side <= most for least, side, most in sides):
        raise ValueError(
            "a card is from {:g}x{:g}mm to {:g}x{:g}mm".format(*SMALLEST_CARD, *LARGEST_CARD)
        )
    return width, height


def _known_size(name: str) -> str:
    card_size(name)
    return name


def _web_address(url: str) -> str:
    if not re.fullmatch(r"https?://[^\s?#\"'<>\\/][^\s?#\"'<>\\]*", url, re.IGNORECASE):
        raise ValueError("a web address starts with https://, as in https://club.example/lists")
    if len(url.encode()) > LONGEST_BASE_URL:
        raise ValueError(
            f"a web address has at most {LONGEST_BASE_URL} characters, to fit on a card"
        )
    return url.rstrip("/") + "/"


def _app_address(url: str) -> str:
    """It is often copied from a browser's address bar, with whatever page was open."""
    return _web_address(url.partition("#")[0].removesuffix("index.html"))


def _paper(name: object) -> str:
    return fold(str(name)).removeprefix("us")


class Layout(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", alias_generator=slug, validate_by_name=True, defer_build=True
    )

    paper: Annotated[Paper, BeforeValidator(_paper)] = "a4"
    size: Annotated[str, AfterValidator(_known_size)] | None = None
    landscape: bool = False
    bleed: Annotated[float, Field(ge=0, le=6)] = 0
    one_per_page: bool = False
    backs: Annotated[Backs, BeforeValidator(lambda name: slug(str(name)))] = "none"
    ink_saver: bool = False
    colour: Annotated[str, AfterValidator(read_colour)] | None = None
    card_each: bool = False
    groups_only: bool = False
    base_url: Annotated[str, AfterValidator(_web_address)] | None = None
    app_url: Annotated[str, AfterValidator(_app_address)] | None = None  # wins over base_url

    @model_validator(mode="before")
    @classmethod
    def _in_either_spelling(cls, data: object) -> object:
        if not isinstance(data, dict):
            return data
        return {"colour" if key == "color" else key: value for key, value in data.items()}

    @property
    def has_links(self) -> bool:
        return bool(self.app_url or self.base_url)

    def address_of(self, force: str, unit: str = "") -> str:
        """What opens a force on a phone, by its link, or one unit by its code. Empty for none."""
        if self.app_url:
            return f"{self.app_url}#{force}{unit and f'/{unit}'}"
        return f"{self.base_url}{force}.html{unit and f'#{unit}'}" if self.base_url else ""

    def card_millimetres(self) -> tuple[float, float]:
        width, height = card_size(self.size or "poker")
        return (max(width, height), min(width, height)) if self.landscape else (width, height)
