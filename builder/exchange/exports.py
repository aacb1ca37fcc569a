"""The forms in which a force can be copied out, by name."""

from builder.exchange.spreadsheet import as_csv
from builder.exchange.text import as_markdown, as_text

EXPORTS = {"text": as_text, "markdown": as_markdown, "csv": as_csv}
