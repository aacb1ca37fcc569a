"""Parsing only what changed gives the very tree that parsing it all does."""

import random

import pytest

from builder.documents import reparse
from builder.documents.yaml_tree import read_document
from builder.model.findings import MusterError
from tests.documents.test_splicer import TEXT
from tests.support import EXAMPLES, TRIES, soldiers

TEXTS = {
    "anchors": TEXT,
    "crlf": TEXT.replace("\n", "\r\n"),
    "indentless": "game: g\nunits:\n- a: 1\n  b:\n  - c\n  -\n  - d\n- |+\n  e\n\n- - f\n  - g\n-",
    "marked": f"---\n{TEXT}...\n",
    "long": soldiers(6),
    **{path.stem: path.read_text("utf-8") for path in (EXAMPLES / "lists").glob("*.yaml")},
}
PIECES = [*"-:#[]{},\"'|>?!x ", "\n", "\n  ", "\n  - ", "\n- ", ": ", "&a ", "*twin", "\n---\n", ""]


def outcome(text, earlier=None):
    def described(node):
        pairs = [(described(p.key), described(p.value)) for p in (node.pairs or {}).values()]
        items = [described(item) for item in node.items or ()]
        where = None if node.empty else (node.place, node.end)
        return where, node.start, node.text, node.flow, node.anchor, pairs, items

    try:
        document = read_document(text, "f", earlier)
    except MusterError as error:
        return None, error.findings
    return document, (described(document.root), document.faults, document.warnings)


def changed(text, dice):
    lines, at = text.splitlines(keepends=True) or [""], dice.randrange(len(text) + 1)
    if dice.random() < 0.6:
        return text[:at] + dice.choice(PIECES) + text[at + dice.choice([0, 0, 1, 5]) :]
    line = dice.randrange(len(lines))
    lines[line : line + dice.randint(0, 2)] = dice.choices(lines, k=dice.randint(0, 2))
    return "".join(lines)


@pytest.mark.parametrize("name", sorted(TEXTS))
def test_any_change_reads_as_the_whole_text_does(name):
    for seed in range(TRIES):
        dice, earlier = random.Random(seed), read_document(TEXTS[name], "f")
        for _ in range(4):
            text = changed(earlier.text, dice)
            document, found = outcome(text, earlier)
            assert found == outcome(text)[1], (earlier.text, text)
            earlier = document or earlier


def test_only_the_entry_that_changed_is_parsed(monkeypatch):
    parsed, events_of = [], reparse.events_of
    monkeypatch.setattr(reparse, "events_of", lambda t, f: parsed.append(t) or events_of(t, f))
    earlier = read_document(TEXT, "f")
    monkeypatch.setattr("builder.documents.yaml_tree.events_of", None)
    document = read_document(TEXT.replace("Scout", "Sniper"), "f", earlier)
    assert parsed == ["    - Sniper  # fast\n"]
    assert document.root.plain()["units"][3]["units"][0] == "Sniper"
