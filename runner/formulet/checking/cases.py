"""Holds an example to the cases that its author declared."""

from collections.abc import Iterator
from decimal import Decimal, InvalidOperation
from typing import Any

from formulet.checking.inputs import valid_inputs
from formulet.checking.report import Finding
from formulet.checking.requirements import require_decided
from formulet.checking.trials import Bench
from formulet.domain.comparison import Comparison
from formulet.domain.places import place_of, replaced, value_at
from formulet.encoding import show
from formulet.format.declaration import Case
from formulet.format.example import DECLARATION
from formulet.outcome import Difference, Outcome

# So that a value a last bit short of a tie may round either way.
TIE_SLACK = Decimal("1e-14")


def check_cases(bench: Bench, skip: list[dict[str, Any]]) -> Iterator[Finding]:
    """`skip` holds inputs on which the snippet is already known to fail."""
    example = bench.example
    for index, case in enumerate(example.declaration.cases):
        if example.defaults | case.input in skip:
            continue
        outcome = bench.runner.run(example, case.input)
        require_decided(example, case.input, outcome)
        message, differences = case_fault(bench, case, outcome)
        if message:
            yield Finding(
                "case",
                f"The case {show(case.name)} {message}",
                example.folder / DECLARATION,
                example.line(f"cases[{index}]"),
                input=case.input,
                differences=differences,
            )


def case_fault(bench: Bench, case: Case, outcome: Outcome) -> tuple[str, list[Difference]]:
    if outcome.status == "invalid_input" and (
        case.rejected or not valid_inputs(bench.example, [case.input])
    ):
        return "", []  # Right for a rejected case, and reported by lint for any other.
    if case.rejected and outcome.error is None:
        return "should be rejected, but the snippet accepts it.", []
    if outcome.error:
        is_right = case.rejected and outcome.rejected
        return "" if is_right else f"gives no result. {outcome.error.message}", []
    if not isinstance(outcome.result, dict):
        return "gives no object of results.", []  # Edited code may return anything.
    expected, differences = outcome.result, []
    for path, value in case.expect.items():
        place = place_of(path, outcome.result)
        try:
            value_at(outcome.result, place)
            expected = replaced(expected, place, value)
        except (LookupError, TypeError, AttributeError):
            if place[0] in outcome.result:  # Lint reports a misspelt name.
                differences.append(Difference(path, "The result has no such part."))
    expected = bench.example.results.from_python(expected, ())
    comparison = Comparison("the case expects", everything=True)
    differences += bench.differences_from(case.input, outcome, expected, comparison)
    for name, printed in case.printed.items():
        if name in outcome.result:
            differences += _misprints(outcome.result[name], printed, name)
    return "does not come out." if differences else "", differences


def printed_number(printed: Any) -> Decimal | None:
    """The figure with the digits that it was printed with, or None if it is not one."""
    if not isinstance(printed, str) or "_" in printed:
        return None
    try:
        figure = Decimal(printed.replace("−", "-").replace("∞", "Infinity"))
    except InvalidOperation:
        return None
    return figure if abs(figure.adjusted()) < 5000 and not figure.is_snan() else None


def _misprints(value: Any, printed: Any, path: str) -> Iterator[Difference]:
    if isinstance(value, list) and isinstance(printed, list) and len(value) == len(printed):
        for index, (item, figure) in enumerate(zip(value, printed, strict=True)):
            yield from _misprints(item, figure, f"{path}[{index}]")
    elif isinstance(value, dict) and isinstance(printed, dict) and printed.keys() <= value.keys():
        for name, figure in printed.items():
            yield from _misprints(value[name], figure, f"{path}.{name}")
    elif not _rounds_to(value, printed_number(printed)):
        message = f"The snippet gives {show(value)}, which does not round to {show(printed)}."
        yield Difference(path, message, value, printed)


def _rounds_to(value: Any, figure: Decimal | None) -> bool:
    if figure is None or type(value) not in (int, float):
        return False
    exact, exponent = Decimal(value), figure.as_tuple().exponent
    if not exact.is_finite() or not isinstance(exponent, int):
        return str(exact) == str(figure)
    half = Decimal(5).scaleb(exponent - 1)
    return abs(exact - figure) <= half + min(abs(exact) * TIE_SLACK, half / 1000)
