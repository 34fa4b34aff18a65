"""Making a failing input as small and as round as it can be while it still fails."""

import itertools
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from formulet.checking.inputs import valid_inputs
from formulet.checking.trials import Trial
from formulet.domain.base import Values
from formulet.domain.inputs import Inputs
from formulet.domain.numeric import to_digits
from formulet.format.example import Example

# Candidates in all, and the numbers and other scalars in them.
MOST_TRIED, MOST_SCALARS = 4000, 400_000
BATCH = 64


def shrink(
    example: Example, trial: Trial, first_failing: Callable[[list[Values]], Trial | None]
) -> Trial:
    """Each round's candidates are tried as one batch."""
    tries, scalars = MOST_TRIED, MOST_SCALARS
    tried: set[str] = set()
    complexity = partial(_complexity, example.inputs)
    candidates = _candidates(example, trial.input)
    while min(tries, scalars) > 0 and (batch := list(itertools.islice(candidates, BATCH))):
        bar = complexity(trial.input)
        fresh = [each for each in valid_inputs(example, batch) if repr(each) not in tried]
        simpler = [each for each in fresh if complexity(each) < bar]
        tries, scalars = tries - len(simpler), scalars - len(batch) * bar[0]
        found = first_failing(simpler)
        tried.update(map(repr, simpler[: simpler.index(found.input) if found else None]))
        if found:
            trial = found
            candidates = _candidates(example, trial.input)
    return trial


def _complexity(inputs: Inputs, values: Values) -> tuple[int, list[tuple[float, ...]]]:
    each = [leaf.domain.complexity(leaf.value) for leaf in inputs.leaves(values, ())]
    # The worst element counts first, so that a step may improve one and disturb a lesser one.
    return len(each), sorted(each, reverse=True)


def _candidates(example: Example, values: Values) -> Iterator[Values]:
    inputs, defaults = example.inputs, example.defaults
    yield from _shorter(inputs, values)
    names = [name for name in values if values[name] != defaults[name]]
    for start, stop in _runs(len(names)):
        yield inputs.refit(values | {name: defaults[name] for name in names[start:stop]})
    for name, value in values.items():
        for digits in (1, 2, 4, 8):
            if (rounded := _rounded(value, digits)) != value:
                yield inputs.changed(values, (name,), rounded)
        for place, domain, scalar in inputs.domains[name].leaves(value, (name,)):
            yield from (inputs.changed(values, place, new) for new in domain.simpler(scalar))


def _runs(count: int) -> Iterator[tuple[int, int]]:
    """The whole range, its halves, its quarters, and so on."""
    width = count
    while width:
        yield from ((start, start + width) for start in range(0, count, width))
        width //= 2


def _shorter(inputs: Inputs, values: Values) -> Iterator[Values]:
    """Drops a run of positions from every list on an axis."""
    longest: dict[str, int] = {}

    def measure(axis: str, items: list[Any]) -> list[Any]:
        longest[axis] = max(longest.get(axis, 0), len(items))
        return items

    inputs.resized(values, measure)
    for axis, count in longest.items():
        for start, stop in _runs(count):
            shorter = inputs.resized(values, partial(_without, axis, start, stop))
            if axis in inputs.length_inputs:
                shorter[axis] = start + max(count - stop, 0)
            yield inputs.refit(shorter)


def _without(wanted: str, start: int, stop: int, axis: str, items: list[Any]) -> list[Any]:
    return items[:start] + items[stop:] if axis == wanted else items


def _rounded(value: Any, digits: int) -> Any:
    if isinstance(value, list):
        return [_rounded(item, digits) for item in value]
    if isinstance(value, dict):
        return {name: _rounded(item, digits) for name, item in value.items()}
    return to_digits(value, digits) if isinstance(value, float) else value
