"""Opens any file that holds a force."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePath
from typing import Protocol

from builder.app.files import read_bytes
from builder.app.formats import Format, format_of, most_bytes
from builder.app.library import Library
from builder.app.night.agreed_game import entered, event_game
from builder.app.opened import Opened
from builder.app.parcels import drift
from builder.app.photos import FolderPhotos, Photos, photo_findings
from builder.documents.army_list import game_of_list
from builder.documents.list_file import ListFile
from builder.documents.terms import NO_TERMS, Terms
from builder.documents.yaml_tree import YAML_SUFFIXES, decode
from builder.exchange import list_code
from builder.exchange.parcel import Parcel
from builder.model.findings import Finding, Hint, MusterError, unreadable
from builder.model.pasted import Pasted
from builder.rules.protocol import Workbook


class Referee(Protocol):
    def judge(self, opened: Opened) -> Opened:
        """With its player, and with what an event has to say once it has been worked out."""

    def warnings(self) -> list[Finding]: ...


@dataclass(frozen=True, slots=True)
class Opener:
    """The readers of PDFs, rosters and pasted text are imported only for a file that needs them."""

    library: Library
    terms: Terms = NO_TERMS
    as_saved: bool = False  # whether a roster is left as it was saved, even with its game at hand
    referee: Referee | None = None

    @classmethod
    def with_catalogs(cls, folder: str | os.PathLike[str] | None) -> "Opener":
        return cls(Library([Path(folder)] if folder else []))

    def warnings(self) -> list[Finding]:
        """Of its event. Raises MusterError for a ban that is certain to be mistyped."""
        return self.referee.warnings() if self.referee else []

    def open(self, path: Path) -> Opened:
        format_of(path)  # a file of the wrong kind is told so, whatever its size
        data = read_bytes(path, most_bytes(path))
        return self.read(data, str(path), FolderPhotos(path.parent))

    def read(self, data: bytes, file: str, photos: Photos) -> Opened:
        match format_of(file):
            case Format.LIST:
                return self._read_text(decode(data, file), file, photos)
            case Format.PDF:
                from builder.exchange.pdf_attachments import parcel_in

                if parcel := parcel_in(data, file):
                    return self.open_parcel(parcel, file)
                hint = Hint(
                    "If it shows a list code, `muster import` reads it. Or ask for the list.",
                    "If it shows a list code, drop it on the home page to have that read.",
                )
                raise unreadable(file, "This PDF has no Muster list attached.", hint)
            case Format.ROSTER:
                from builder.app.rosters import open_roster

                return self._finished(open_roster(data, file, self))

    def open_list(self, list_file: ListFile, photos: Photos) -> Opened:
        return _with_photos(self._finished(self._under_its_rules(list_file)), photos)

    def reopen(self, workbook: Workbook, photos: Photos) -> Opened:
        """A workbook that this opener gave, or an edit of one."""
        if self.terms.event:  # which has its own say
            return self.open_list(workbook.list_file, photos)
        return _with_photos(self._finished(Opened(workbook.force, workbook, editable=True)), photos)

    def open_code(self, texts: Sequence[str], file: str) -> Opened:
        """From the parts of a list code, or links that hold them."""
        list_code.refuse_a_bare_link(" ".join(texts), file)
        return self.open_parcel(list_code.decode(texts, file), file)

    def open_parcel(self, parcel: Parcel, file: str) -> Opened:
        stem = parcel.stamp.stem or PurePath(file).stem
        opened = self._under_its_rules(ListFile.from_text(parcel.text, file, stem))
        warnings = drift(opened.force, parcel.stamp)
        return self._finished(replace(opened, editable=False).with_findings(*warnings))

    def _read_text(self, text: str, file: str, photos: Photos) -> Opened:
        is_yaml = PurePath(file).suffix.lower() in YAML_SUFFIXES
        if not is_yaml and list_code.is_or_has_code(text):
            return self.open_code([text], file)
        try:
            list_file = ListFile.from_text(text, file, PurePath(file).stem)
            game_of_list(list_file.document)
        except MusterError:
            from builder.exchange.text_lists import pasted_list

            if names_a_game(text) or not (pasted := pasted_list(text, file)):
                raise
            if not is_yaml:
                return self._finished(self.transcribed(pasted))
            hint = Hint(
                "End its name in .txt, or make a list from it with `muster import`.",
                "Paste it on the home page.",
            )
            raise unreadable(file, "This is a list as text, and not a list file.", hint) from None
        return self.open_list(list_file, photos)

    def transcribed(self, pasted: Pasted) -> Opened:
        """With its findings, and its units' places, at the lines of what was pasted."""
        from builder.app.pasted_lists import at_its_lines, transcript_of

        event = self.terms.event
        game = event_game(self.library, event) if event and not pasted.game else None
        transcript = transcript_of(pasted, self.library, game)
        list_file = ListFile.from_text(transcript.text, pasted.file, PurePath(pasted.file).stem)
        opened = self._under_its_rules(list_file)
        force = at_its_lines(opened.force, transcript)
        return replace(opened, force=force, editable=False, goes_by_its_file=True)

    def _under_its_rules(self, list_file: ListFile) -> Opened:
        if self.terms.event:
            return entered(self.library, list_file, self.terms, self.terms.event)
        game = self.library.game(game_of_list(list_file.document))
        workbook = self.library.rules_of(game).open(game, list_file, self.terms)
        return Opened(workbook.force, workbook, editable=True)

    def _finished(self, opened: Opened) -> Opened:
        """With its game's guide, in its own colour, and judged by any referee."""
        force, workbook = opened.force, opened.workbook
        guidance, mistakes = self.library.guides.for_game(force.game) if force.dense else (None, [])
        warnings = [*map(_as_passed_over, mistakes), *(guidance.doubts(force) if guidance else ())]
        force = guidance.applied_to(force) if guidance else force
        if workbook:
            opened = replace(opened, layout=workbook.layout, stem=workbook.list_file.stem)
            force = force.in_colour(workbook.layout.colour)
        opened = replace(opened, force=force).with_findings(*warnings)
        return self.referee.judge(opened) if self.referee else opened


def names_a_game(text: str) -> bool:
    """As a list file does, even one that is not sound YAML."""
    return bool(re.search(r"^game\s*:", text, re.MULTILINE | re.IGNORECASE))


def _as_passed_over(mistake: Finding) -> Finding:
    message = f"This guide was not used. {mistake.message}"
    return replace(mistake, code="broken-guide", message=message, severity="warning")


def _with_photos(opened: Opened, photos: Photos) -> Opened:
    return replace(opened, photos=photos).with_findings(*photo_findings(opened.force, photos))
