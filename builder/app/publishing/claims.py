"""Which of a site's pages is each list's own, though the list may have been renamed or moved."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from builder.analysis.succession import is_the_same_list, register_for, units_in_common
from builder.app.folder_store import FolderStore
from builder.app.formats import Format, format_of, is_a_pdf, list_stem
from builder.app.print_job import PrintJob
from builder.app.publishing.site_folder import SiteFolder
from builder.app.registers import Registers
from builder.app.store import NoSuchList
from builder.documents.printed_names import unpinned_list_link
from builder.exchange.roster import roster_link
from builder.model.force import Force
from builder.model.links import free_link, link_in, unnumbered
from builder.model.register import Register
from builder.model.words import fold, one_line


@dataclass(eq=False)
class Claim:
    job: PrintJob
    before: Register | None = None  # None for a list that has never had a page
    may_be: Register | None = None  # for such a list, a page that has lost its own and is like it

    @property
    def force(self) -> Force:
        return self.job.force

    @property
    def id(self) -> str:
        return str((self.force.source or {}).get("id", ""))

    @cached_property
    def path(self) -> Path:
        return Path(os.path.realpath(self.force.file))

    @cached_property
    def remembered(self) -> Register | None:
        """Its page's register as it was last published or served, anywhere."""
        return Registers.for_force(FolderStore(self.path.parent), self.path.name, self.force).latest

    def leave_beside_the_list(self, register: Register) -> None:
        """By this the browser builder knows to keep the page's codes through its edits."""
        store, kept = FolderStore(self.path.parent), Registers(latest=register, published=register)
        with suppress(NoSuchList):
            if not is_a_pdf(self.path) and Registers.of(store, self.path.name) != kept:
                kept.keep_if_possible(store, self.path.name)

    def resemblance(self, page: Register) -> tuple[int, ...]:
        """For a choice among the pages of lists that share a link."""
        return (
            page.heading.fingerprint == self.force.fingerprint,
            page.heading.file in (self.path.stem, self.path.parent.name),
            units_in_common(page, self.force),
            page.link == self.force.link,
        )


def claims_of(jobs: Sequence[PrintJob], site: SiteFolder) -> list[tuple[Claim, Register]]:
    """Each with its page's register as it will be."""
    claims = _each_once([Claim(job) for job in jobs])
    free = {link: page.register for link, page in site.pages.items()}
    sources = {link: site.source_of(link) for link in free}
    for is_its in _WAYS_TO_KNOW_A_PAGE:
        waiting = (claim for claim in claims if not claim.before)
        pairs = [(c, p) for c in waiting for p in free.values() if is_its(c, p, sources[p.link])]
        pairs.sort(key=lambda pair: pair[0].resemblance(pair[1]), reverse=True)
        for claim, page in pairs:
            if not claim.before and page.link in free:
                claim.before = free.pop(page.link)
    taken = {link for page in site.pages.values() for link in page.register.links}
    for claim in claims:
        if not claim.before and claim.remembered and taken.isdisjoint(claim.remembered.links):
            claim.before = claim.remembered
            taken.update(claim.remembered.links)
    for claim in (claim for claim in claims if not claim.before):
        alike = (page for link, page in free.items() if _may_be_its(claim, page, sources[link]))
        claim.may_be = next(alike, None)
    registers = []
    for claim in claims:
        before, link = claim.before, claim.force.link
        if link in taken and not (before and link in before.links):
            link = before.link if before else free_link(link, taken)
        taken.add(link)
        registers.append(register_for(claim.force, before, link))
    return list(zip(claims, _told_apart(claims, registers, free.values()), strict=True))


def _each_once(claims: Sequence[Claim]) -> list[Claim]:
    """A list's own file wins over a PDF of it, which may be older."""
    kept: dict[str, list[Claim]] = defaultdict(list)
    for claim in sorted(claims, key=lambda claim: is_a_pdf(claim.path)):
        namesakes = kept[claim.force.link]
        if not any(_is_the_same_entry(claim, other) for other in namesakes):
            namesakes.append(claim)
    distinct = {claim for namesakes in kept.values() for claim in namesakes}
    return [claim for claim in claims if claim in distinct]


def _is_the_same_entry(one: Claim, other: Claim) -> bool:
    """Two players who bring one starter have lists that are alike in all but their files."""
    is_a_copy = bool(one.force.player) and one.force.fingerprint == other.force.fingerprint
    return is_a_copy or _are_of_one_list(one.path, other.path)


