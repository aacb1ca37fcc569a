"""The names by which a card's code finds its unit. They are printed, so they never change."""

from builder.documents.printed_names import pinned_link
from builder.model.links import numbered
from builder.model.words import digest, shorten
from builder.rules.native.engine.draft import Draft, Resolution


def unit_links(resolution: Resolution, top: Draft) -> dict[Draft, str]:
    drafts = list(top.inside())
    wanted, pins = [], set()
    for draft in drafts:
        pinned = draft.entry.id
        link = pinned_link(pinned.text) if pinned else digest(*lineage(draft), draft.name)
        wanted.append((link, bool(pinned)))
        if pinned and link in pins:
            message = f"Another unit already has the id “{shorten(pinned.text)}”."
            resolution.report("duplicate-id", draft, pinned.place, message, "Give each its own id.")
        elif pinned:
            pins.add(link)
    return dict(zip(drafts, numbered(wanted), strict=True))


def lineage(draft: Draft) -> tuple[str, ...]:
    """The names of the groups around a unit, outermost first."""
    return (*lineage(draft.parent), draft.parent.name) if draft.parent else ()
