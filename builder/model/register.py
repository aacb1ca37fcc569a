"""What a force's page remembers of every unit that it has had, so that old codes still lead home.

It is stored as JSON in the page itself, and later releases must go on reading it: add fields, each
with a default.
"""

from collections.abc import Iterable
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from builder.model import input_bounds
from builder.model.links import PageLink
from builder.model.phrases import words_of
from builder.model.words import digest

GIST_LENGTH = 40


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Registered(_Stored):
    """A unit, as it last was."""

    key: str  # its own for good, whatever becomes of its link
    link: str
    name: str
    gist: str = ""  # its gear in a few words, by which a player can tell its card
    home: str = ""  # the key of the unit or group that holds it
    type: str = ""  # a digest of its type and any keywords
    kit: str = ""  # of its gear and notes
    stats: str = ""  # of its stats and its count
    inside: str = ""  # of its members
    copies: int = 1
    # How often those have become fewer.
    recounts: Annotated[int, Field(ge=0, le=input_bounds.MODELS)] = 0
    is_pinned: bool = False
    codes: tuple[str, ...] = ()  # all that may have been printed for it
    mates: tuple[str, ...] = ()  # the keys of those that its card has stood for too
    was_called: tuple[str, ...] = ()
    has_left: bool = False
    may_be: tuple[str, ...] = ()  # if it has, the keys of those that it could not be told from

    @property
    def but_for_its_name(self) -> tuple[str, str]:
        return self.inside or self.type, self.kit

    def ticks(self, recounts: int | None = None) -> str:
        """What a phone keeps its ticks under, now or after so many recounts."""
        recounts = self.recounts if recounts is None else recounts
        return f"{self.key}~{recounts}" if recounts else self.key


class Heading(_Stored):
    """What the index says of a force."""

    name: str
    player: str = ""
    file: str = ""  # told only where nothing else tells it from a force of the same name
    game: str = ""  # its family's id. Empty for a page of release 1.0
    label: str = ""
    total: str = ""
    verdict: str = ""
    fingerprint: str = ""
    colour: Annotated[str, Field(pattern="^#[0-9a-fA-F]{6}$")] = "#27374d"


class Register(_Stored):
    link: PageLink  # the page's own for good. A phone keeps its ticks under this
    links: tuple[PageLink, ...] = ()  # all that its list has had
    heading: Heading
    units: tuple[Registered, ...] = ()

    @property
    def present(self) -> list[Registered]:
        return [unit for unit in self.units if not unit.has_left]

    @property
    def keys(self) -> dict[str, str]:
        """By the links that its units have now."""
        return {unit.link: unit.key for unit in self.present}

    def owners(self) -> dict[str, list[Registered]]:
        """For each code, the units that it has been printed for."""
        owners: dict[str, list[Registered]] = {}
        for unit in self.units:
            for code in unit.codes:
                owners.setdefault(code, []).append(unit)
        return owners


def sign_of(texts: Iterable[str]) -> str:
    """It goes by the words alone, so that it is the same from a unit and from its page."""
    return digest(*sorted(set(words_of(" ".join(texts)).split())))


def inside_sign(members: Iterable[tuple[str, str]]) -> str:
    """From the name and the kit of each. Empty for a unit that holds none."""
    signs = sorted(f"{name} {kit}" for name, kit in members)
    return digest(*signs) if signs else ""
