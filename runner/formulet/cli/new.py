"""`formulet new`."""

import shlex
from pathlib import Path

import click

from formulet.authoring.saving import write_example
from formulet.authoring.scaffold import files_around, template_files
from formulet.format.example import example_id
from formulet.runner import Runner
from formulet.terminal import printable


@click.command()
@click.argument("folder", type=click.Path(path_type=Path), metavar="PATH")
@click.option("--from", "snippet", type=click.Path(path_type=Path), help="Start from this snippet.")
def new(folder: Path, snippet: Path | None) -> None:
    """Start an example in a new folder. Nothing is ever overwritten."""
    if snippet is None:
        files = template_files()
        advice = "It passes as it is. Edit its three files to make it yours."
    else:
        with Runner() as runner:
            files = files_around(snippet, example_id(folder), runner)
        if snippet.resolve().parent == folder.resolve():
            # The snippet and its data are already where they belong.
            there = {snippet.name, *(name for name in files if name.endswith(".csv"))}
            files = {name: text for name, text in files.items() if name not in there}
        advice = "Now give the inputs their real ranges in example.toml, and write reference.py."
    write_example(folder, files)
    click.echo(printable(f"Made {folder}. {advice}"))
    for command in ("run", "check", "serve --watch"):
        click.echo(printable(f"  formulet {command} {shlex.quote(str(folder))}"))
