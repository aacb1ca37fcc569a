"""The `muster` command. It holds no rules: each command calls a job and shows the result."""

from builder.cli.group import main

__all__ = ["main"]
