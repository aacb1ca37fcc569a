"""The browser builder, with none of the desktop's parts: no folder, no Pango and no pictures."""

import re
import subprocess
import sys
from contextlib import nullcontext
from dataclasses import is_dataclass
from pathlib import Path

import jinja2
import pytest

from builder.app.folder_store import FolderStore
from builder.app.host import Host
from builder.app.opener import Opener
from builder.app.store import Changed, NoSuchList, Stored
from builder.web.flask_app import create_app
from tests.support import save, text_of

SQUAD = b"game: modern-miniature-combat\nlimit: 30\nunits: [{name: Ann, weapon: RPK}]\n"


class Pocket:
    """As much of a Store as editing and printing need."""

    title, photos = "Pocket", None

    def __init__(self, lists):
        self.lists, self.papers = lists, {}
        self.trash = Pocket({}) if lists else None

    def locked(self):
        return nullcontext()

    def read_paper(self, name, paper):
        return self.papers.get((name, paper), b"")

    def write_paper(self, name, paper, data):
        self.papers[name, paper] = data

    def folder_within(self, name):
        return FolderStore(Path(name))

    def names(self):
        return list(self.lists)

    def file_of(self, name):
        return name

    def stamp(self, name):
        return self.lists[name]

    def read(self, name, most_bytes):
        if name not in self.lists:
            raise NoSuchList(name)
        return Stored(self.lists[name])

    def write(self, name, data, expected_version):
        if Stored(self.lists[name]).version != expected_version:
            raise Changed.at(name)
        self.lists[name] = data


@pytest.fixture
def pocket():
    return Pocket({"a.yaml": SQUAD})


@pytest.fixture
def client(pocket):
    host = Host(print_sheet=None, pictures=None, codes=None)
    return create_app(pocket, host, lambda: Opener.with_catalogs(None)).test_client()


def test_a_list_is_edited_and_printed_with_no_file(client, pocket):
    assert "Ann" in client.get("/lists/a.yaml").text
    rename = {"edit": "field", "at": "0", "key": "name", "value": "Bo"}
    client.post("/lists/a.yaml", data=rename | {"version": Stored(SQUAD).version})
    assert pocket.lists == {"a.yaml": SQUAD.replace(b"Ann", b"Bo")}
    assert "Bo" in text_of(client.get("/lists/a.yaml/cards.pdf").data)
    assert list(Path().iterdir()) == []


def modules_within(value, seen):
    """Of everything that a template could reach from a value, by attributes and items."""
    if id(value) in seen:
        return
    seen[id(value)] = value
    yield type(value).__module__
    if is_dataclass(value):
        inside = [getattr(value, name) for name in value.__dataclass_fields__]
    elif isinstance(value, dict):
        inside = value.values()
    else:
        inside = value if isinstance(value, list | tuple) else ()
    for each in inside:
        yield from modules_within(each, seen)


@pytest.mark.parametrize(
    "path",
    [
        "/",
        "/lists/a.yaml",
        "/lists/a.yaml?at=",
        "/lists/a.yaml/previews?at=0",
        "/lists/a.yaml/fill",
    ],
)
def test_a_template_is_handed_nothing_of_an_engine(client, monkeypatch, path):
    handed, render = [], jinja2.Template.render

    def watched(template, **context):
        handed.append(context)
        return render(template, **context)

    monkeypatch.setattr(jinja2.Template, "render", watched)
    assert client.get(path).status_code == 200
    modules = set(modules_within(handed, {}))
    assert any(module.startswith("builder.model") for module in modules)
    assert [m for m in modules if m.startswith(("builder.rules", "builder.documents"))] == []


def test_checking_editing_and_cards_load_nothing_that_a_browser_lacks():
    program = f"""
import builder
from builder.app.folder_store import FolderStore
from builder.app.opener import Opener
from builder.desktop.host import DESKTOP
from builder.web.flask_app import create_app
from pathlib import Path
store = FolderStore(Path())
client = create_app(store, DESKTOP, lambda: Opener.with_catalogs(None)).test_client()
edit = dict(edit="copy", at="0", version={Stored(SQUAD).version!r})
assert builder.check("a.yaml")["legal"]
assert client.post("/lists/a.yaml", data=edit).status_code == 200
assert client.get("/lists/a.yaml/cards.pdf").data.startswith(b"%PDF")
"""
    save(SQUAD, "a.yaml")
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-c", program], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr[-500:]
    loaded = set(re.findall(r"\| +(\w+)$", done.stderr, re.MULTILINE))
    assert "reportlab" in loaded
    assert not loaded & {"weasyprint", "zxingcpp", "pypdfium2", "waitress", "pyvips"}
