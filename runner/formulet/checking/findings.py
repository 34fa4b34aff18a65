"""Puts a failed trial into words, with the means to repeat it."""

from typing import Any

from formulet.checking.report import Finding
from formulet.checking.reproduction import case_block
from formulet.checking.trials import Fault, Trial
from formulet.domain.kinds.list import levels
from formulet.domain.kinds.nullable import Nullable
from formulet.domain.places import scalars_in
from formulet.encoding import show
from formulet.format.example import DECLARATION, REFERENCE, Example
from formulet.format.writing import toml_value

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
