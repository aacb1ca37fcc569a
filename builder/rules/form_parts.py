"""The parts of a Form that are the same in every game."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from builder.documents.army_list import Word
from builder.documents.moves import is_within
from builder.documents.terms import NO_TERMS, Terms
from builder.model.edits import WHOLE_LIST, Action, Edit
from builder.model.findings import Place
from builder.model.force import Force
from builder.model.form import Counter, Field, Group, Item, Option
from builder.model.unit import Unit
from builder.rules.unfielded import FIELDED


def menu(id_: str, label: str, edit: Edit, labels: Mapping[str, str]) -> Group:
    """`labels` is by value, and the value of `edit` is the one taken."""
    options = (
        Option("", text, Edit(edit.action, edit.unit, edit.key, value), int(value == edit.value))
        for value, text in labels.items()
    )
    return Group("menu", tuple(options), label, id=id_)


def list_heading(force: Force, factions: Iterable[str]) -> Group:
    items: list[Item] = [
        Field("list-name", "Name", Edit(Action.SET_HEADING, key="name"), force.name),
        Field("list-player", "Player", Edit(Action.SET_HEADING, key="player"), force.player),
    ]
    if labels := {name: name for name in factions}:
        unchosen = {} if force.faction else {"": "Choose one"}
        edit = Edit(Action.SET_HEADING, key="faction", value=force.faction)
        items.append(menu("list-faction", "Faction", edit, unchosen | labels))
    return Group("row", tuple(items))


def overruled(terms: Terms) -> Iterator[Item]:
    if terms != NO_TERMS:
        note = (
            "Muster was started with a limit, a ruling or an event of its own. "
            "Where those differ from the list's, they win."
        )
        yield Group("section", (), note=note)


def problem_at(force: Force, *places: Place) -> str:
    """What is wrong with the value that was typed there, if anything is."""
    wrong = (f.message for f in force.findings if f.code == "bad-value" and f.place in places)
    return next(wrong, "")


def unit_actions(unit: Unit) -> tuple[Option, ...]:
    whole = repr([(u.name, u.count, u.notes, u.image, u.kit, u.written.stats) for u in unit.walk()])
    return (
        Option("copy", "Copy", Edit(Action.COPY, unit.identity)),
        Option("up", "Move up", Edit(Action.SHIFT, unit.identity, "up")),
        Option("down", "Move down", Edit(Action.SHIFT, unit.identity, "down")),
        Option("remove", "Remove", Edit(Action.REMOVE, unit.identity), removes=whole),
    )


def fielding(force: Force, unit: Unit) -> tuple[Option, ...]:
    """A unit inside one that is not fielded has no say."""
    if unit.is_fielded:
        return (Option("fielded", "Leave out", replace(_set(unit, FIELDED), value="false")),)
    home = force.unit_at(unit.address[:-1])
    can_return = home is None or home.is_fielded
    return (Option("fielded", "Field it", _set(unit, FIELDED)),) if can_return else ()


def name_and_count(force: Force, unit: Unit, typed_count: Word | None) -> tuple[Item, ...]:
    own_name = unit.name if unit.name != unit.type_name else ""
    problem = problem_at(force, typed_count.place) if typed_count else ""
    count = typed_count.text if typed_count and problem else str(unit.count)
    return (
        Field("name", "Name", _set(unit, "name"), own_name, unit.type_name, "name"),
        Counter("count", "Count", _set(unit, "count"), count, problem=problem, least=1),
    )


def group_menu(
    force: Force, unit: Unit, holders: Iterable[Unit], label: str = "Group", top: str = "None"
) -> Group:
    """Offers the group that it is in, and any of `holders` but those inside it."""
    home = force.unit_at(unit.address[:-1])
    offered = {holder.address for holder in holders} | {unit.address[:-1]}
    homes = [
        each
        for each in force.walk_outline()
        if each.address in offered and not is_within(each.address, unit.address)
    ]
    names = force.told_apart(homes)
    labels = {each.identity: " › ".join((*each.groups, names[each.identity])) for each in homes}
    edit = Edit(Action.MOVE, unit.identity, value=home.identity if home else WHOLE_LIST)
    return menu("group", label, edit, {WHOLE_LIST: top} | labels)


def notes_and_photo(unit: Unit) -> Iterator[Item]:
    yield Field("notes", "Notes for the card", _set(unit, "notes"), unit.notes, takes="paragraph")
    label = "Change the photo" if unit.image else "Add a photo"
    photo = Field("photo", label, _set(unit, "image"), takes="photo")
    removal = Option("no-photo", "Remove the photo", photo.edit)
    yield Group("buttons", (photo, removal) if unit.image else (photo,))


def _set(unit: Unit, key: str) -> Edit:
    return Edit(Action.SET_FIELD, unit.identity, key)
