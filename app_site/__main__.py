"""`make app`."""

import shutil
import sys
import tempfile
from pathlib import Path

import click

from app_site.club import club_files
from app_site.packs import packs_of
from app_site.python_files import python_files
from app_site.site_files import WORKER, site_of
from builder.model.findings import MusterError, refusal


@click.command()
@click.argument("output", type=click.Path(path_type=Path, file_okay=False))
@click.option("--catalogs", type=click.Path(path_type=Path, exists=True, file_okay=False))
def main(output: Path, catalogs: Path | None) -> None:
    """Write the app to the folder OUTPUT, in place of any earlier one."""
    try:
        if output.exists() and any(output.iterdir()) and not (output / WORKER).exists():
            message = "This folder has other files in it, which the app would replace."
            raise refusal("exists", str(output), message, "Move them, or choose another folder.")
        club = club_files(catalogs) if catalogs else {}
    except MusterError as error:
        sys.exit(str(error))
    write_site(site_of(packs_of(python_files(), club)), output)
    click.echo(f"Wrote {output}. Put it on any web host, or try it with `make try-app`.")


def write_site(files: dict[str, bytes], output: Path) -> None:
    """Whole, or not at all."""
    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=output.parent, prefix=".") as folder:
        new = Path(folder, "new")
        for path, data in files.items():
            (new / path).parent.mkdir(parents=True, exist_ok=True)
            (new / path).write_bytes(data)
        if output.exists():
            shutil.move(output, Path(folder, "old"))
        new.rename(output)


if __name__ == "__main__":
    main()
