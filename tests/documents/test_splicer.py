import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from builder.documents.splicer import Splicer
from builder.documents.yaml_writer import list_text

TEXT = """\
# My list
name: Null   # as typed
game: g
units:
  # the boss
  - name: +1
    weapon: A   # keep this
    count:

  - &twin {weapon: B, armour: [C, D]}
  - *twin
  - name: Team
    units:
    - Scout  # fast
    - <<: *twin
      notes: |
        Two
        lines
  - units: [Tank, 2x Infantry]
limit: 5
"""


def splicer(text=TEXT):
    return Splicer.of(text, "list.yaml")


def units(edited):
    return edited.document.root.plain()["units"]


def test_only_the_value_changes():
    assert splicer().put(("units", 0), "weapon", "Z").text == TEXT.replace(
        "weapon: A ", "weapon: Z "
    )


def test_a_new_key_is_one_new_line():
    assert splicer().put(("units", 0), "rank", "X").text == TEXT.replace(
        "count:\n", "count:\n    rank: X\n"
    )


def test_an_alias_changes_alone():
    edited = splicer().put(("units", 2), "weapon", "Z")
    assert edited.text == TEXT.replace("- *twin", "- {weapon: Z, armour: [C, D]}")


def test_an_anchor_changes_alone():
    found = units(splicer().put(("units", 1), "weapon", "Z"))
    assert [entry["weapon"] for entry in (found[1], found[2], found[3]["units"][1])] == [
        "Z",
        "B",
        "B",
    ]


def test_comments_move_with_their_entry():
    text = "units:\n  # first\n  - A  # a\n  - B"
    assert splicer(text).swap(("units", 0), 1).text == "units:\n  - B\n  # first\n  - A  # a"


def test_line_ends_are_kept():
    edited = splicer(TEXT.replace("\n", "\r\n")).insert((), 1, {"name": "New", "count": 2})
    assert "\n" not in edited.text.replace("\r\n", "")


ENTRIES = [
    ("units", 0),
    ("units", 1),
    ("units", 2),
    ("units", 3),
    ("units", 4),
    ("units", 3, "units", 1),
]
LAYOUTS = [TEXT, TEXT.replace("\n", "\r\n"), TEXT.removesuffix("\nlimit: 5\n")]


@pytest.mark.parametrize("text", LAYOUTS, ids=["lf", "crlf", "no-last-line-end"])
@pytest.mark.parametrize("path", ENTRIES, ids=str)
def test_every_change_works_at_every_entry(text, path):
    start = splicer(text)
    before, count = start.node(path).plain(), len(start.node(path[:-1]).items)
    for key in ("name", "weapon", "armour", "count", "notes", "units", "new"):
        for value in ("a: b # c", ["x", "y"], None):
            after = start.put(path, key, value).node(path).plain()
            assert after.get(key) == value
            assert {**after, key: 0} == {**before, key: 0}
    assert len(start.remove(path).node(path[:-1]).items) == count - 1
    assert start.swap(path, 0).node((*path[:-1], 0)).plain() == before
    assert start.insert(path, 0, {"type": "T"}).node((*path, "units", 0)).plain() == {"type": "T"}
    assert start.replace(path, {"a": "1", "b": "2"}).node(path).plain() == {"a": "1", "b": "2"}


@pytest.mark.parametrize(
    "text",
    ["game: g\nunits:\n", "game: g\nunits: []  # none", "game: g", "{game: g}", "units:\ngame: g"],
)
def test_adding_the_first_unit_and_removing_the_last(text):
    added = splicer(text).insert((), 0, {"type": "Tank", "count": 2})
    assert units(added) == [{"type": "Tank", "count": "2"}]
    assert not units(added.remove(("units", 0)))


@settings(max_examples=150)
@given(
    st.text(
        st.characters(exclude_categories=["C", "Z", "M"]) | st.sampled_from(" :#-'\""), min_size=1
    )
    .map(str.strip)
    .filter(bool)
)
def test_any_text_is_written_so_that_it_reads_back(name):
    assert splicer(list_text({"name": name})).document.root.text_of(
        "name"
    ) == unicodedata.normalize("NFC", name)