def _are_of_one_list(one: Path, other: Path) -> bool:
    stems = {list_stem(one), list_stem(other)}
    if is_a_pdf(one) and is_a_pdf(other):
        return len(stems) == 1 and one.parent == other.parent
    return one == other or (len(stems) == 1 and (is_a_pdf(one) or is_a_pdf(other)))


def _by_its_pin(claim: Claim, page: Register, source: Path | None) -> bool:
    return link_in(claim.id) == page.link and (source == claim.path or _is_gone(source))


def _by_its_file(claim: Claim, page: Register, source: Path | None) -> bool:
    return source == claim.path and is_the_same_list(page, claim.force)


def _by_what_it_remembers(claim: Claim, page: Register, source: Path | None) -> bool:
    """Its folder has moved, or the browser builder has renamed it."""
    return claim.remembered is not None and claim.remembered.link == page.link and _is_gone(source)


def _by_its_link(claim: Claim, page: Register, source: Path | None) -> bool:
    """While the page's own file is still there, only a player or a chosen `id` says that another
    file is the same list. A pin does not, since it goes along when a file is copied."""
    force, heading = claim.force, page.heading
    if force.link not in (*page.links, unnumbered(page.link)):
        return False
    if source is None or _is_gone(source) or _are_of_one_list(source, claim.path):
        return True
    is_owned = bool(force.player or (claim.id and not link_in(claim.id)))
    return is_owned and (fold(force.player), force.name) == (fold(heading.player), heading.name)


def _by_its_earlier_link(claim: Claim, page: Register, source: Path | None) -> bool:
    """The link that this file would have had under the page's name."""
    if source is not None:
        return False
    force, name, stem = claim.force, page.heading.name, claim.path.stem
    if format_of(claim.path) is Format.ROSTER:
        links = {roster_link(force.game.name, name, stem)}
    else:
        game = str((force.source or {}).get("game", ""))
        links = {unpinned_list_link(game, name, each, stem) for each in (page.heading.player, "")}
    return not links.isdisjoint(page.links) and is_the_same_list(page, force)


def _by_its_units(claim: Claim, page: Register, source: Path | None) -> bool:
    """Its file has been renamed. With an edit as well, it could be another player's starter."""
    heading, force = page.heading, claim.force
    if source is None:
        return heading.fingerprint == force.fingerprint
    if not (source.parent == claim.path.parent and _is_gone(source)):
        return False
    if (heading.game, heading.player) != (force.game.family, force.player):
        return False
    is_unedited = units_in_common(page, force) == len(page.present) == len(list(force.walk()))
    return is_unedited or (bool(force.player) and heading.name == force.name)


def _may_be_its(claim: Claim, page: Register, source: Path | None) -> bool:
    heading, force = page.heading, claim.force
    if not _is_gone(source):
        return source == claim.path
    is_much_alike = source is not None and 2 * units_in_common(page, force) > len(page.present)
    return heading.player == force.player and (heading.name == force.name or is_much_alike)


def _is_gone(source: Path | None) -> bool:
    return source is None or not os.path.isfile(source)  # noqa: PTH113 - it never raises


# The surest first.
_WAYS_TO_KNOW_A_PAGE: tuple[Callable[[Claim, Register, Path | None], bool], ...] = (
    _by_its_pin,
    _by_its_file,
    _by_what_it_remembers,
    _by_its_link,
    _by_its_earlier_link,
    _by_its_units,
)


def _told_apart(
    claims: Sequence[Claim], registers: Sequence[Register], others: Iterable[Register]
) -> list[Register]:
    """Forces with one name and no player go by their files, or by the folders that hold those."""
    everyone = (*registers, *others)
    alike = Counter((each.heading.name, each.heading.player) for each in everyone)
    families = Counter(unnumbered(each.link) for each in everyone)
    told = []
    for claim, register in zip(claims, registers, strict=True):
        heading, path = register.heading, claim.path
        if not heading.player and alike[heading.name, ""] > 1:
            is_shared = families[unnumbered(register.link)] > 1
            file = one_line(path.parent.name if is_shared else path.stem)
            heading = heading.model_copy(update={"file": file})
        told.append(register.model_copy(update={"heading": heading}))
    return told
