"""What a newer version of its game's data would do to a list."""

from dataclasses import replace
from pathlib import Path

from builder.analysis.differences import Comparison, compare
from builder.app.files import read_bytes, write
from builder.app.formats import Format, format_of, most_bytes
from builder.app.opened import Opened
from builder.app.opener import Opener
from builder.documents.yaml_tree import encode_like
from builder.model.findings import Finding, Hint, refusal


def update_of(opened: Opened) -> Comparison | None:
    """None unless the list still uses a version that has been replaced."""
    workbook = opened.workbook
    newer = workbook.updated() if workbook else None
    return compare(workbook.force, newer.force, is_one_list=True) if workbook and newer else None


def with_update_told(opened: Opened) -> Opened:
    """With a warning for each thing that the newer data would change."""
    if (comparison := update_of(opened)) is None:
        return opened
    notice = next(each for each in opened.force.findings if each.code == "newer-data")
    told = (f"With the new data: {line.removesuffix('.')}." for line in comparison.lines)
    others = tuple(each for each in opened.force.findings if each is not notice)
    hint = Hint("`muster data accept` takes it up.")
    changes = [Finding("update", notice.place, message, "", "warning") for message in told]
    force = replace(opened.force, findings=others)
    return replace(opened, force=force).with_findings(replace(notice, hint=hint), *changes)


def accept(path: Path, opener: Opener) -> Comparison | None:
    """Writes a list for the newest data. None if it uses that already."""
    if format_of(path) is not Format.LIST:
        raise refusal(
            "not-editable", str(path), "Only a list file can be changed.", "Import it first."
        )
    data = read_bytes(path, most_bytes(path))
    old = opener.open(path).workbook_to("change it")
    if (new := old.updated()) is None:
        return None
    write(path, encode_like(new.text, data))
    return compare(old.force, new.force, is_one_list=True)
