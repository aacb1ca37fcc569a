"""Finds the saves that a game's data keeps among a unit's keywords and abilities."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from builder.datasheets.abilities import Ability, sentences_in
from builder.model.guide import OWN_RULES, Save
from builder.model.phrases import words_of

SCORE = re.compile(r"(?<!\w)(\d)\+(\*?)")
_MOST_SCORES = 4  # that are read from one sentence


class Lifted(NamedTuple):
    save: Save
    score: int
    counts_as: str  # the stat that the odds read it as. Empty where they cannot know its limit
    is_starred: bool
    source: str = ""  # the ability that grants it
    is_all_it_does: bool = False

    def uncounted(self) -> "Lifted":
        return self._replace(counts_as="", is_starred=True, is_all_it_does=False)


def granted_by(ability: Ability, save: Save, models: int) -> list[Lifted]:
    rule = ability.rule
    # A rule's text is the same for all who have it, and any score in it is an example.
    sentences = [] if rule.kind == OWN_RULES else list(filter(None, sentences_in(rule.text)))
    scored = [each for each in sentences if SCORE.search(each)]
    if is_named := bool(save.named.match(rule.name)):
        said = " ".join(scored)
        lifted = [each for one in scored[:_MOST_SCORES] for each in scores_in(save, one, rule.name)]
        lifted = lifted or list(scores_in(save, rule.name))
        if "*" in rule.name + said and not any(each[len("4+*") :] for each in sentences):
            lifted = [each.uncounted() for each in lifted]  # nothing explains its star
    else:
        said = next((each for each in scored if save.says.opens(each)), "")
        # It may be one of several choices, whose limit stands above them.
        lifted = list(scores_in(save, said, rule.text.partition(said)[0])) if said else []
        # The data does not say which of several models an ability is for.
        lifted = [each.uncounted() for each in lifted] if models > 1 else lifted
    is_all = len(SCORE.findall(rule.text if sentences else "")) <= len(lifted)
    is_all = is_all and all(each.counts_as for each in lifted)
    is_all = is_all and (is_named or not (sentences[1:] or " and the " in said))
    return [each._replace(source=rule.name, is_all_it_does=is_all) for each in lifted]


def scores_in(save: Save, sentence: str, heading: str = "") -> Iterator[Lifted]:
    """Each is limited by its own clause, and by all that comes before the first. A later score is
    for the same save if the same word follows it."""
    scores = list(SCORE.finditer(sentence))[:_MOST_SCORES]
    starts = [*(score.start() for score in scores), len(sentence)]
    clauses = [sentence[start:end] for start, end in pairwise(starts)]
    for score, clause in zip(scores, clauses, strict=True):
        if words_of(clause).split()[1:2] == words_of(clauses[0]).split()[1:2]:
            is_starred = bool(score[2]) or "+*)" in heading
            yield _limited(
                save, int(score[1]), is_starred, f"{heading} {sentence[: starts[0]]} {clause}"
            )


def _limited(save: Save, score: int, is_starred: bool, said: str) -> Lifted:
    if not save.limits.find(said):
        return Lifted(save, score, save.id, is_starred)
    known = (id_ for id_, phrases in save.cases if not save.limits.find(phrases.removed_from(said)))
    return Lifted(save, score, next(known, ""), True)
