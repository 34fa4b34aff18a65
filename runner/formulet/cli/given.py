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


def read_given(path: Path) -> str:
    return (
        sys.stdin.buffer.read().decode("utf-8-sig", "replace")
        if str(path) == "-"
        else read_text(path)
    )


def read_input(path: Path) -> dict[str, Any]:
    try:
        input = json.loads(read_given(path))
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
        spec = example.declaration.inputs.get(name)
        is_text = spec is not None and spec.element == "string"
        if spec and spec.depth and not text.lstrip().startswith("["):
            input[name] = [_parse_value(item.strip(), is_text) for item in text.split(",") if text]
        else:
            input[name] = _parse_value(text, is_text and spec is not None and not spec.depth)
    return input


def _parse_value(text: str, is_text: bool) -> Any:
    """Text that fits nothing is passed on, so that validation can say what was expected."""
    if is_text and not text.startswith('"'):
        return text
    for parse in (
        json.loads,
        lambda t: float(t.replace("−", "-")),
        lambda t: json.loads(t.lower()),
    ):
        try:
            return parse(text)
        except (ValueError, RecursionError):
            continue
    return text
