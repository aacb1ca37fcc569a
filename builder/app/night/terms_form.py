"""An event's terms as the fields of a form, and a change to them as a change to its file."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from builder.app.files import YAML_BYTES_ON_DISK, read_bytes, write
from builder.app.library import Library
from builder.app.night.agreed_game import check_event, event_game
from builder.app.night.kept_events import TERMS, KeptEvent, KeptEvents
from builder.app.store import Changed
from builder.documents.list_file import ListFile
from builder.documents.splicer import Splicer
from builder.documents.terms import NO_TERMS, Terms, names_in, read_event
from builder.documents.text_edits import put_row
from builder.documents.yaml_tree import Node, decode, encode_like, read_document, sound_part
from builder.documents.yaml_writer import list_text
from builder.model.edits import WHOLE_LIST, Action
from builder.model.findings import MusterError
from builder.model.form import Group, Item, Option
from builder.model.game import Game
from builder.model.values import TRUTH
from builder.model.words import one_line, shorten, slug

_KEYS = ("name", "game", "limit", "players", "banned", "previous", "may-drop")
_RULING = "ruling-"  # before a switch's id, in the name of its field


class Switch(NamedTuple):
    field: str
    label: str
    options: dict[str, str]  # by value. The game's own comes first


def start(events: KeptEvents, library: Library, fields: Mapping[str, str]) -> KeptEvent:
    game = fields["game"]
    known = {each.id: each for each in library.games()[0]}.get(game)
    title = one_line(fields.get("name", "")) or f"{known.name if known else game} night"
    terms = {"name": title, "game": known.name if known and known.origin == "community" else game}
    if limit := _value_of("limit", fields.get("limit", "")):
        terms["limit"] = limit
    text = list_text(terms)
    check_event(library, Terms(event=read_event(read_document(text, TERMS))))
    return events.add(title, text.encode())


def next_round(events: KeptEvents, last: KeptEvent) -> KeptEvent:
    """With the same terms, and with the files that those name."""
    event, (stem, _, number) = last.event(), last.title.rpartition(" ")
    is_numbered = number.isdecimal() and len(number) < 4
    title = f"{stem} {int(number) + 1}".strip() if is_numbered else f"{last.title}, round 2"
    splicer = _splicer(last).put((), "name", title).put((), "previous", last.as_previous)
    kept = events.add(title, splicer.text.encode())
    if event.catalog and event.catalog.text in last.files():
        kept.add(event.catalog.text, last.read(event.catalog.text))
    return kept


def fields_of(kept: KeptEvent) -> dict[str, str]:
    """As the file has them, even where they are wrong, so that they can be put right."""
    root = sound_part(decode(_data_of(kept), TERMS))
    fields = {key: _text_of(key, root.get(key)) for key in _KEYS}
    rulings = (given := root.get("rulings")) and given.pairs
    for pair in (rulings or {}).values():
        is_on = TRUTH.get((pair.value.text or "").lower(), "")
        fields[_RULING + slug(pair.name)] = str(is_on).lower()
    return fields


def game_name(kept: KeptEvent, library: Library) -> str:
    game = _game_of(kept, library)
    return game.name if game else f"{fields_of(kept)['game']}, which is not at hand"


def switches_of(kept: KeptEvent, library: Library) -> list[Switch]:
    game = _game_of(kept, library)
    if game is None or game.origin == "community":
        return []
    rules = library.rules_of(game)
    workbook = rules.open(game, ListFile.from_text(rules.empty_list(game, "-"), TERMS), NO_TERMS)
    found = []
    for menu in _menus_in(workbook.form(WHOLE_LIST).items):
        options = [each for each in menu.items if isinstance(each, Option)]
        if options and options[0].edit.action is Action.SET_RULING:
            labels = {each.edit.value: each.label for each in options}
            found.append(Switch(_RULING + options[0].edit.key, menu.label, labels))
    return found


def save(kept: KeptEvent, library: Library, changes: Mapping[str, tuple[str, str]]) -> None:
    """Each change is from what its field held to what it is to hold."""
    splicer, now = _splicer(kept), fields_of(kept)
    for key, (was, typed) in changes.items():
        held = now.get(key, was)  # a switch that the file leaves out is as the game has it
        if one_line(held) not in (one_line(was), one_line(typed)):
            message = f"Another window has made “{key}” {shorten(held) or 'empty'}."
            raise Changed.at(TERMS, f"{message} Save again to use yours.")
        if key.startswith(_RULING):
            splicer = put_row(splicer, (), "rulings", key.removeprefix(_RULING), typed)
        elif key in _KEYS:
            splicer = splicer.put((), key, _value_of(key, typed) or None)
    kept.opener(read_event(splicer.document), library).warnings()
    write(kept.terms_file, encode_like(splicer.text, _data_of(kept)))


def _game_of(kept: KeptEvent, library: Library) -> Game | None:
    with suppress(MusterError):
        return event_game(library, kept.event())
    return None


def _menus_in(items: Iterable[Item]) -> list[Group]:
    groups = [each for each in items if isinstance(each, Group)]
    return [m for g in groups for m in ([g] if g.shape == "menu" else _menus_in(g.items))]


def _text_of(key: str, node: Node | None) -> str:
    data = node.plain() if node else ""
    if isinstance(data, dict):
        return ", ".join(f"{name}={value}" for name, value in data.items())
    if key in ("players", "banned"):
        return "\n".join(map(str, data if isinstance(data, list) else names_in(data)))
    return str(data)


def _value_of(key: str, typed: str) -> Any:
    if key in ("players", "banned"):
        return list(filter(None, map(one_line, typed.splitlines())))
    if key == "limit" and "=" in typed:
        pairs = (each.partition("=") for each in names_in(typed))
        return {name.strip(): value.strip() for name, _, value in pairs}
    return one_line(typed)


def _data_of(kept: KeptEvent) -> bytes:
    return read_bytes(kept.terms_file, YAML_BYTES_ON_DISK)


def _splicer(kept: KeptEvent) -> Splicer:
    return Splicer.of(decode(_data_of(kept), TERMS), str(kept.terms_file))
