"""Every rule of a force, given once, and the words on its page that lead to them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from builder.datasheets.abilities import Ability, is_once_a_game, stem_of
from builder.datasheets.lookups import in_order_of_play, listed_under
from builder.model.guide import Guide
from builder.model.words import fold


@dataclass(slots=True, eq=False)
class Article:
    id: str
    ability: Ability
    is_generic: bool
    names: dict[str, None] = field(default_factory=dict)
    holders: dict[int, None] = field(default_factory=dict)  # by their places on the page

    @property
    def name(self) -> str:
        return " / ".join(self.names)

    @property
    def term(self) -> "Term":
        return Term(self.name, self)


class Term(NamedTuple):
    """A word to tap. With no article, the data has no rule for it."""

    name: str
    article: Article | None
    is_once_a_game: bool = False

    @property
    def is_shown_in_full(self) -> bool:
        """A unit's own ability is read with it. A rule that many have waits to be tapped."""
        return self.article is not None and not self.article.is_generic


class Glossary:
    def __init__(self, guide: Guide) -> None:
        self._guide = guide
        self._articles: dict[tuple[str, ...], Article] = {}
        self._by_stem: dict[str, list[Article]] = defaultdict(list)
        self._in_play: dict[Article, None] = {}

    def add(self, ability: Ability, holder: int, is_generic: bool, is_own: bool = True) -> None:
        """One that is not the holder's own only explains a keyword of its weapons."""
        if ability.is_brief:
            return
        if ability.likeness not in self._articles:
            new = Article(f"rule-{len(self._articles) + 1}", ability, is_generic)
            self._articles[ability.likeness] = new
            self._by_stem[stem_of(ability.name).strip()].append(new)
        article = self._articles[ability.likeness]
        article.names[ability.name] = article.holders[holder] = None
        if is_own:
            self._in_play[article] = None

    def term_for(self, ability: Ability, holder: int) -> Term:
        if ability.is_brief:
            return self._term(ability.in_brief, self.keyword(ability.name, holder).article)
        return self._term(ability.name, self._articles[ability.likeness])

    def keyword(self, name: str, holder: int) -> Term:
        return self._first_of(name, [stem_of(name).strip()], holder)

    def weapon_keyword(self, name: str, holder: int) -> Term:
        """`Anti-Fly 4+` is explained by a rule called Anti."""
        words = stem_of(name).split()
        starts = (" ".join(words[:count]) for count in range(len(words), 0, -1))
        return self._first_of(name, starts, holder)

    @property
    def articles(self) -> list[Article]:
        return sorted(self._articles.values(), key=lambda article: fold(article.name))

    @property
    def by_phase(self) -> dict[str, list[Article]]:
        phases = defaultdict(list)
        for article in self._in_play:
            for phase in listed_under(article.ability, self._guide, article.is_generic):
                phases[phase].append(article)
        return {name: phases[name] for name in in_order_of_play(phases, self._guide)}

    def _first_of(self, name: str, stems: Iterable[str], holder: int) -> Term:
        """Another unit's own ability may share a keyword's name, and is not its rule."""
        for stem in stems:
            called = self._by_stem.get(stem, ())
            its = [article for article in called if holder in article.holders]
            if found := its or [article for article in called if article.is_generic]:
                return self._term(name, found[0])
        return self._term(name, None)

    def _term(self, name: str, article: Article | None) -> Term:
        said = (name, article.ability.terms, article.ability.rule.text) if article else (name,)
        return Term(name, article, any(is_once_a_game(text, self._guide) for text in said))
