"""`formulet run`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from formulet.cli.arguments import parse_pairs, read_file_or_stdin, read_input
from formulet.cli.options import setting_options
from formulet.encoding import show
from formulet.outcome import Outcome
from formulet.runner import Runner
from formulet.settings import Settings
from formulet.terminal import printable

if TYPE_CHECKING:
    from formulet.format.example import Example

FILE = click.Path(path_type=Path, allow_dash=True)


@click.command()
@click.argument("name", metavar="EXAMPLE")
@click.argument("pairs", nargs=-1, metavar="[NAME=VALUE]...")
@click.option("--input", "input_file", type=FILE, help="A JSON object of inputs; - reads stdin.")
@click.option("--code", "code_file", type=FILE, help="Edited code to run in place of the snippet.")
@click.option("--verify", is_flag=True, help="Compare the result with the Python reference.")
@click.option("--claims", is_flag=True, help="Say whether each claim holds.")
@click.option("--expected", is_flag=True, help="Compare with this input's cases and snapshot.")
@click.option("--json", "as_json", is_flag=True, help="Print the outcome as JSON.")
@setting_options(Settings)
def run(
    name: str,
    pairs: tuple[str, ...],
    input_file: Path | None,
    code_file: Path | None,
    verify: bool,
    claims: bool,
    expected: bool,
    as_json: bool,
    **settings: Any,
) -> None:
    """Run one example: a folder, or an id in ./examples or the gallery.

    Inputs that are left out take their defaults. Write a list as JSON, or as 1,2,3.
    """
    with Runner(**settings) as runner:
        # The workers start up while pydantic is imported.
        runner.warm(edited=code_file is not None, verify=verify)
        from formulet.format.collection import find_example
        from formulet.format.loading import load

        example = load(find_example(name))
        input = (read_input(input_file) if input_file else {}) | parse_pairs(example, pairs)
        code = read_file_or_stdin(code_file) if code_file else None
        outcome = runner.run(example, input, code=code, verify=verify, claims=claims)
        is_asked = expected and outcome.status != "invalid_input"
        lines = _expectations(runner, example, input, outcome) if is_asked else []
    if as_json:
        click.echo(outcome.to_json().encode())
    else:
        _print(example, outcome, code_file)
    agrees = outcome.verdict is None or outcome.verdict.agrees
    fine = outcome.status == "ok" and agrees and all(c is True for c in outcome.claims or ())
    if is_asked:
        for line in lines or ["This is what its cases and its snapshot expect."]:
            click.secho(printable(line), fg="red" if lines else "green", err=as_json)
    sys.exit(0 if fine and not lines else 2 if outcome.status == "invalid_input" else 1)


def _expectations(
    runner: Runner, example: "Example", input: dict[str, Any], outcome: Outcome
) -> list[str]:
    from formulet.checking.expectations import unmet_expectations

    return unmet_expectations(runner, example, input, outcome)


def _print(example: "Example", outcome: Outcome, edited: Path | None) -> None:
    def say(text: str, colour: str | None = None, err: bool = False) -> None:
        click.secho(printable(text), fg=colour, err=err)

    for line in outcome.logs:
        say(f"log: {line}", err=True)
    if error := outcome.error:
        source = edited if edited and not error.file else example.code_file(error.file)
        place = f" at {source}:{error.line}:{error.column}" if error.line else ""
        say(f"{outcome.status}{place}: {error.message}", "red", err=True)
    elif not edited:
        from formulet.cli.printing import result_lines

        for line in result_lines(example.results, outcome.result):
            say(line)
    elif isinstance(outcome.result, dict) and outcome.result:
        width = min(max(map(len, outcome.result)), 32)
        for name, value in outcome.result.items():
            say(f"{name:<{width}}  {show(value, None)}")
    else:
        say(show(outcome.result, None))
    for claim, holds in zip(example.declaration.claims, outcome.claims or (), strict=False):
        word = "Holds" if holds is True else f"Undecided ({holds})" if holds else "Does not hold"
        say(f"{word}: {claim.says}", "green" if holds is True else "red")
    if outcome.verdict and outcome.verdict.agrees:
        how = ", within rounding" if outcome.verdict.rounding else ""
        say(f"The Python reference agrees{how}.", "green")
    elif outcome.verdict:
        say("The Python reference does not agree.", "red")
        for difference in outcome.verdict.differences:
            say(f"  {difference}")
