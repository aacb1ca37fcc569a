"""A whole night's cards as one PDF, and its sheets as another."""

from collections.abc import Sequence
from dataclasses import replace

from builder.app.batches import Batch
from builder.app.print_job import PrintJob
from builder.model import input_bounds
from builder.model.colours import one_each
from builder.model.findings import refusal
from builder.model.layout_options import Layout
from builder.model.words import one_line
from builder.render.cards.shared_pages import shared_pdf
from builder.render.fonts import Fonts

# No player's list has a say in these, where pages are shared.
_OF_THE_PAGE = ("paper", "size", "landscape", "bleed", "one_per_page", "backs", "ink_saver")


def side_by_side(jobs: Sequence[PrintJob]) -> list[PrintJob]:
    """Each in its own colour, and with a player's name, if only that of its file."""
    usual = Layout().model_dump(include=set(_OF_THE_PAGE))
    layouts = [(job.opened.layout or Layout()).model_copy(update=usual) for job in jobs]
    colours, ready = one_each([layout.colour for layout in layouts]), []
    for job, own, colour in zip(jobs, layouts, colours, strict=True):
        force = replace(job.force, player=job.force.player or one_line(job.opened.path.stem))
        opened = replace(job.opened, force=force, layout=own)
        ready.append(job.but(opened=opened, options={"colour": colour, **job.options}))
    return ready


def all_cards(jobs: Sequence[PrintJob], title: str, batch: Batch) -> bytes:
    """Empty if none could be printed. So are the next two."""
    decks, cards = {}, 0
    for at, deck in batch.each(PrintJob.cut_cards, jobs):
        decks[at], cards = deck, cards + len(deck.leaves)
        if cards > input_bounds.CARDS:
            message = f"One printout has at most {input_bounds.CARDS:,} cards."
            raise refusal("too-big", title, message, "Print the entries in several goes.")
    batch.progress("Drawing the pages")
    in_order = (decks[at] for at in sorted(decks))
    return shared_pdf(in_order, _fonts(jobs), f"{title}: unit cards") if decks else b""


def all_sheets_pdf(jobs: Sequence[PrintJob], title: str, batch: Batch) -> bytes:
    from builder.exchange.pdf_pages import end_to_end

    sheets = sorted(batch.each(PrintJob.sheet_pdf, jobs))
    named = ((jobs[at].force.owner, pdf) for at, pdf in sheets)
    return end_to_end(named, f"{title}: sheets") if sheets else b""


def all_sheets_html(jobs: Sequence[PrintJob], title: str, batch: Batch) -> bytes:
    from builder.render.sheet.binder import bound

    pages = [page for _, page in sorted(batch.each(_page_of, jobs))]
    return bound(pages, _fonts(jobs), f"{title}: sheets").encode() if pages else b""


def _page_of(job: PrintJob) -> str:
    job.fonts.cover(page := job.sheet.page(for_browser=True))
    return page


def _fonts(jobs: Sequence[PrintJob]) -> Fonts:
    return Fonts(jobs[0].font_files, jobs[0].host.fonts)
