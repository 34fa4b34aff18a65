"""Results that are right only up to their sign, their order, or whole turns."""

import math
from collections.abc import Collection
from typing import Any

from formulet.domain.base import Domain
from formulet.domain.kinds.list import List, levels
from formulet.domain.kinds.nullable import without_null
from formulet.domain.kinds.record import Record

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
            if "sign" in up_to and not any(isinstance(each, list) for each in value):
                # A vector has one sign, which its items cannot choose for themselves.
                ways = (_reordered(domain, set(), way, target) for way in (value, _negated(value)))
                value = min(ways, key=lambda way: _distance(way, target))
            else:
                value = _reordered(domain, set(up_to) - {"order"}, value, target)
        if "sign" in up_to:
            value = _flipped(value, target)
        return _turned(value, target) if "turn" in up_to else value
    except (TypeError, ValueError, OverflowError):
        return value


def _both(kind: type, value: Any, target: Any) -> bool:
    return isinstance(value, kind) and isinstance(target, kind)


def _negated(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _negated(item) for name, item in value.items()}
    if isinstance(value, list):
        return list(map(_negated, value))
    return None if value is None else -value


def _flipped(value: Any, target: Any) -> Any:
    """Each row of a matrix has a sign of its own."""
    if isinstance(value, list) and value and isinstance(value[0], list):
        return [_flipped(*pair) for pair in zip(value, target, strict=True)]
    opposite = _negated(value)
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
        for i, wanted in enumerate(compared_part(item, row) for row in target)
        for j, each in enumerate(items)
    )
    chosen: dict[int, int] = {}
    taken = set()
    for _, i, j in pairs:
        if i not in chosen and j not in taken:
            chosen[i] = j
            taken.add(j)
    return [items[chosen[i]] for i in range(len(target))]


def compared_part(domain: Domain, value: Any) -> Any:
    """Without what is declared with `compare = false`."""
    record = levels(domain)[1]
    if type(record) is not Record or record.is_wholly_compared:
        return value
    if isinstance(value, list):
        return [compared_part(record, item) for item in value]
    if not isinstance(value, dict):
        return value
    names = (name for name in record.domains if name in value and name not in record.uncompared)
    return {name: compared_part(record.domains[name], value[name]) for name in names}


def _sort_key(item: Domain, value: Any) -> Any:
    record = without_null(item)
    if type(record) is Record and isinstance(value, dict):
        parts = compared_part(record, value)
        return 2, [_sort_key(record.domains[n], parts[n]) for n in record.domains if n in parts]
    return (1,) if value != value else (0, item.order_key(value))


def _distance(value: Any, target: Any) -> tuple[int, float]:
    """How many parts are unlike, and how far apart the numbers are."""
    if _both(dict, value, target):
        value, target = ([each.get(name) for name in target] for each in (value, target))
    if _both(list, value, target) and len(value) == len(target):
        parts = list(map(_distance, value, target))
        return sum(unlike for unlike, _ in parts), sum(apart for _, apart in parts)
    if {type(value), type(target)} <= {int, float} and math.isfinite(value - target):
        return 0, abs(value - target)
    return int(repr(value) != repr(target)), 0.0
