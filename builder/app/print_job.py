"""Cards and sheets for one list, with everything that the renderers need handed to them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from builder.app.files import write
from builder.app.host import Host, NoSheetPrinter
from builder.app.opened import Opened
from builder.app.parcels import parcel_of
from builder.documents.validation import validate
from builder.documents.yaml_tree import node_of
from builder.exchange import list_code
from builder.exchange.parcel import Parcel
from builder.model.findings import Finding, MusterError, Place
from builder.model.force import Force
from builder.model.layout_options import Layout
from builder.model.links import codes_of
from builder.model.odds import Odds
from builder.model.unit import Unit
from builder.model.words import series, slug
from builder.render.cards.card import Card
from builder.render.cards.deck import Deck, Design
from builder.render.cards.imposition import misfit
from builder.render.cards.shapes import Face, Photo
from builder.render.cards.shared_pages import Cut
from builder.render.fonts import Fonts

if TYPE_CHECKING:
    from builder.render.sheet.page import Sheet

_PNG_DPI = 300
PageDrawer = Callable[[bytes, int], Iterator[bytes]]  # from a PDF and its dots to the inch


def _unheard(_: str) -> None:
    pass


@dataclass
class PrintJob:
    opened: Opened
    host: Host
    options: Mapping[str, Any] = field(default_factory=dict)  # these win over the list's `print`
    even_if_illegal: bool = False
    only: Sequence[str] = ()
    font_files: Sequence[Path] = ()
    templates: Path | None = None
    versus: Opened | None = None
    situations: Sequence[str] = ()
    progress: Callable[[str], None] = _unheard
    _warnings: list[Finding] = field(default_factory=list)
    _photos: dict[str, Photo | None] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not (self.force.legal or self.even_if_illegal):
            raise MusterError(*self.force.findings)
        if "colour" in self.options:
            self.opened = replace(self.opened, force=self.force.in_colour(self.layout.colour))

    @property
    def force(self) -> Force:
        return self.opened.force

    @property
    def warnings(self) -> list[Finding]:
        """Those that came of printing, to be asked for afterwards."""
        return [*self._warnings, *self.fonts.warnings(self.force.file)]

    @cached_property
    def layout(self) -> Layout:
        own = self.opened.layout or Layout()
        given, problems = validate(Layout, node_of(self.options, Place("print options")))
        if given is None or problems:
            raise MusterError(*problems)
        changes = {key: getattr(given, key) for key in given.model_fields_set}
        return own.model_copy(update=({"app_url": None} if given.base_url else {}) | changes)

    @cached_property
    def fonts(self) -> Fonts:
        return Fonts(self.font_files, self.host.fonts)

    @cached_property
    def parcel(self) -> Parcel | None:
        link = self.force.link if self.layout.app_url else None
        return parcel_of(self.force, self.opened.stem, link)

    def rehearse(self) -> list[Finding]:
        """What printing would warn of or refuse, found without drawing anything."""
        try:
            self.fonts.cover(self.sheet.page())
            if finding := misfit(self.deck().layout, self.force.file):
                raise MusterError(finding)
        except MusterError as error:
            return [*error.findings, *self.warnings]
        return self.warnings

    def warn(self, finding: Finding) -> None:
        self._warnings.append(finding)

    def linked_to(self, link: str, codes: Mapping[str, str] | None = None) -> "PrintJob":
        """With `codes`, those that the page has given its units for good."""
        force = replace(self.force, link=link, codes=codes or {})
        return self.but(opened=replace(self.opened, force=force))

    def but(self, **changes: Any) -> "PrintJob":
        """With nothing yet laid out."""
        return replace(self, **changes, _warnings=[], _photos={})

    def build(self, folder: Path) -> list[Path]:
        stem = self.opened.path.stem
        return [write(folder / f"{stem}-{end}", data) for end, data in self.printouts().items()]

    def printouts(self) -> dict[str, bytes]:
        """The cards and the sheet, by the ends of their file names."""
        cards = {"cards.pdf": self.cards_pdf()}
        try:
            return cards | {"sheet.pdf": self.sheet_pdf()}
        except NoSheetPrinter as error:
            (cause,) = error.findings
            message = f"{cause.message} So this one is HTML: print it from a browser."
            if not self.host.is_in_a_browser:  # where that is how every sheet is printed
                self.warn(replace(cause, message=message, severity="warning"))
            return cards | {"sheet.html": self.sheet_html()}

    def cut_cards(self) -> Cut:
        """To share their pages with other decks."""
        deck = self.deck()
        return Cut(deck.layout, deck.leaves)

    def cards_pdf(self) -> bytes:
        from builder.exchange.pdf_attachments import with_parcel

        deck = self.deck()
        self.progress("Drawing the cards")
        return with_parcel(deck.pdf(), self.parcel) if self.parcel else deck.pdf()

    def card_pictures(self, pages_as_png: PageDrawer) -> Iterator[tuple[str, bytes]]:
        names, pdf = self.deck().loose_faces()
        pictures = pages_as_png(pdf, _PNG_DPI)
        for number, (name, png) in enumerate(zip(names, pictures, strict=True), 1):
            self.progress(f"Drawing picture {number}")
            yield f"{number:02}-{slug(name)[:40] or 'card'}.png", png

    def sheet_html(self) -> bytes:
        return self.sheet.html().encode()

    def sheet_pdf(self) -> bytes:
        if self.host.print_sheet is None:
            message = "A browser makes its own PDF of a sheet."
            raise NoSheetPrinter(Finding("no-printer", Place("muster"), message, "Print the page."))
        return self.host.print_sheet(*self.sheet.for_printer(), self._attachments)

    def faces(self, unit: Unit) -> list[Face]:
        """One unit's card, laid out as it would print."""
        return self._design.faces(self._finished(self._design.card_for(unit)))

    @cached_property
    def _design(self) -> Design:
        force = self.force
        if self.layout.has_links and not force.codes:
            force = replace(force, codes=codes_of(force))
        return Design(force, self.layout, self.fonts, lambda url: self.host.codes.qr(url))

    def _finished(self, card: Card) -> Card:
        """With the parts that only the host can make."""
        name = card.unit.image
        if not (name or card.url):
            return card
        if name not in self._photos:
            self._photos[name] = self._photo(name)
        code = self.host.codes.qr(card.url) if card.url else None
        return replace(card, code=code, photo=self._photos[name])

    def _photo(self, name: str) -> Photo | None:
        photos = self.opened.photos
        if not name or photos is None or photos.presence(name) != "here":
            return None
        try:
            return self.host.pictures.card_photo(*photos.read(name))
        except MusterError as error:
            self._warnings += (
                replace(f, code="bad-image", severity="warning") for f in error.findings
            )
            return None

    @property
    def _attachments(self) -> dict[str, bytes]:
        return self.parcel.attachments if self.parcel else {}

    def deck(self) -> Deck:
        cards = [self._finished(card) for card in self._design.cards(self.only)]
        deck = Deck.of(self._design, cards, self.progress)
        if deck.left_off_backs:
            message = f"The backs have no room for {series(deck.left_off_backs)}."
            hint = "The sheet has it all. For more on the backs, choose a larger size."
            self.warn(Finding("back-full", Place(self.force.file), message, hint, "warning"))
        return deck

    @cached_property
    def sheet(self) -> "Sheet":
        from builder.render.sheet.page import Sheet

        self.progress("Laying out the sheet")
        codes = list_code.encode(self.parcel, self.layout.app_url or "") if self.parcel else None
        return Sheet(
            self.force,
            self.layout,
            self.fonts,
            self.host.codes.qr,
            self._odds(),
            codes,
            self.templates,
            self.versus.force if self.versus else None,
        )

    def _odds(self) -> Odds | None:
        from builder.app.odds_and_fills import odds_between, refuse_another_game

        if self.versus and not (self.force.game.attack or self.situations):
            refuse_another_game(self.force, self.versus.force)
            return None
        if self.versus or self.situations:
            return odds_between(self.opened, self.versus, self.situations).condensed()
        if self.force.dense or not self.force.game.attack:  # a dense force's would fill a page
            return None
        try:
            return odds_between(self.opened).condensed()
        except MusterError as error:
            self._warnings += (replace(finding, severity="warning") for finding in error.findings)
            return None
