"""Puts a failed trial into words, with the means to repeat it."""

from collections.abc import Iterator
from typing import Any

from formulet.checking.figure_lint import misfit, paths_of
from formulet.checking.report import Finding
from formulet.checking.reproduction import case_block
from formulet.checking.trials import Fault, Trial
from formulet.domain.kinds.list import levels
from formulet.domain.kinds.nullable import Nullable
from formulet.domain.places import scalars_in
from formulet.encoding import show
from formulet.format.example import DECLARATION, REFERENCE, Example
from formulet.format.writing import toml_value
from formulet.problems import suggest

# A case to paste expects at most this many values, each of at most this length.
MOST_EXPECTED, LONGEST_EXPECTED = 3, 80


def describe(example: Example, fault: Fault, trial: Trial) -> Finding:
    outcome, answer, folder = trial.outcome, trial.answer, example.folder
    code_file = example.code_file(outcome.error.file if outcome.error else None)
    if fault.kind == "reference":
        finding = Finding("reference", answer.failed or "", folder / REFERENCE, answer.line)
    elif fault.kind == "snippet" and outcome.error:
        message = outcome.error.message
        if outcome.status == "threw":
            message += " (That is a slip. To reject an input, throw new Error(…).)"
        finding = Finding("snippet", message, code_file, outcome.error.line)
    elif isinstance(fault.which, int):
        claim, holds = example.declaration.claims[fault.which], (outcome.claims or [])[fault.which]
        why = "does not hold." if holds is False else f"cannot be decided. {holds}"
        message = f"claims[{fault.which}]: {show(claim.says, 200)} {why}"
        finding = Finding(
            "claim", message, folder / DECLARATION, example.line(f"claims[{fault.which}]")
        )
    else:
        line = outcome.error.line if outcome.error else None
        finding = Finding(
            "disagreement", "The snippet and the reference disagree.", code_file, line
        )
        finding.differences = trial.comparison.differences
    if (fault.kind == "reference" and answer.unusable) or fault.which == "syntax_error":
        return finding
    finding.message += _hints(example, trial)
    finding.input = trial.input
    changed = {n: v for n, v in trial.input.items() if repr(v) != repr(example.defaults[n])}
    finding.case = case_block(changed, _expected(finding), answer.rejected is not None)
    return finding


def _expected(finding: Finding) -> dict[str, Any]:
    """Even with nothing expected, a case has its input compared in every check."""
    short = [
        each
        for each in finding.differences
        if each.python != each.javascript and len(toml_value(each.python)) <= LONGEST_EXPECTED
    ]
    return {each.path: each.python for each in short[:MOST_EXPECTED]}


def _hints(example: Example, trial: Trial) -> str:
    """Where the input is one that the author may not have meant to allow."""
    for name, domain in example.inputs.domains.items():
        value, (lists, element) = trial.input[name], levels(domain)
        if lists and isinstance(domain, Nullable) and lists[-1].item is not element:
            if None in scalars_in(value):
                remedy = 'nullable = "whole" or "items" allows only one of those.'
                return f" {name} may be null, and so may its items; {remedy}"
        elif lists and value is not None and lists[0].length.source == "free":
            ragged = len(lists) > 1 and len({len(row) for row in value}) > 1
            if ragged or not list(scalars_in(value)):
                remedy = "declare one to rule that out."
                return f" {name} has no shape, so it may be empty or uneven; {remedy}"
    return ""


def result_names(example: Example, trials: list[Trial]) -> list[Finding]:
    """Holds the reference to the declared names, even while the snippet gives no result."""
    trial = next((trial for trial in trials if trial.answer.result is not None), None)
    if trial is None or trial.outcome.status == "ok":
        return []
    declared, given = example.declaration.results, trial.answer.result
    wanted = [name for name in declared if name not in example.results.uncompared]
    messages = [f"It does not return {name}. Add it." for name in wanted if name not in given]
    messages += [
        f"It returns {name}. Declare that under [results]."
        for name in given
        if name not in declared
    ]
    return [Finding("reference", message, example.folder / REFERENCE) for message in messages]


def for_readers(example: Example, trials: list[Trial]) -> Iterator[Finding]:
    """What both sides may agree on, but would leave a reader with a broken page."""
    path = example.folder / DECLARATION
    first = trials[0] if trials and trials[0].input == example.defaults else None
    if first and first.outcome.rejected and first.comparison.agrees:
        message = "The defaults are rejected, so a reader would start at an error. Change them."
        yield Finding("case", message, path, example.line("inputs"), input=first.input)
    for index, plot in enumerate(example.declaration.figures):
        key, paths = f"plots[{index}]", paths_of(example, plot)
        for trial in (t for t in trials if t.outcome.result and t.outcome.status == "ok"):
            values = {"input": trial.input, "result": trial.outcome.result, "data": example.data}
            if why := misfit(plot, paths, values):
                line, message = example.line(key), f"{key}: {why}"
                yield Finding("lint", message, path, line, input=trial.input, repeats_alone=False)
                break


def inputs_never_read(example: Example, read: set[str], known: list[Finding]) -> list[Finding]:
    """By what was seen in running, since lint cannot follow `input` into a module."""
    implied = example.inputs.names_used | ({"seed"} if example.program.seeded else set())
    undeclared = read - example.inputs.fields.keys()
    found = []
    for name in (name for name in example.inputs.fields if name not in read | implied):
        message = f"Neither the snippet nor its modules read input.{name}. Use it or remove it."
        if (hint := suggest(name, sorted(undeclared))).startswith("Did"):
            message += f" {hint}"
        if not any(each.message.startswith(f"inputs.{name}:") for each in known):
            found.append(Finding.of("lint", example.problem(f"inputs.{name}", message)))
    return found
