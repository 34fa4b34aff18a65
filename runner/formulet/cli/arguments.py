"""Inputs and code as they are given on a command line: in pairs, files or standard input."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from formulet.format.files import read_text
from formulet.problems import LoadError, Problem
from formulet.terminal import printable

if TYPE_CHECKING:
    from formulet.format.example import Example


def read_file_or_stdin(path: Path) -> str:
    return (
        sys.stdin.buffer.read().decode("utf-8-sig", "replace")
        if str(path) == "-"
        else read_text(path)
    )


def read_input(path: Path) -> dict[str, Any]:
    try:
        input = json.loads(read_file_or_stdin(path))
    except (ValueError, RecursionError) as error:
        raise LoadError(Problem(path, f"This is not valid JSON: {error}.")) from None
    if not isinstance(input, dict):
        raise LoadError(Problem(path, 'Expected an object of inputs, such as {"p": 0.5}.'))
    return input


def parse_pairs(example: "Example", pairs: tuple[str, ...]) -> dict[str, Any]:
    input = {}
    for pair in pairs:
        name, equals, text = pair.partition("=")
        if not equals or not name:
            raise click.UsageError(
                printable(f"Write {pair!r} as name=value, with no spaces around =.")
            )
        if name in input:
            raise click.UsageError(printable(f"{name} is given twice."))
        domain = example.inputs.domains.get(name)
        input[name] = domain.parse(text) if domain else text
    return input
