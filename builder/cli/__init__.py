"""The `muster` command. It holds no rules: each command calls on app/ and shows the result."""

from builder.cli.group import main

__all__ = ["main"]
