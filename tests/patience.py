"""How long a test waits for a browser. Only a test that fails waits so long."""

from playwright.sync_api import expect

PATIENCE = 60_000  # milliseconds, since the app starts slowly on a busy machine

# It holds for the whole process, so a second setting elsewhere would replace this one.
expect.set_options(timeout=PATIENCE)
