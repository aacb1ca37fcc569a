"""The Jinja environment that every HTML page is made in."""

import base64
import hashlib
from functools import cache
from importlib.resources import files
from pathlib import Path

import jinja2
from markupsafe import Markup

from builder.model.odds import per_cent
from builder.model.stats import stat_line, sum_of
from builder.model.values import spell
from builder.model.words import counted, listed
from builder.render import motifs
from builder.render.palette import palette_of
from builder.render.sheet.long_text import breakable, by_length, is_long, is_tall

TEMPLATES = Path(str(files("builder.templates")))


@cache
def environment(overrides: Path | None = None) -> jinja2.Environment:
    """A file in `overrides` wins, and can still reach the original as `muster/NAME`."""
    own = jinja2.FileSystemLoader(TEMPLATES)
    loaders: list[jinja2.BaseLoader] = [own, jinja2.PrefixLoader({"muster": own})]
    if overrides:
        loaders.insert(0, jinja2.FileSystemLoader(overrides))
    pages = jinja2.Environment(
        loader=jinja2.ChoiceLoader(loaders),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    pages.filters |= {"spell": spell, "sum_of": sum_of, "stat_line": stat_line, "listed": listed}
    pages.filters |= {"per_cent": per_cent, "counted": counted, "breakable": breakable}
    pages.filters |= {"by_length": by_length}
    pages.tests |= {"long": is_long, "tall": is_tall}
    pages.globals |= {"motifs": motifs, "palette_of": palette_of}
    return pages


@cache
def inline_script(*names: str) -> tuple[Markup, str]:
    """Our own scripts as one, and the hash by which a page's policy admits it alone."""
    script = "\n".join((TEMPLATES / name).read_text(encoding="utf-8") for name in names)
    return Markup(script), base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
