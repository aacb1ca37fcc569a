"""The forms in which a force can be copied out, by name."""

from builder.exchange.plain_text import as_markdown, as_text
from builder.exchange.spreadsheet import as_csv

EXPORTS = {"text": as_text, "markdown": as_markdown, "csv": as_csv}
