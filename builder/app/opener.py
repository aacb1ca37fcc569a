"""Opens any file that holds a list as a Force."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from builder.app.files import YAML_SUFFIXES, read_bytes, read_yaml, within
from builder.app.library import Library
from builder.documents.army_list import ArmyList, read_list
from builder.documents.terms import Event, Terms
from builder.documents.yaml_tree import Document, read_document
from builder.model import input_bounds
from builder.model.findings import Finding, Place, in_order, unreadable
from builder.model.force import Force
from builder.model.values import Number, as_json, read_number
from builder.model.words import fold, printable, shorten, suggest
from builder.rules.native.catalog.rulebook import Rulebook
from builder.rules.native.engine.resolve import NO_TERMS, resolve

if TYPE_CHECKING:
    from builder.exchange.parcel import Parcel, Stamp

ROSTER_SUFFIXES = (".ros", ".rosz", ".json")
LIST_SUFFIXES = (*YAML_SUFFIXES, ".pdf", *ROSTER_SUFFIXES)
SPREADSHEET_SUFFIXES = (".csv", ".tsv", ".xlsx")
PICTURE_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp")
_ROSTER_LIKE = (*ROSTER_SUFFIXES, ".xml", ".zip", ".cat", ".catz", ".gst", ".gstz")


@dataclass(frozen=True, slots=True)
class Opened:
    """`army` and `rulebook` are None for a roster from another program."""

    force: Force
    path: Path
    stem: str
    army: ArmyList | None = None
    rulebook: Rulebook | None = None
    folder: Path | None = None  # where its photos are, if it has a folder of its own

    def with_findings(self, *findings: Finding) -> "Opened":
        everything = in_order([*self.force.findings, *findings])
        return replace(self, force=replace(self.force, findings=everything))

    def own_list(self, purpose: str) -> tuple[ArmyList, Rulebook]:
        if self.army is None or self.rulebook is None:
            message = (
                f"Muster has no rules for a roster from another program, so it cannot {purpose}."
            )
            raise unreadable(str(self.path), message, "Use a list for one of `muster games`.")
        return self.army, self.rulebook


@dataclass(frozen=True, slots=True)
class Opener:
    library: Library
    terms: Terms = NO_TERMS

    @classmethod
    def with_catalogs(cls, folder: str | os.PathLike[str] | None) -> "Opener":
        return cls(Library([Path(folder)] if folder else []))

    def open(self, path: Path) -> Opened:
        suffix = path.suffix.lower()
        if suffix in _ROSTER_LIKE:
            return self._roster(path)
        if suffix == ".pdf":
            return self._pdf(path)
        if suffix in (*SPREADSHEET_SUFFIXES, *PICTURE_SUFFIXES):
            hint = "Make a list from it with `muster import`."
            raise unreadable(str(path), "This is a spreadsheet or a picture, not a list.", hint)
        return self.open_document(read_yaml(path), path)

    def open_document(self, document: Document, path: Path) -> Opened:
        opened = replace(self._resolve(document, path, path.stem), folder=path.parent)
        return opened.with_findings(*_photo_findings(opened.force, path.parent))

    def open_parcel(self, parcel: "Parcel", path: Path) -> Opened:
        opened = self._resolve(
            read_document(parcel.text, str(path)), path, parcel.stamp.stem or path.stem
        )
        return opened.with_findings(*_drift(opened.force, parcel.stamp))

    def event_rulebook(self, event: Event) -> Rulebook:
        """An event's `catalog` is a game's id, or a file in the event's own folder."""
        if event.catalog is None:
            return self.library.find(event.game)
        name, place = event.catalog
        if not name.lower().endswith(YAML_SUFFIXES):
            rulebook = self.library.find(event.catalog)
        elif path := within(Path(place.file).parent, name):
            rulebook = self.library.load(path)
        else:
            message = "An event's catalog must be in the event file's folder."
            raise unreadable(place, message, "Move it there, or give its id and use --catalogs.")
        if not rulebook.is_for(event.game.text):
            message = f"{rulebook.catalog.name} is not a catalog for “{shorten(event.game.text)}”."
            raise unreadable(place, message, "Give it `extends:` with that game's id.")
        return rulebook

    def _resolve(self, document: Document, path: Path, stem: str) -> Opened:
        stem = printable(stem)
        army, event = read_list(document, stem), self.terms.event
        rulebook = self.event_rulebook(event) if event else self.library.find(army.game)
        if event is None or rulebook.is_for(army.game.text):
            return Opened(resolve(army, rulebook, self.terms, stem), path, stem, army, rulebook)
        own = self.library.find_or_none(army.game)
        # A list for the same game by a house catalog's name is held to the event's own.
        if own and own.is_for(event.game.text):
            return Opened(resolve(army, rulebook, self.terms, stem), path, stem, army, rulebook)
        if own is None:
            army = replace(army, units=(), defaults=(), limits=(), rulings=())
        force = resolve(army, own or rulebook, stem=stem)
        opened = Opened(force, path, stem, army, own or rulebook)
        return opened.with_findings(_wrong_game(army.game.place, army.game.text, event))

    def _pdf(self, path: Path) -> Opened:
        from builder.exchange.pdf_attachments import parcel_in

        parcel = parcel_in(read_bytes(path, input_bounds.PDF_BYTES), str(path))
        if parcel is None:
            hint = "If it shows a list code, `muster import` reads it. Or ask for Muster's own PDF."
            raise unreadable(str(path), "This PDF has no Muster list attached.", hint)
        return self.open_parcel(parcel, path)

    def _roster(self, path: Path) -> Opened:
        from builder.exchange.roster import read_roster
        from builder.exchange.roster_file import read_roster_file

        root = read_roster_file(read_bytes(path, input_bounds.ROSTER_BYTES), str(path))
        force = read_roster(root, str(path), printable(path.stem), {})
        event = self.terms.event
        if event and fold(event.game.text) != fold(force.game.name):
            wrong = _wrong_game(Place(str(path)), force.game.name, event)
            return Opened(force, path, path.stem).with_findings(wrong)
        if event or self.terms.limits:
            force = read_roster(root, str(path), printable(path.stem), self._roster_budget(force))
        return Opened(force, path, path.stem)

    def _roster_budget(self, force: Force) -> dict[str, Number]:
        event = self.terms.event
        budget: dict[str, Number] = dict.fromkeys(force.limits, 0) if event else {}
        names = {fold(name): name for name in force.costs} | {"": next(iter(force.costs), "pts")}
        for key, words in (*(event.limits if event else ()), *self.terms.limits):
            if fold(key.text) not in names:
                message = f"This roster has no cost called “{shorten(key.text)}”."
                raise unreadable(key.place, message, suggest(key.text, force.costs))
            try:
                budget[names[fold(key.text)]] = read_number("".join(w.text for w in words))
            except ValueError as error:
                raise unreadable(key.place, f"{error}.", "Give a number such as 2000.") from None
        return budget


