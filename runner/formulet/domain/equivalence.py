"""Results that are right only up to their sign, their order, or whole turns."""

import math
from collections.abc import Collection
from typing import Any

from formulet.domain.base import Domain
from formulet.domain.kinds.list import List, levels
from formulet.domain.kinds.nullable import without_null
from formulet.domain.kinds.record import Record
from formulet.domain.places import scalars_in

# Above this, matching each row with its nearest takes too long, and rows are sorted.
MOST_MATCHED = 300


def aligned(domain: Domain, value: Any, target: Any) -> Any:
    """Of all the values that `up_to` makes equivalent to this one, the nearest to the target."""
    domain = without_null(domain)
    if isinstance(domain, List) and _both(list, value, target) and len(value) == len(target):
        if isinstance(levels(domain)[1], Record):
            return [aligned(domain.item, *pair) for pair in zip(value, target, strict=True)]
    elif isinstance(domain, Record) and domain.has_equivalences and _both(dict, value, target):
        value = dict(value)
        for name, field in domain.fields.items():
            if name in value and name in target:
                moved = equivalent(field.domain, field.up_to, value[name], target[name])
                value[name] = aligned(field.domain, moved, target[name])
    return value


def equivalent(domain: Domain, up_to: Collection[str], value: Any, target: Any) -> Any:
    """A value that is not of the declared form is left as it is, for the comparison to report."""
    try:
        if "order" in up_to and _both(list, value, target) and len(value) == len(target):
            value = _reordered(domain, set(up_to) - {"order"}, value, target)
        if "sign" in up_to:
            value = _flipped(value, target)
        return _turned(value, target) if "turn" in up_to else value
    except (TypeError, ValueError, OverflowError):
        return value


def _both(kind: type, value: Any, target: Any) -> bool:
    return isinstance(value, kind) and isinstance(target, kind)


def _mapped(value: Any, change: Any) -> Any:
    if isinstance(value, dict):
        return {name: _mapped(item, change) for name, item in value.items()}
    return [_mapped(item, change) for item in value] if isinstance(value, list) else change(value)


def _flipped(value: Any, target: Any) -> Any:
    """Each row of a matrix has a sign of its own."""
    if isinstance(value, list) and value and isinstance(value[0], list):
        return [_flipped(*pair) for pair in zip(value, target, strict=True)]
    opposite = _mapped(value, lambda x: None if x is None else -x)
    return opposite if _distance(opposite, target) < _distance(value, target) else value


def _turned(value: Any, target: Any) -> Any:
    if isinstance(value, list):
        return [_turned(*pair) for pair in zip(value, target, strict=True)]
    if value is None or target is None or not math.isfinite(target - value):
        return value
    return value + math.tau * round((target - value) / math.tau)


def _reordered(domain: Domain, up_to: set[str], items: list[Any], target: list[Any]) -> list[Any]:
    item = without_null(domain).item  # type: ignore[attr-defined]
    plain = not up_to and not any(isinstance(each, list | dict) for each in items)
    if plain or len(items) > MOST_MATCHED:
        ranks = sorted(range(len(target)), key=lambda index: _sort_key(item, target[index]))
        ordered = sorted(items, key=lambda each: _sort_key(item, each))
        return [each for _, each in sorted(zip(ranks, ordered, strict=True), key=lambda p: p[0])]
    # Sorting would pair the wrong rows where two nearly tie, as conjugate roots do.
    pairs = sorted(
        (_distance(aligned(item, equivalent(item, up_to, each, wanted), wanted), wanted), i, j)
        for i, wanted in enumerate(target)
        for j, each in enumerate(items)
    )
    chosen: dict[int, int] = {}
    taken = set()
    for _, i, j in pairs:
        if i not in chosen and j not in taken:
            chosen[i] = j
            taken.add(j)
    return [items[chosen[i]] for i in range(len(target))]


def _sort_key(item: Domain, value: Any) -> Any:
    return (1,) if value != value else (0, item.order_key(value))


def _distance(value: Any, target: Any) -> tuple[int, float]:
    """How many parts are unlike, and how far apart the numbers are."""
    if _both(dict, value, target):
        value, target = ([each.get(name) for name in target] for each in (value, target))
    unlike, apart = 0, 0.0
    for a, b in zip(scalars_in(value), scalars_in(target), strict=True):
        if type(a) in (int, float) and type(b) in (int, float) and math.isfinite(a - b):
            apart += abs(a - b)
        else:
            unlike += repr(a) != repr(b)
    return unlike, apart
