"""Holds what the app gives beside what the command line does."""

import json
from pathlib import Path

from playwright.sync_api import expect

from builder.model.words import file_stem
from tests.support import rasters, save, text_of

FETCH = "async (_, url) => (await musterHost.fetch(url)).text()"


def compare_with_native(tab, muster, path, *flags, cards=True):
    """The file has been dropped on the app already, and so has been renamed."""
    name = file_stem(path.stem) + path.suffix
    path, address = save(path.read_bytes(), f"native/{name}"), f"{tab.url}#/lists/{name}"
    tab.top.goto(address)
    expect(tab(f"#workbench[data-url$='/{name}']")).to_be_visible()
    (report,) = json.loads(muster("check", path, "--json", *flags).stdout)
    assert ("legal" in tab("#verdict").get_attribute("class").split()) == report["legal"]
    findings = " ".join(tab("#findings").text_content().split())
    assert [each for each in report["findings"] if each["message"] not in findings] == []
    for style in ("text", "csv"):
        shown = muster("show", path, "--format", style, *flags).stdout
        assert tab("body").evaluate(FETCH, f"{address}/as/{style}").split() == shown.split()
    if cards:
        saved, ours = tab.settled().click("#open-print").saved("#print-cards")
        muster("cards", path, "--app-url", tab.url, "--force", *flags)
        native = Path("output", saved).read_bytes()
        assert text_of(ours) == text_of(native)
        pictures = [[page.tobytes() for page in rasters(pdf, 100)] for pdf in (ours, native)]
        assert pictures[0] == pictures[1]
