"""What a list still lacks, such as a general, put as choices that would each supply it."""

from collections.abc import Iterator
from itertools import islice

from builder.model.edits import Action, Edit
from builder.model.form import Group, Item, Option
from builder.model.words import digest
from builder.rules.bsdata.building.blurbs import price_of
from builder.rules.bsdata.engine.army import Pick
from builder.rules.bsdata.engine.army_wide import is_army_wide
from builder.rules.bsdata.engine.breaches import breaches_of
from builder.rules.bsdata.engine.looks import shown_name, title_of
from builder.rules.bsdata.engine.remedies import ways_to_meet, with_bearers
from builder.rules.bsdata.lists.outline import Line, Outline, key_to
from builder.rules.bsdata.lists.resolve import Resolved
from builder.rules.bsdata.telling.limits import question_for

_MOST_ASKED, _MOST_OFFERED, _MOST_IN_VIEW = 8, 60, 9


def questions_for(resolved: Resolved, line: Line) -> Iterator[Item]:
    """Those of one force. A setting's own options are in the form already."""
    if not any(each.address == line.address for each in resolved.force.questions):
        return
    outline, army = resolved.outline, resolved.muster.army
    asked = {question_for(tally): tally for tally in breaches_of(army).limits}
    ours = (
        (question, tally)
        for question, tally in asked.items()
        if question and not is_army_wide(tally.pick.top)
        if (outline.line_of(tally.scope) if isinstance(tally.scope, Pick) else outline.whole)
        is line
    )
    for question, tally in islice(ours, _MOST_ASKED):
        id_ = f"ask-{digest(question)}"
        ways = ways_to_meet(tally) or list(islice(with_bearers(tally), _MOST_OFFERED))
        options = tuple(filter(None, (_answer(id_, way, outline) for way in ways[:_MOST_OFFERED])))
        if options:
            is_open = len(options) <= _MOST_IN_VIEW
            is_one = is_open and tally.room == 1
            note = "choose one" if is_one else f"choose from {len(options)}"
            yield Group("branch", (Group("tiles", options),), question, note, id_, is_open, True)


def _answer(question: str, offer: Pick, outline: Outline) -> Option | None:
    if offer.is_force:
        home = outline.entry_of(offer.parent) if offer.parent else outline.whole
        edit = Edit(Action.ADD_FORCE, (home or outline.whole).identity, offer.entry.id)
        return Option(f"{question}-{digest(offer.entry.id)}", f"Add {shown_name(offer)}", edit)
    line, top = outline.line_of(offer), offer.top
    if line is None or line.pick is None or line.pick not in offer.lineage():
        return None
    key = key_to(offer, line.pick)
    id_ = f"{question}-{digest(line.identity)}-{key}"
    if top.amount or is_army_wide(top):
        edit = Edit(Action.SET_COUNT, line.identity, key, "1")
        return Option(id_, title_of(top), edit, note=shown_name(offer))
    edit = Edit(Action.ADD, line.identity, key)
    about = price_of(top) or top.entry.book.name_of(top.primary)
    note = about if offer is top else f"as {shown_name(offer)} · {about}".removesuffix(" · ")
    return Option(id_, f"Add {shown_name(top)}", edit, note=note)
