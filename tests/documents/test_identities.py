"""Which entry is which, after a change that was made outside Muster or by an undo."""

import pytest

from builder.documents.list_file import ListFile

LEFT, RIGHT = "{name: Left, units: [Scout]}", "{name: Right, units: [Scout]}"


def whence(before, after):
    """For each entry afterwards, the address that its identity had. None for a new identity."""
    old = ListFile.from_text(f"units: [{before}]", "a.yaml")
    addresses = {identity: address for address, identity in old.identities.items()}
    new = old.rewritten(f"units: [{after}]")
    return [addresses.get(identity) for identity in new.identities.values()]


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("Tank, Scout", "Titan, Scout, Tank", [None, (1,), (0,)]),
        ("Scout, Scout, Tank", "Tank, Scout, Scout", [(2,), (0,), (1,)]),
        ("Scout, Scout", "Scout", [None]),
        ("{name: A, type: Tank}", "Scout, {name: B, type: Tank}", [None, (0,)]),
        ("{name: A, type: Tank}", "Scout, {name: A, type: Titan}", [None, (0,)]),
        (f"{LEFT}, {RIGHT}", f"{RIGHT}, {LEFT}", [(1,), (1, 0), (0,), (0, 0)]),
        (
            "{name: A, units: [{units: [Scout]}]}, {name: B, units: [{units: [Scout]}]}",
            "{name: B, units: [{units: [Scout]}]}, {name: A, units: [{units: [Scout]}]}",
            [(1,), (1, 0), (1, 0, 0), (0,), (0, 0), (0, 0, 0)],
        ),
        (
            f"{LEFT}, {RIGHT}",
            f"Scout, {LEFT}, {{name: Right}}",
            [(1, 0), (0,), (0, 0), (1,)],
        ),
    ],
    ids=["moved", "twins", "a twin gone", "renamed", "changed", "groups", "nested", "moved out"],
)
def test_an_identity_follows_its_entry(before, after, expected):
    assert whence(before, after) == expected
