"""A check that compared nothing, or nearly nothing, is no evidence and does not pass."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from formulet.checking.inputs import DRAWS_FOR_EACH, Chosen
from formulet.checking.report import Finding, Report
from formulet.checking.trials import Trial
from formulet.domain.equivalence import compared_part
from formulet.domain.places import scalars_in
from formulet.format.example import DECLARATION, SNIPPET, Example

LEAST_SHARE_COMPARED = 0.05


def is_only_nan(value: Any) -> bool:
    """NaN agrees with NaN, but two unrelated mistakes give it as readily as one formula does."""
    present = (scalar for scalar in scalars_in(value) if scalar is not None)
    first = next(present, None)
    return first != first and all(scalar != scalar for scalar in present)


def compared_results(trial: Trial) -> dict[str, Any]:
    compared: dict[str, Any] = compared_part(trial.example.results, trial.outcome.result)
    return compared


def stopped_early(example: Example, trials: list[Trial]) -> Iterator[Finding]:
    """Trials end at one that cost a worker, even if each of its parts then passed by itself."""
    if last := next((trial for trial in trials if trial.lost_a_worker and not trial.faults), None):
        message = (
            "The snippet and its claims together went over a limit on this input, so the check "
            "stopped early. Make them lighter, or raise the limit."
        )
        path = example.folder / DECLARATION
        yield Finding("coverage", message, path, input=last.input, repeats_alone=False)


def too_few_inputs(example: Example, chosen: Chosen, wanted: int) -> Iterator[Finding]:
    """A finding if few valid inputs could be drawn, as when a rule holds on next to none."""
    if chosen.exhaustive or len(chosen.inputs) >= LEAST_SHARE_COMPARED * wanted:
        return
    if chosen.screened_out > len(chosen.inputs):
        message = (
            f"Only {len(chosen.inputs)} of {len(chosen.inputs) + chosen.screened_out:,} inputs met "
            "the requirements. State what you can by bounds, shapes, sums_to, sorted, distinct and "
            "symmetric, which hold by construction."
        )
        yield Finding("coverage", message, example.folder / DECLARATION, example.line("requires"))
    elif chosen.invalid > wanted * (DRAWS_FOR_EACH - 1):
        message = (
            f"Only {len(chosen.inputs)} inputs could be generated. Do the bounds, lengths and "
            "rules of the lists leave room for more?"
        )
        yield Finding("coverage", message, example.folder / DECLARATION, example.line("inputs"))


def too_little_compared(example: Example, trials: list[Trial], report: Report) -> Iterator[Finding]:
    results = [compared_results(trial) for trial in trials if trial.outcome.status == "ok"]
    by_field: dict[str, list[Any]] = defaultdict(list)
    for result in results:
        _gather(result, "", by_field)
    never_numbers = [name for name, values in by_field.items() if is_only_nan(values)]
    for name in never_numbers:
        message = (
            f"{name} is NaN on every input, on both sides, so nothing about it was compared. "
            "Correct the formula, or the inputs' ranges."
        )
        yield Finding("coverage", message, example.folder / SNIPPET)
    if results and all(scalar is None for scalar in scalars_in(results)):
        message = (
            "Every result is null or an empty list on every input, or has compare = false, so "
            "nothing was compared."
        )
        yield Finding("coverage", message, example.folder / SNIPPET)
    if not never_numbers and report.compared < max(1, LEAST_SHARE_COMPARED * len(trials)):
        rest = "rejected the rest" + (", or gave only NaN" if report.only_nan else "")
        rest += ", or differed by rounding" if report.rounding else ""
        message = (
            f"Only {report.compared} of {len(trials)} inputs were compared; both sides {rest}. "
            "Narrow the declared inputs to what the example accepts."
        )
        yield Finding("coverage", message, example.folder / DECLARATION, example.line("inputs"))


def _gather(value: Any, path: str, by_field: dict[str, list[Any]]) -> None:
    """Each result's values, and each column's of a table."""
    if isinstance(value, dict):
        for name, item in value.items():
            _gather(item, f"{path}.{name}" if path else name, by_field)
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        for row in value:
            _gather(row, path, by_field)
    else:
        by_field[path].append(value)
