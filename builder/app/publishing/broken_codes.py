"""Tells a publisher which printed codes no longer lead straight to their unit."""

from collections.abc import Iterator
from pathlib import Path

from builder.model.findings import Finding, Place
from builder.model.force import Force
from builder.model.register import Register
from builder.model.words import series

_REPRINT = "Print the cards in the site again."


def broken_codes(force: Force, before: Register | None, after: Register) -> Iterator[Finding]:
    def warning(code: str, message: str, hint: str) -> Finding:
        return Finding(code, Place(force.file), message, hint, "warning")

    if force.link not in after.links:
        message = (
            f"Another list has the link {force.link}, so this one's page is {after.link}.html. "
            "Cards that were printed before lead to the other page, which offers this one."
        )
        hint = "Use the PDFs in the site, or give each list a `player`."
        yield warning("same-link", message, hint)
    if before and before.heading.game and before.heading.player not in ("", force.player):
        message = f"This list has taken over the page that was {before.heading.player}'s."
        hint = "If it is another player's list, give each its own file and publish both."
        yield warning("other-player", message, hint)
    were_here = {unit.key for unit in before.present} if before else set()
    left = [unit for unit in after.units if unit.has_left and unit.key in were_here]
    if gone := [f"{unit.name} (#{unit.key})" for unit in left if not unit.may_be]:
        message = f"The codes of these now say that they have left the force: {series(gone)}."
        yield warning("code-gone", message, "Throw their cards away.")
    if unsure := [f"{unit.name} (#{unit.key})" for unit in left if unit.may_be]:
        message = (
            "Muster cannot tell which units these are now, so their codes offer a choice: "
            f"{series(unsure)}."
        )
        yield warning("code-unsure", message, f"{_REPRINT} An `id` for each unit prevents this.")
    were_shared = _shared(before) if before else {}
    if shared := [name for code, name in _shared(after).items() if code not in were_shared]:
        message = (
            "These have a link that was another unit's, so a card that is printed from the list "
            f"itself offers both: {series(shared)}."
        )
        yield warning("code-shared", message, "Use the cards in the site, which are right.")


def damaged_page(path: Path) -> Finding:
    message = "This page has been altered, so Muster cannot read its codes or list it in the index."
    hint = "Put back the file that Muster wrote, or publish its list again."
    return Finding("damaged-page", Place(str(path)), message, hint, "warning")


def _shared(register: Register) -> dict[str, str]:
    return {code: units[0].name for code, units in register.owners().items() if units[1:]}
