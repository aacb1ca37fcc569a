"""The command's entry point: finds a subcommand, and turns any failure into plain words."""

import errno
import gc
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any

import click

from builder import __version__
from builder.model.findings import MusterError, cause_of

# A command's module is imported only when it runs, so that `check` never waits for `build`.
_MODULES = {
    "new": "game_commands",
    "games": "game_commands",
    "check": "check_commands",
    "show": "check_commands",
    "build": "print_commands",
    "cards": "print_commands",
    "sheet": "print_commands",
    "serve": "serve_command",
    "publish": "publish_command",
    "import": "import_command",
    "export": "export_command",
    "odds": "odds_and_fill_commands",
    "fill": "odds_and_fill_commands",
    "diff": "diff_command",
    "data": "data_commands",
    "catalog": "catalog_commands",
}
_FAILED, _INTERRUPTED, _PIPE_CLOSED = 2, 130, 141  # 1 means "not legal"


@contextmanager
def _stopping_at_system_faults() -> Iterator[None]:
    """Left to click, a closed pipe would exit with 1, and any other fault with a traceback."""
    try:
        yield
    except OSError as error:
        closed = errno.EINVAL if sys.platform == "win32" and not error.filename else errno.EPIPE
        is_pipe = error.errno in (errno.EPIPE, closed)
        cause = "the output was closed early" if is_pipe else cause_of(error)
        with suppress(OSError):  # errors may go down the same pipe
            click.echo(f"muster: {error.filename or 'stopped'}: {cause}.", err=True)
        # Python flushes once more as it exits, and would complain of the same fault.
        for stream in (sys.stdout, sys.stderr):
            with suppress(OSError):
                stream.close()
        sys.exit(_PIPE_CLOSED if is_pipe else _FAILED)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        module = import_module(f"builder.cli.{_MODULES[cmd_name]}")
        command: click.Command = getattr(module, f"{cmd_name}_command")
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _stopping_at_system_faults():  # --help and --version print from here
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _stopping_at_system_faults():
            try:
                return super().invoke(ctx)
            except MusterError as error:
                click.echo(error, err=True)
                ctx.exit(error.status)
            except KeyboardInterrupt:
                click.echo("muster: stopped.", err=True)
                ctx.exit(_INTERRUPTED)
            finally:
                sys.stdout.flush()


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="muster")
def muster() -> None:
    """Check army lists, and print their cards and quick-reference sheets.

    \b
    Start with:
      muster serve
      muster new GAME my-list.yaml && muster build my-list.yaml

    \b
    For completion in bash (zsh and fish are alike), add to ~/.bashrc:
      eval "$(_MUSTER_COMPLETE=bash_source muster)"
    """


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console keeps its own encoding. A pipe or a file always gets UTF-8.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    # Start-up makes many objects and frees few, so early collections are wasted work.
    gc.set_threshold(200_000, 20, 100)
    try:
        with _stopping_at_system_faults():  # click reports a wrong option from here
            muster(prog_name="muster")
    finally:
        gc.freeze()  # or Python would search them all once more as it exits
