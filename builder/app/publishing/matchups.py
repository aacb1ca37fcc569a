"""The pages of odds between a site's forces."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from itertools import permutations

from builder.app.odds_and_fills import odds_between
from builder.app.opened import Opened
from builder.app.opener import Opener
from builder.app.print_job import PrintJob
from builder.app.publishing.site_folder import SiteFolder
from builder.model.findings import MusterError
from builder.model.words import digest
from builder.render.phone.pages import AGAINST, odds_file, odds_page

# Of one game. Past this, every pair would be far more tables than an evening has games.
_MOST_TO_PAIR_OFF = 6
Pair = tuple[str, str]


def pairs_in(site: SiteFolder) -> list[Pair]:
    names = (name.removesuffix(".html").partition(AGAINST) for name in sorted(site.names()))
    return [
        (mine, theirs)
        for mine, _, theirs in names
        if odds_file(mine, theirs) in site.notes.made_from
    ]


def put_odds(
    site: SiteFolder, jobs: Mapping[str, PrintJob], opener: Opener, progress: Callable[[str], None]
) -> None:
    """Odds that an edit has outdated are worked out again or, if they cannot be, taken away."""
    asked = dict(_asked_for(site, jobs))
    at_hand = {link: job.opened for link, job in jobs.items()}
    at_hand = {theirs: job.versus for (_, theirs), job in asked.items() if job.versus} | at_hand

    @cache
    def opened(link: str) -> Opened | None:
        return at_hand.get(link) or _reopened(site, link, opener)

    answers = [(theirs, mine) for mine, theirs in asked if theirs in site.pages]
    for pair in dict.fromkeys([*asked, *answers, *_likely(site), *pairs_in(site)]):
        name, stamps = odds_file(*pair), (site.pages[k].stamp for k in pair if k in site.pages)
        made_from = digest(*stamps, length=12)
        if site.is_current(name, made_from) and pair not in asked:
            continue
        mine, theirs = map(opened, pair)
        site.drop(name)
        if mine and theirs and mine.force.game.attack:
            progress(f"Working out {mine.force.name} against {theirs.force.name}")
            try:
                odds = odds_between(mine, theirs, asked[pair].situations if pair in asked else ())
            except MusterError:  # past a limit, and the phone then says that it has none
                continue
            site.put(name, odds_page(mine.force, theirs.force, odds).encode(), made_from)


def _asked_for(site: SiteFolder, jobs: Mapping[str, PrintJob]) -> Iterator[tuple[Pair, PrintJob]]:
    links = {link: own for own, page in site.pages.items() for link in page.register.links}
    links |= {job.force.file: link for link, job in jobs.items()}
    for link, job in jobs.items():
        if enemy := job.versus and job.versus.force:
            theirs = links.get(enemy.file) or links.get(enemy.link, enemy.link)
            yield from [((link, theirs), job)] if theirs != link else []


def _likely(site: SiteFolder) -> Iterator[Pair]:
    games = defaultdict(list)
    for link, page in site.pages.items():
        games[page.register.heading.game].append(link)
    for game, links in games.items():
        if game and len(links) <= _MOST_TO_PAIR_OFF:
            yield from permutations(links, 2)


def _reopened(site: SiteFolder, link: str, opener: Opener) -> Opened | None:
    """A list that was published before, if its file still has what its page shows."""
    with suppress(MusterError):
        if link in site.pages and (source := site.source_of(link)):
            opened = opener.open(source)
            if opened.force.fingerprint == site.pages[link].register.heading.fingerprint:
                return opened
    return None
