"""Adds lists to a site, or brings their pages up to date. Only what has changed is printed."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from importlib.metadata import version
from pathlib import Path

from builder.app.files import stamp_if_any, within
from builder.app.opener import Opener
from builder.app.print_job import PrintJob
from builder.app.publishing.broken_codes import broken_codes, damaged_page
from builder.app.publishing.claims import Claim, claims_of
from builder.app.publishing.matchups import pairs_in, put_odds
from builder.app.publishing.site_folder import INDEX, SiteFolder
from builder.exchange.phone_page import Page, stamp_in
from builder.model.findings import Finding, MusterError
from builder.model.register import Register
from builder.model.words import digest, fold
from builder.render.phone.pages import WORKER, Listed, index_page, offline_worker, phone_page

_PRINTOUTS = ("cards.pdf", "sheet.pdf")
_RELEASE = version("muster-cards")
_TOLD_EVERY = 10  # lists, most of which may need no printing


@dataclass(slots=True)
class Published:
    written: list[Path] = field(default_factory=list)
    warnings: list[Finding] = field(default_factory=list)
    failed: dict[str, MusterError] = field(default_factory=dict)  # by the list's file
    printed: int = 0
    unchanged: int = 0
    forces: int = 0  # that the site now has


def publish(
    jobs: Sequence[PrintJob], folder: Path, opener: Opener, progress: Callable[[str], None]
) -> Published:
    """A list that cannot be printed keeps whatever page it had."""
    site, outcome = SiteFolder(folder), Published()
    with site.changing():
        outcome.warnings += map(damaged_page, site.damaged)
        claims, done = claims_of(jobs, site), {}
        for number, (claim, register) in enumerate(claims, 1):
            if number % _TOLD_EVERY == 0:
                progress(f"Comparing {number} of {len(claims)} with the site")
            step = f"Printing {number} of {len(claims)}: {claim.force.name}"
            try:
                _put_force(site, claim, register, outcome, partial(progress, step))
                done[register.link] = claim
            except MusterError as error:
                if error.findings[0].code == "unwritable":
                    raise
                outcome.failed[claim.force.file] = error
        if done:
            put_odds(site, {link: claim.job for link, claim in done.items()}, opener, progress)
            site.put(WORKER, offline_worker())
            site.put(INDEX, _index_of(site).encode())
            outcome.written, outcome.forces = site.commit(), len(site.pages)
    for link, claim in done.items():
        claim.leave_beside_the_list(site.pages[link].register)
    return outcome


def _put_force(
    site: SiteFolder, claim: Claim, register: Register, outcome: Published, tell: Callable[[], None]
) -> None:
    link = register.link
    job = _with_the_sites_address(claim.job, site).linked_to(link, register.keys)
    page = _page_of(job, register, _PRINTOUTS)
    made_from = _all_that_is_printed(job, page)
    printouts: dict[str, bytes] = {}
    if not all(site.is_current(f"{link}-{end}", made_from) for end in _PRINTOUTS):
        tell()
        printouts = job.printouts()
        if tuple(printouts) != _PRINTOUTS:
            page = _page_of(job, register, tuple(printouts))
    pages = [f"{each}.html" for each in register.links]
    site.refuse_if_not_ours(*pages)
    for end, data in printouts.items():
        site.put(f"{link}-{end}", data, made_from)
    for name in pages:
        site.put(name, page.encode())
    site.pages[link] = Page(register, stamp_in(page))
    site.note_source(link, claim.path)
    outcome.warnings += (*job.warnings, *broken_codes(claim, register))
    if printouts:
        outcome.printed += 1
    else:
        outcome.unchanged += 1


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
    options = repr((job.layout, job.only, attached, stamps, _RELEASE))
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
