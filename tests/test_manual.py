"""Follows each page of the manual: saves its files, runs its commands, and looks for its output."""

import re
import shlex

import pytest

from builder.model import input_bounds
from builder.model.words import slug
from builder.rules import attack_definitions, counters
from builder.rules.fields import Strict
from builder.rules.guides import definitions as guide_definitions
from builder.rules.native.catalog import catalog, definitions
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
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        headings = re.findall("^#+ (.+)", target.read_text("utf-8"), re.MULTILINE) if anchor else []
        assert not anchor or anchor in [slug(each.replace("'", "")) for each in headings]


@pytest.mark.parametrize(
    ("pages", "modules"),
    [
        (["catalog-reference.md"], [catalog, definitions, attack_definitions, counters]),
        (["catalog-reference.md", "guides.md"], [guide_definitions]),
    ],
)
def test_the_reference_has_every_key(pages, modules):
    text = "".join((ROOT / "docs" / page).read_text("utf-8") for page in pages)
    names = [each for module in modules for each in vars(module).values()]
    models = [m for m in names if isinstance(m, type) and issubclass(m, Strict)]
    keys = {
        field.alias or slug(name) for model in models for name, field in model.model_fields.items()
    }
    assert [key for key in keys if not re.search(f"`{key}[`:]", text)] == []


# Each row of the manual's table, with the name of the bound in place of each number.
STATED_BOUNDS = """\
| Its size | {YAML_BYTES} of text
| Values in it | {YAML_VALUES} as written, nested {YAML_DEPTH} deep
| With every alias written out | {YAML_EXPANDED_VALUES} values and {YAML_EXPANDED_TEXT} characters
| One value | {TEXT_LENGTH} characters, or {NAME_LENGTH} for a name
| Entries | {ENTRIES}, in groups {GROUP_DEPTH} deep
| A count | {COUNT} |
| Units, with nested counts multiplied | {MODELS} |
| Steps to work out one force | {STEPS}, where
| A table of odds | {ODDS_PAIRS} pairs of attacker and target, and {ODDS_STEPS} steps
| Stats | {STATS} |
| Counters | {COUNTERS} |
| Markers in a guide | {MARKERS} |
| One list or table in a guide | {GUIDE_ITEMS} items
| Phrases in a guide | {GUIDE_PHRASES}, of
| A chain of `extends` | {EXTENDS_DEPTH} catalogs
| A formula | {FORMULA_LENGTH} characters, nested {FORMULA_DEPTH} deep
| A number | {NUMBER} |
| A roll | {DICE} dice of {DIE_SIDES} sides
| A download | {DOWNLOAD_BYTES}, in {DOWNLOAD_SECONDS} seconds, with {SILENT_SECONDS} of silence \
and {REDIRECTS} redirects |
| A repository | {DATA_FILES} files of data, {DATA_FOLDER_DEPTH} folders deep, and {DATA_BYTES}
| One file of data | {DATA_FILE_BYTES} unpacked, nested {DATA_DEPTH} deep
| The files that one faction needs | {DATA_VALUES} elements
| Options | {OPTIONS} looked at for one list, nested {OPTION_DEPTH} deep
| Steps to work out one list | {DATA_STEPS}, where
| Costs that each rest on the next | {COST_CHAIN}, or
| Keywords and defaults that answer one another | {ROUNDS} rounds
| A pasted list | {PASTED_LINES} lines, and {PASTED_UNITS} different units
| Any zip | {ZIP_FILES} files
| Cards | {CARDS}, each
| Tick boxes in one track | {TICK_BOXES} for a model. Past {TICK_BOXES_ON_A_CARD} on a card
| A phone page that is read back from a site | {PAGE_BYTES} |
| A list code | {CODE_PARTS} parts
| A photo | {IMAGE_BYTES} and {IMAGE_PIXELS} pixels
| A PDF to read | {PDF_BYTES} and {PDF_OBJECTS} objects
| Steps to find the list in a damaged PDF | {PDF_STEPS}, where
| A roster | {ROSTER_BYTES} unpacked, with {ENTRIES} units and {ROSTER_ELEMENTS} elements, \
nested {ROSTER_DEPTH} deep
| A spreadsheet | {SPREADSHEET_BYTES} unpacked, with {SPREADSHEET_ROWS} rows and \
{SPREADSHEET_COLUMNS} columns
| A workbook | {SPREADSHEET_SHEETS} sheets, and {SPREADSHEET_FILLED} cells that
| Its players, or its bans | {EVENT_NAMES} |
| Links in one file | {LINKS_IN_A_FILE}, which unpack to {YAML_BYTES} in all |
| Its files, in the browser | {EVENT_FILES} |
| One drop of files | {UPLOAD_FILES} files, of {UPLOAD_BYTES} in all |
| A backup | {BACKUP_BYTES} unpacked, with {BACKUP_LISTS} lists, and {BACKUP_EVENTS} events \
that have {BACKUP_ENTRIES} files.
| A link that carries a list | {LINK_LENGTH} characters, which unpack to {YAML_BYTES} and \
{LINK_UNITS} units. It offers to fetch {LINK_FACTIONS} factions. |
| Links that one edit pins | {PINS}.
| A list's history | The last {HISTORY_CHANGES} changes, which took out \
{HISTORY_TEXT} characters, in {PAPER_BYTES} |
"""


def test_the_stated_bounds_are_the_real_ones():
    text = (ROOT / "docs" / "limits.md").read_text("utf-8")
    bounds = {
        name: f"{value / input_bounds.MB:g} MB" if name.endswith("BYTES") else f"{value:,}"
        for name, value in vars(input_bounds).items()
        if name.isupper() and name not in ("KB", "MB")
    }
    assert set(re.findall(r"{(\w+)}", STATED_BOUNDS)) == set(bounds)
    assert [row for row in STATED_BOUNDS.format(**bounds).splitlines() if row not in text] == []
