"""Short ways to make lists and forces, and to read printouts back."""

import io
import os
import random
import threading
from contextlib import contextmanager
from pathlib import Path
from textwrap import dedent

import pypdfium2
from PIL import Image, ImageChops, ImageFilter
from werkzeug.serving import make_server

from builder.analysis.succession import register_for
from builder.app.library import Library
from builder.app.opener import Opener
from builder.app.print_job import PrintJob
from builder.desktop.host import DESKTOP
from builder.model.values import as_json
from builder.render.phone import pages

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
GAMES = sorted(path.stem for path in (ROOT / "catalogs").glob("*.yaml"))
TRIES = int(os.environ.get("MUSTER_FUZZ", 30))  # for each seeded property
MM = 72 / 25.4
MODERN = "game: modern-miniature-combat\n"


def save(text, name="list.yaml"):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else dedent(text).lstrip("\n").encode())
    return path


def opened(text, catalog=None):
    """With `catalog`, the list is for that invented game."""
    if catalog:
        save("id: toy\nname: Toy\n" + dedent(catalog).lstrip("\n"), "games/toy.yaml")
        text = "game: toy\n" + dedent(text).lstrip("\n")
    return Opener(Library([Path("games"), EXAMPLES / "catalogs"])).open(save(text))


def force(text, catalog=None):
    return opened(text, catalog).force


def example(game):
    return Opener(Library()).open(EXAMPLES / "lists" / f"{game}.yaml")


def print_job(opened, options=None, **more):
    return PrintJob(opened, DESKTOP, options or {}, **more)


def job(text, catalog=None, **options):
    return print_job(opened(text, catalog), options)


def phone_page(force):
    return pages.phone_page(force, register_for(force))


def stats(owner):
    return {stat.id: as_json(stat.value) for stat in owner.stats}


def codes(force):
    return [finding.code for finding in force.findings]


def pages_of(pdf):
    """The text of each page, on one line."""
    document = pypdfium2.PdfDocument(pdf)
    return [" ".join(page.get_textpage().get_text_bounded().split()) for page in document]


def text_of(pdf):
    return " ".join(pages_of(pdf))


def rasters(pdf, dpi=200):
    return [page.render(scale=dpi / 72).to_pil() for page in pypdfium2.PdfDocument(pdf)]


def as_file(image, kind="PNG", **options):
    image.save(data := io.BytesIO(), kind, **options)
    return data.getvalue()


def poor_photo(page, seed=1):
    """A whole page in a three-megapixel frame: askew, soft, dim, grainy, and much compressed."""
    dice = random.Random(seed)
    width, height = page.size
    corners = [(0, 0), (0, height), (width, height), (width, 0)]
    askew = [
        at + (at - side / 2) * dice.uniform(0.04, 0.14)
        for corner in corners
        for at, side in zip(corner, page.size, strict=True)
    ]
    photo = page.convert("L").transform(page.size, Image.Transform.QUAD, askew, fillcolor=90)
    photo = photo.resize((1450, 2050), Image.Resampling.BOX).filter(ImageFilter.GaussianBlur(0.9))
    shade = Image.linear_gradient("L").resize(photo.size).point(lambda level: 215 - level // 4)
    grain = Image.frombytes("L", photo.size, dice.randbytes(photo.width * photo.height))
    return as_file(Image.blend(ImageChops.multiply(photo, shade), grain, 0.12), "JPEG", quality=50)


def soldiers(count, seed=1):
    """A list with varied names and gear, which compresses no better than a real one."""
    dice = random.Random(seed)
    syllables = ["ka", "ro", "mi", "ten", "sul", "bar", "vo", "lin", "des", "ga", "nor", "pe"]
    lines = [
        f"  - {{name: {''.join(dice.sample(syllables, 3)).title()} {number}, "
        f"weapon: {dice.choice(['M4A1', 'AK47', 'RPK', 'M14 EBR'])}, "
        f"armour: {dice.choice(['Western', 'African', 'Ghillie'])}, "
        f"training: {dice.choice(['Militia', 'Western'])}}}\n"
        for number in range(count)
    ]
    return f"name: Company\n{MODERN}units:\n{''.join(lines)}"


@contextmanager
def serving(app):
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.port}/"
    finally:
        server.shutdown()
