"""A check that compared nothing, or nearly nothing, is no evidence and does not pass."""

from collections.abc import Iterator
from typing import Any

from formulet.checking.elements import flatten
from formulet.checking.report import Finding, Report
from formulet.checking.trials import Trial
from formulet.format.example import DECLARATION, SNIPPET, Example

LEAST_SHARE_COMPARED = 0.05


def is_only_nan(value: Any) -> bool:
    """NaN agrees with NaN, but two unrelated mistakes give it as readily as one formula does."""
    leaves = flatten(value)
    return bool(leaves) and all(leaf != leaf for leaf in leaves)


def too_little_compared(example: Example, trials: list[Trial], report: Report) -> Iterator[Finding]:
    results = [trial.outcome.result for trial in trials if trial.outcome.status == "ok"]
    declared = example.declaration.results
    never_numbers = [name for name in declared if is_only_nan([each[name] for each in results])]
    for name in never_numbers:
        message = (
            f"{name} is NaN on every input, on both sides, so nothing about it was compared. "
            "Correct the formula, or the inputs' ranges."
        )
        yield Finding("coverage", message, example.folder / SNIPPET)
    if results and not any(flatten([*each.values()]) for each in results):
        message = "Every result is an empty list on every input, so nothing was compared."
        yield Finding("coverage", message, example.folder / SNIPPET)
    if not never_numbers and report.compared < max(1, LEAST_SHARE_COMPARED * len(trials)):
        rest = "rejected the rest" + (", or gave only NaN" if report.only_nan else "")
        message = (
            f"Only {report.compared} of {len(trials)} inputs were compared; both sides {rest}. "
            "Narrow the declared inputs to what the example accepts."
        )
        yield Finding("coverage", message, example.folder / DECLARATION)
