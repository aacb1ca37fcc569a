"""Makes a list from pasted text, a paragraph at a time, and names all that it could not place."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from builder.documents.army_list import Word
from builder.documents.list_file import ListFile
from builder.documents.yaml_writer import list_text
from builder.model.findings import Address, Place
from builder.model.pasted import Paragraph, Pasted, Transcript
from builder.model.values import typed
from builder.model.words import end_of, fold, slug
from builder.rules.bsdata.data.systems import Catalogue, System
from builder.rules.bsdata.engine.army import Army
from builder.rules.bsdata.game import by_id, main_currency
from builder.rules.bsdata.lists.choices import read_choices
from builder.rules.bsdata.lists.mustering import Muster
from builder.rules.bsdata.lists.spelling import data_of
from builder.rules.bsdata.pasted.drafts import Draft, Drafter
from builder.rules.bsdata.pasted.headings import forces_of


def list_from_text(system: System, pasted: Pasted, faction: Catalogue | None) -> Transcript:
    book = system.book(faction)
    empty = ListFile.from_text(list_text({"game": system.name}), pasted.file)
    types = book.cost_types
    usual = {id_: each.default_limit for id_, each in types.items() if each.default_limit > 0}
    army = Army(Place(pasted.file), usual | by_id(pasted.limits, types))
    drafter = Drafter(Muster(read_choices(empty), system, army, {}), pasted)
    drafts = [drafter.force(each, army, book) for each in forces_of(pasted, system, book)]
    drafter.finish(drafts)

    first = drafts[0] if drafts else None
    is_plain = first and not drafts[1:] and not (first.choice.name or first.choice.notes)
    entries = first.members if first and is_plain else drafts
    main, limits = main_currency(types.values()), {n: typed(v) for n, v in pasted.limits.items()}
    heading = {
        "name": pasted.name or f"{end_of(faction.name) if faction else system.name} list",
        "game": system.name,
        "player": pasted.player,
        "faction": faction and faction.name,
        "force": first and first.choice.word.text,
        "data": system.version,
        "limit": limits[main] if list(limits) == [main] else limits,
    }
    _tie_leaders([each for top in entries for each in top.walk()])
    units = [data_of(each.finished()) for each in entries]
    text = list_text({key: value for key, value in heading.items() if value} | {"units": units})
    return Transcript(text, drafter.findings, dict(_sources(entries, ())))


def _tie_leaders(drafts: Sequence[Draft]) -> None:
    """By a unit's name where no other has it, and otherwise by an id."""
    by_paragraph = {each.paragraph: each for each in drafts}
    names = Counter(fold(n) for each in drafts for n in {each.choice.name, each.choice.word.text})
    for number, leader in enumerate((each for each in drafts if each.paragraph.joins), 1):
        if led := by_paragraph.get(leader.paragraph.joins or leader.paragraph):
            name = led.choice.name or led.choice.word.text
            if names[fold(name)] > 1 and not led.choice.id:
                led.choice = replace(led.choice, id=f"{slug(name)}-{number}")
            leader.choice = replace(
                leader.choice, joins=Word(led.choice.id or name, led.choice.place)
            )


def _sources(drafts: Sequence[Draft], home: Address) -> Iterator[tuple[Address, Paragraph]]:
    for at, draft in enumerate(drafts):
        yield (*home, at), draft.paragraph
        yield from _sources(draft.members, (*home, at))
