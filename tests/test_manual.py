"""Follows each page of the manual: saves its files, runs its commands, and looks for its output."""

import re
import shlex

import pytest

from builder.model import input_bounds
from builder.model.words import slug
from builder.rules.native.catalog import definitions
from builder.rules.native.catalog.fields import Strict
from tests.support import ROOT, save

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"```(\w+)(?: title=(\S+))?( append)?\n(.*?)```", re.DOTALL)


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if "```console" in page.read_text("utf-8")],
    ids=lambda page: page.stem,
)
def test_the_examples_work(muster, page):
    files = {}
    for kind, name, append, text in BLOCK.findall(page.read_text("utf-8")):
        if name:
            files[name] = (files[name] if append else "") + text
            save(files[name], name)
        for step in text.split("$ muster ")[1:] if kind == "console" else ():
            command, *expected = step.splitlines()
            result = muster(*shlex.split(command))
            assert result.exit_code in ((0, 1) if expected else (0,)), result.output
            assert [line for line in expected if line not in result.output] == [], result.output


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_reference_has_every_key():
    text = (ROOT / "docs" / "catalog-reference.md").read_text("utf-8")
    models = [
        m for m in vars(definitions).values() if isinstance(m, type) and issubclass(m, Strict)
    ]
    keys = {
        field.alias or slug(name) for model in models for name, field in model.model_fields.items()
    }
    assert [key for key in keys if not re.search(f"`{key}[`:]", text)] == []


def test_the_stated_limits_are_the_real_ones():
    text = (ROOT / "docs" / "figures.md").read_text("utf-8")
    for name, value in vars(input_bounds).items():
        if name.isupper() and name not in ("KB", "MB"):
            assert (
                f"{value // input_bounds.MB} MB" if name.endswith("BYTES") else f"{value:,}"
            ) in text, name
