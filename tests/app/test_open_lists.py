"""What the browser builder remembers must never outlast the files that it came from."""

import gc
import weakref
from pathlib import Path

from builder.app.folder_store import FolderStore
from builder.app.library import Library
from builder.app.open_lists import OpenLists
from builder.app.opener import Opener
from builder.app.shelf import Shelf
from tests.support import codes, save

CATALOG = "id: toy\nname: Toy\ntypes: {Orc: {cost: 2}}"


def lists_under(**places):
    lists = OpenLists(FolderStore(Path("lists")), lambda: Opener(Library(**places)))
    lists.shelf = Shelf(lists)
    return lists


def checked(lists):
    return lists.shelf.checked.everything()


def costs(lists):
    forces = lists.open("a.yaml").opened.force, checked(lists)["a.yaml"].force
    return [force.costs["points"] for force in forces]


def test_a_catalog_beside_an_event_is_read_again_once_it_is_saved():
    save(CATALOG, "event/toy.yaml")
    save("game: toy\nunits: [Orc]", "lists/a.yaml")
    lists = lists_under(also=[Path("event")])
    assert costs(lists) == [2, 2]
    unchanged = lists.opener
    assert lists.opener is unchanged
    save(CATALOG.replace("2", "30"), "event/toy.yaml")
    assert costs(lists) == [30, 30]


def test_a_house_catalog_is_used_once_it_is_added():
    save(CATALOG, "games/toy.yaml")
    save("game: toy\nunits: [Orc]", "lists/a.yaml")
    lists = lists_under(folders=[Path("games")])
    assert costs(lists) == [2, 2]
    save(CATALOG.replace("2", "5"), "games/earlier.yaml")
    assert costs(lists) == [5, 5]


def test_a_photo_is_no_longer_missed_once_it_is_there():
    save(CATALOG, "games/toy.yaml")
    save("game: toy\nunits: [{type: Orc, image: orc.jpg}]", "lists/a.yaml")
    lists = lists_under(folders=[Path("games")])
    assert codes(checked(lists)["a.yaml"]) == ["image-missing"]
    save(b"", "lists/orc.jpg")
    assert codes(checked(lists)["a.yaml"]) == []


def test_a_deleted_list_keeps_no_old_catalogs_in_memory():
    save(CATALOG, "games/toy.yaml")
    path = save("game: toy\nunits: [Orc]", "lists/a.yaml")
    lists = lists_under(folders=[Path("games")])
    checked(lists)
    old = weakref.ref(lists.opener.library)
    path.unlink()
    save(CATALOG.replace("2", "30"), "games/toy.yaml")
    checked(lists)
    gc.collect()
    assert old() is None
