"""Tells a publisher which printed codes no longer lead straight to their unit."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from builder.app.publishing.claims import Claim
from builder.model.findings import Finding, Place
from builder.model.links import pin_for
from builder.model.register import Register, Registered
from builder.model.words import series


def broken_codes(claim: Claim, after: Register) -> Iterator[Finding]:
    for code, message, hint in (*_of_the_page(claim, after), *_of_its_units(claim, after)):
        yield Finding(code, Place(claim.force.file), message, hint, "warning")


def damaged_page(path: Path) -> Finding:
    message = "This page has been altered, so Muster cannot read its codes or list it in the index."
    hint = "Put back the file that Muster wrote, or publish its list again."
    return Finding("damaged-page", Place(str(path)), message, hint, "warning")


def _of_the_page(claim: Claim, after: Register) -> Iterator[tuple[str, str, str]]:
    force, old = claim.force, claim.may_be
    if force.link not in after.links:
        message = (
            f"Another list has the link {force.link}, so this one's page is {after.link}.html. "
            "Cards that were printed before lead to the other page, which offers this one."
        )
        yield "same-link", message, "Use the PDFs in the site, or give each list a `player`."
    if old:
        whose = " · ".join(filter(None, (old.heading.player, old.heading.name)))
        message = f"This was taken for a new list, so {old.link}.html ({whose}) stays as it was."
        hint = f"If it is that list, delete {after.link}.html and add `id: {pin_for(old.link)}`."
        yield (
            "new-page",
            message,
            hint if force.source else f"If it is outdated, delete {old.link}.html.",
        )


def _of_its_units(claim: Claim, after: Register) -> Iterator[tuple[str, str, str]]:
    if claim.before is None:
        return
    were_here = {unit.key for unit in claim.before.present}
    left = [unit for unit in after.units if unit.has_left and unit.key in were_here]
    if gone := _named(unit for unit in left if not unit.may_be):
        message = f"The codes of these now say that they have left the force: {gone}."
        yield "code-gone", message, "Throw their cards away."
    if unsure := _named(unit for unit in left if unit.may_be):
        message = f"These cannot be told from others now, so their codes offer a choice: {unsure}."
        advice = " An `id` for each unit prevents this." if claim.force.source else ""
        yield "code-unsure", message, f"Print the cards in the site again.{advice}"
    were_shared = _shared(claim.before)
    if shared := _named(unit for code, unit in _shared(after).items() if code not in were_shared):
        message = (
            "These have a link that was another unit's, so a card that is printed from the list "
            f"itself offers both: {shared}."
        )
        yield "code-shared", message, "Use the cards in the site, which are right."


def _shared(register: Register) -> dict[str, Registered]:
    return {code: units[0] for code, units in register.owners().items() if units[1:]}


def _named(units: Iterable[Registered]) -> str:
    return series(f"{unit.name} #{unit.key}" + (unit.gist and f" ({unit.gist})") for unit in units)
