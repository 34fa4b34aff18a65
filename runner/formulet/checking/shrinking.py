"""Making a failing input as small and as round as it can be while it still fails.

Hypothesis shrinks only what it drew itself, one call at a time. This starts from any input,
enumerated and declared ones included, and tries each round's candidates as one batch.
"""

import itertools
import math
import time
from collections.abc import Callable, Iterator
from typing import Any

from formulet.checking.elements import flatten
from formulet.checking.enumeration import size_names
from formulet.checking.inputs import valid_inputs
from formulet.checking.lists import fit_sum
from formulet.checking.trials import Trial
from formulet.format.example import Example
from formulet.format.quantities import Input

MOST_SECONDS = 5
BATCH = 64

Values = dict[str, Any]


def shrink(
    example: Example, trial: Trial, first_failing: Callable[[list[Values]], Trial | None]
) -> Trial:
    until = time.monotonic() + MOST_SECONDS
    tried: set[str] = set()
    candidates = _candidates(example, trial.input)
    while time.monotonic() < until and (batch := list(itertools.islice(candidates, BATCH))):
        bar = _size(example, trial.input)
        fresh = [c for c in valid_inputs(example, batch) if repr(c) not in tried]
        smaller = [candidate for candidate in fresh if _size(example, candidate) < bar]
        found = first_failing(smaller)
        for passed in itertools.takewhile(lambda c, hit=found: not hit or c != hit.input, smaller):  # type: ignore[misc]
            tried.add(repr(passed))
        if found:
            trial = found
            candidates = _candidates(example, trial.input)
    return trial


def _size(example: Example, input: Values) -> tuple[int, list[tuple[float, ...]]]:
    specs = example.declaration.inputs
    weights = [_weight(x, specs[name]) for name, value in input.items() for x in flatten(value)]
    # The worst element counts first, so that a step may improve one and disturb a lesser one.
    return len(weights), sorted(weights, reverse=True)


def _weight(value: Any, spec: Input) -> tuple[float, ...]:
    if spec.choices:
        return (0, spec.choices.index(value))
    if isinstance(value, str):
        return (len(value), *map(ord, value))
    if spec.element != "number" or value == 0:
        return (0, abs(value), value < 0)
    digits = len(repr(abs(value)).partition("e")[0].replace(".", "").strip("0"))
    return (digits, abs(math.floor(math.log10(abs(value)))), abs(value), value < 0)


def _candidates(example: Example, input: Values) -> Iterator[Values]:
    specs = example.declaration.inputs
    yield from _shorter(example, input)
    for name, value in input.items():
        spec = specs[name]
        wholesale = [_mapped(value, lambda x, n=n: _rounded(x, n)) for n in (1, 2, 4, 8)]  # type: ignore[misc]
        for simpler in itertools.chain([spec.default], wholesale, _simpler(value, spec)):
            yield input | {name: _summed(simpler, spec)}


def _shorter(example: Example, input: Values) -> Iterator[Values]:
    """Drops a run of positions from every list that shares a size."""
    specs = example.declaration.inputs
    axes = [
        [
            (n, level)
            for n, s in specs.items()
            for level, size in enumerate(s.shape or ())
            if size == name
        ]
        for name in size_names(example.declaration)
    ]
    axes += [[(n, level)] for n, s in specs.items() if not s.shape for level in range(s.depth)]
    for axis in axes:
        sample = input[axis[0][0]]
        for _ in range(axis[0][1]):
            sample = sample[0] if sample else []
        width = len(sample)
        while width:
            for start in range(0, len(sample), width):
                shorter = dict(input)
                for name, level in axis:
                    shorter[name] = _without(shorter[name], level, start, start + width)
                yield {name: _summed(value, specs[name]) for name, value in shorter.items()}
            width //= 2


def _without(items: list[Any], level: int, start: int, stop: int) -> list[Any]:
    if level:
        return [_without(row, level - 1, start, stop) for row in items]
    return items[:start] + items[stop:]


def _summed(value: Any, spec: Input) -> Any:
    if spec.sums_to is None or not value:
        return value
    return (
        [_summed(row, spec) for row in value]
        if isinstance(value[0], list)
        else fit_sum(value, spec)
    )


def _mapped(value: Any, change: Callable[[Any], Any]) -> Any:
    return [_mapped(item, change) for item in value] if isinstance(value, list) else change(value)


def _rounded(value: Any, digits: int) -> Any:
    return float(f"{value:.{digits}g}") if isinstance(value, float) else value


def _simpler(value: Any, spec: Input) -> Iterator[Any]:
    if isinstance(value, list):
        for index, item in enumerate(value):
            for simpler in _simpler(item, spec):
                yield [*value[:index], simpler, *value[index + 1 :]]
    elif spec.choices or isinstance(value, bool):
        yield from (spec.choices or [False])[:20]
    elif isinstance(value, str):
        yield from ("", "a", value[: len(value) // 2], value[1:], value[:-1])
    else:
        yield from (
            (0, 1, -1, spec.min, spec.max, abs(value), 0.5) if spec.sums_to is None else (0, 1)
        )
        if isinstance(value, int):
            # Halving the distance to zero, then ever smaller steps, finds where a fault begins.
            sign = 1 if value > 0 else -1
            yield from (value - sign * (abs(value) >> n) for n in range(1, value.bit_length()))
        elif value:
            yield from _rounder(value)


def _rounder(value: float) -> Iterator[float]:
    mantissa, _, exponent = f"{value:.16e}".partition("e")
    power, sign = int(exponent), math.copysign(1, value)
    for nearer in dict.fromkeys(
        (0, power // 2, power - (power > 0) + (power < 0), power, power + 1)
    ):
        yield from (sign * float(f"{digit}e{nearer}") for digit in range(1, 10))
        yield float(f"{mantissa}e{nearer}")
    yield from (_rounded(value, digits) for digits in range(1, 17))
    yield from (value % 1, value % 1 + 1, value % 1 + 2, _rounded(value / 2, 3))
