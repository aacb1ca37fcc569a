"""The names by which a card's code finds its unit. They are printed, so they never change."""

from builder.documents.printed_names import pinned_link
from builder.model.words import digest, shorten
from builder.rules.native.engine.draft import Draft, Resolution


def unit_links(resolution: Resolution, top: Draft) -> dict[Draft, str]:
    links: dict[Draft, str] = {}
    repeats: dict[str, int] = {}
    for draft in top.inside():
        pinned = draft.entry.id
        link = pinned_link(pinned.text) if pinned else digest(*lineage(draft), draft.name)
        repeats[link] = repeats.get(link, 0) + 1
        links[draft] = link if repeats[link] == 1 else f"{link}-{repeats[link]}"
        if pinned and repeats[link] > 1:
            message = f"Another unit already has the id “{shorten(pinned.text)}”."
            resolution.report("duplicate-id", draft, pinned.place, message, "Give each its own id.")
    return links


def lineage(draft: Draft) -> tuple[str, ...]:
    """The names of the groups around a unit, outermost first."""
    return (*lineage(draft.parent), draft.parent.name) if draft.parent else ()
