"""Writes phone pages, their index and the PDFs as a static site."""

from collections.abc import Sequence
from pathlib import Path

from builder.app.files import write
from builder.app.print_job import PrintJob
from builder.model.findings import Finding, Place, refusal
from builder.render.phone.pages import index_page, phone_page

_OUR_MARK = b'<meta name="generator" content="Muster">'


def publish(jobs: Sequence[PrintJob], folder: Path) -> list[Path]:
    index = folder / "index.html"
    if index.is_file() and _OUR_MARK not in index.read_bytes():
        message = "This page is not Muster's, and publishing would replace it."
        raise refusal("exists", str(index), message, "Publish into a folder of its own.")
    distinct = _distinct(jobs)
    written = []
    for job in distinct:
        link = job.force.link
        printouts = job.printouts()
        files = {f"{link}-{end}": data for end, data in printouts.items()}
        downloads = list(zip(("Cards", "Sheet"), files, strict=True))
        files[f"{link}.html"] = phone_page(job.force, downloads).encode()
        written += [write(folder / name, data) for name, data in files.items()]
    return [*written, write(index, index_page([job.force for job in distinct]).encode())]


def _distinct(jobs: Sequence[PrintJob]) -> list[PrintJob]:
    """A list given twice, as a file and as its PDF, is one page. Two lists never share one."""
    by_link: dict[str, PrintJob] = {}
    for job in jobs:
        first = by_link.setdefault(job.force.link, job)
        if first.force.fingerprint != job.force.fingerprint:
            message = f"{first.force.file} has the same name and link, so this list got another."
            job.warn(
                Finding(
                    "same-link",
                    Place(job.force.file),
                    message,
                    "Give each an `id`, and print it again.",
                    "warning",
                )
            )
            job.relink(f"{job.force.link}-{job.force.fingerprint.lower()}")
            by_link.setdefault(job.force.link, job)
    return list(by_link.values())
