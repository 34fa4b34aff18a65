"""The `formulet` command."""

import atexit
import gc
import io
import sys
from importlib import import_module
from typing import Any

import click

from formulet.problems import LoadError
from formulet.settings import SettingError
from formulet.terminal import printable

# Each is imported when it is asked for, so that `run` does not wait for Flask or the checker.
COMMANDS = {
    "run": "formulet.cli.run",
    "check": "formulet.cli.check",
    "new": "formulet.cli.new",
    "serve": "formulet_web.cli.serve",
    "build": "formulet_web.cli.build",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return (
            getattr(import_module(COMMANDS[cmd_name]), cmd_name) if cmd_name in COMMANDS else None
        )

    def invoke(self, ctx: click.Context) -> Any:
        # Looking for cycles among modules and results, which have few, is a tenth of a check.
        gc.set_threshold(50_000)
        atexit.register(gc.freeze)
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except (LoadError, SettingError) as error:
            for line in error.problems if isinstance(error, LoadError) else [error]:
                click.echo(printable(line), err=True)
            ctx.exit(2)
        except KeyboardInterrupt:
            ctx.exit(130)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="formulet")
def main() -> None:
    """Turn a formula into an example that readers can run and trust."""
