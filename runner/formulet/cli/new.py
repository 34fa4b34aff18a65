"""`formulet new`."""

import shlex
from pathlib import Path

import click

from formulet.authoring.saving import allow_paths, write_example
from formulet.authoring.scaffold import files_around, template_files
from formulet.authoring.wrapping import is_module, wrap
from formulet.format.configuration import CONFIGURATION
from formulet.format.example import example_id
from formulet.format.files import read_text, shown
from formulet.runner import Runner
from formulet.terminal import printable


@click.command()
@click.argument("folder", type=click.Path(path_type=Path), metavar="PATH")
@click.option(
    "--from", "snippet", type=click.Path(path_type=Path), help="Start from this snippet or module."
)
def new(folder: Path, snippet: Path | None) -> None:
    """Start an example in a new folder. Nothing is ever overwritten."""
    wrapper = wrap(snippet, folder) if snippet and is_module(snippet, read_text(snippet)) else None
    if snippet is None:
        files = template_files()
        advice = "It passes as it is. Edit its three files to make it yours."
    else:
        with Runner() as runner:
            files = files_around(snippet, example_id(folder), runner, wrapper)
        if not wrapper and snippet.resolve().parent == folder.resolve():
            # The snippet and its data are already where they belong.
            there = {snippet.name, *(name for name in files if name.endswith(".csv"))}
            files = {name: text for name, text in files.items() if name not in there}
        advice = "Now give the inputs their real ranges in example.toml, and write reference.py."
    write_example(folder, files)
    allowed = allow_paths(folder.resolve().parent, wrapper.paths) if wrapper else []
    for path in allowed:
        click.echo(
            printable(f"Added {path} to paths in {shown(folder.resolve().parent / CONFIGURATION)}.")
        )
    click.echo(printable(f"Made {folder}. {advice}"))
    for command in ("run", "check", "serve --watch"):
        click.echo(printable(f"  formulet {command} {shlex.quote(str(folder))}"))
