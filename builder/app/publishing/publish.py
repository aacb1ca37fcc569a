"""Adds lists to a site, or brings their pages up to date. Only what has changed is printed."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from builder.app.batches import Batch
from builder.app.files import stamp_if_any, within
from builder.app.opener import Opener
from builder.app.print_job import PrintJob
from builder.app.publishing.broken_codes import broken_codes, damaged_page
from builder.app.publishing.claims import Claim, claims_of
from builder.app.publishing.matchups import pairs_in, put_odds
from builder.app.publishing.site_folder import INDEX, SiteFolder
from builder.exchange.phone_page import Page, stamp_in
from builder.model.findings import MusterError
from builder.model.register import Register
from builder.model.release import VERSION
from builder.model.words import digest, fold
from builder.render.phone.pages import WORKER, Listed, index_page, offline_worker, phone_page

_PRINTOUTS = ("cards.pdf", "sheet.pdf")
_TOLD_EVERY = 10  # lists, most of which may need no printing


@dataclass(slots=True)
class Published:
    written: list[Path] = field(default_factory=list)
    printed: int = 0
    unchanged: int = 0
    forces: int = 0  # that the site now has


class _Plan(NamedTuple):
    claim: Claim
    register: Register
    job: PrintJob
    made_from: str


def publish(
    jobs: Sequence[PrintJob], site: SiteFolder, opener: Opener, batch: Batch, alone: bool = False
) -> Published:
    """A list that cannot be printed keeps whatever page it had. If they are to be `alone`, the
    site's other forces are taken away."""
    outcome, done = Published(), dict[str, Claim]()
    with site.changing():
        batch.warnings += map(damaged_page, site.damaged)
        claims, outdated = claims_of(jobs, site), list[_Plan]()
        for number, (claim, register) in enumerate(claims, 1):
            if number % _TOLD_EVERY == 0:
                batch.progress(f"Comparing {number} of {len(claims)} with the site")
            try:
                plan, page = _planned(site, claim, register)
            except MusterError as error:
                batch.failed.append((claim.force.file, error))
                continue
            if all(site.is_current(f"{register.link}-{e}", plan.made_from) for e in _PRINTOUTS):
                _put_page(site, plan, page)
                batch.warnings += (*plan.job.warnings, *broken_codes(claim, register))
                done[register.link], outcome.unchanged = claim, outcome.unchanged + 1
            else:
                outdated.append(plan._replace(job=plan.job.but()))
        for at, printouts in batch.each(PrintJob.printouts, [plan.job for plan in outdated]):
            claim, register, job, made_from = outdated[at]
            for end, data in printouts.items():
                site.put(f"{register.link}-{end}", data, made_from)
            _put_page(site, outdated[at], _page_of(job, register, tuple(printouts)))
            batch.warnings += broken_codes(claim, register)
            done[register.link], outcome.printed = claim, outcome.printed + 1
        if done:
            for link in site.pages.keys() - {each.link for _, each in claims} if alone else ():
                site.take_away(link)
            put_odds(site, {link: done[link].job for link in sorted(done)}, opener, batch.progress)
            site.put(WORKER, offline_worker())
            site.put(INDEX, _index_of(site).encode())
            outcome.written, outcome.forces = site.commit(), len(site.pages)
    for link, claim in done.items():
        claim.leave_beside_the_list(site.pages[link].register)
    return outcome


def _planned(site: SiteFolder, claim: Claim, register: Register) -> tuple[_Plan, str]:
    """With its page."""
    site.refuse_if_not_ours(*(f"{link}.html" for link in register.links))
    job = _with_the_sites_address(claim.job, site).linked_to(register.link, register.keys)
    page = _page_of(job, register, _PRINTOUTS)
    return _Plan(claim, register, job, _all_that_is_printed(job, page)), page


def _put_page(site: SiteFolder, plan: _Plan, page: str) -> None:
    register = plan.register
    for link in register.links:
        site.put(f"{link}.html", page.encode())
    site.pages[register.link] = Page(register, stamp_in(page))
    site.note_source(register.link, plan.claim.path)


def _with_the_sites_address(job: PrintJob, site: SiteFolder) -> PrintJob:
    """One that is left off must not take the codes off cards that had them."""
    if job.layout.base_url:
        site.notes.base_url = job.layout.base_url
    elif site.notes.base_url and not job.layout.app_url:
        return replace(job, options={**job.options, "base_url": site.notes.base_url})
    return job


def _page_of(job: PrintJob, register: Register, printouts: Sequence[str]) -> str:
    files = (f"{register.link}-{end}" for end in printouts)
    return phone_page(job.force, register, list(zip(("Cards", "Sheet"), files, strict=True)))


def _all_that_is_printed(job: PrintJob, page: str) -> str:
    """The page and the sheet hold every word and number, and the files are all that is left."""
    home = Path(job.force.file).parent
    photos = (within(home, unit.image) for unit in job.force.walk() if unit.image)
    stamps = [stamp_if_any(path) for path in (*job.font_files, *photos) if path]
    attached = job.parcel and job.parcel.attachments
    options = repr((job.layout, job.only, attached, stamps, VERSION))
    return digest(page, job.sheet.page(), options, length=12)


def _index_of(site: SiteFolder) -> str:
    odds = defaultdict(list)
    for mine, theirs in pairs_in(site):
        odds[mine].append(theirs)

    def place(page: Page) -> tuple[str, ...]:
        heading = page.register.heading
        return fold(heading.name), fold(heading.player or heading.file), page.register.link

    pages = sorted(site.pages.values(), key=place)
    return index_page([Listed(*page, odds[page.register.link]) for page in pages])