def _wrong_game(place: Place, game: str, event: Event) -> Finding:
    message = f"This list is for {shorten(game)}, and the event plays {shorten(event.game.text)}."
    return Finding("wrong-game", place, message, "Enter a list for the event's game.")


def _photo_findings(force: Force, folder: Path) -> Iterator[Finding]:
    for unit in (unit for unit in force.walk() if unit.image):
        path = within(folder, unit.image)
        if path is None:
            message = f"The photo “{shorten(unit.image)}” is outside the list's folder."
            hint = "Move it beside the list, and give just its name."
            yield Finding("image-outside", unit.place, message, hint, address=unit.address)
        elif not os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on a name too long
            message = f"The photo “{shorten(unit.image)}” is missing, so the card has none."
            hint = "Put it in the list's folder, or remove `image`."
            yield Finding("image-missing", unit.place, message, hint, "warning", unit.address)


def _drift(force: Force, stamp: "Stamp") -> Iterator[Finding]:
    game = force.game
    now = {id_: as_json(cost) for id_, cost in force.costs.items()}
    repriced = any(now.get(id_, cost) != cost for id_, cost in stamp.costs.items())
    if stamp.catalog and (repriced or (stamp.catalog, stamp.version) != (game.id, game.version)):
        names = {currency.id: currency.name for currency in game.currencies}
        then = ", ".join(f"{cost:g} {names.get(id_, id_)}" for id_, cost in stamp.costs.items())
        today = ", ".join(
            currency.amount(force.costs[currency.id]) for currency in force.currencies
        )
        message = (
            f"It was printed with catalog {shorten(stamp.catalog)} {shorten(stamp.version)} at "
            f"{shorten(then, 120)}; with {game.id} {game.version} it is {today}."
        )
        yield Finding("other-catalog", Place(force.file), message, "Print it again.", "warning")
