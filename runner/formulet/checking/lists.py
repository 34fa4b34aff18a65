"""Lists and matrices for an input, with their shape and sum right by construction."""

import math
from random import Random
from typing import Any

from formulet.checking.elements import STYLES, Elements
from formulet.format.quantities import Input

PATTERNS = ("plain", "mixed", "repeats", "equal", "rising", "falling", "clustered", "sparse")


def draw_array(
    elements: Elements,
    shape: list[int],
    random: Random,
    style: str,
    pattern: str,
    earlier: list[float],
) -> Any:
    if len(shape) > 1:
        rows = [
            draw_array(elements, shape[1:], random, style, pattern, earlier)
            for _ in range(shape[0])
        ]
        if rows and pattern == "repeats":
            rows[-1] = random.choice(rows)
        if not elements.spec.shape and pattern == "mixed" and rows:
            rows[-1] = rows[-1][:-1]  # With no declared shape, rows may differ in length.
        return rows
    items = _draw_list(elements, shape[0], random, style, pattern, earlier)
    if elements.spec.choices and elements.spec.sums_to is not None:
        return _swap_towards_sum(items, elements.spec, random)
    return fit_sum(items, elements.spec)


def _draw_list(
    elements: Elements, length: int, random: Random, style: str, pattern: str, earlier: list[float]
) -> list[Any]:
    def one() -> Any:
        return elements.draw(
            random, random.choice(STYLES) if pattern == "mixed" else style, earlier
        )

    open_numbers = elements.spec.numeric and not elements.spec.choices
    if pattern in ("repeats", "equal"):
        return random.choices([one() for _ in range(1 if pattern == "equal" else 3)], k=length)
    if pattern == "clustered" and open_numbers:
        # A small spread on a large offset, which ruins a one-pass variance or a bare exp().
        centre = elements.far(random, least=1)
        spread = min(5.0, (elements.high - elements.low) / 20)
        return [elements.fit(centre + random.uniform(-spread, spread)) for _ in range(length)]
    if pattern == "sparse" and open_numbers:
        return [one() if random.random() < 0.5 else elements.fit(0) for _ in range(length)]
    items = [one() for _ in range(length)]
    return (
        sorted(items, reverse=pattern == "falling") if pattern in ("rising", "falling") else items
    )


def fit_sum(items: list[Any], spec: Input) -> list[Any]:
    """Moves the items, within their bounds, until they have the declared sum."""
    if spec.sums_to is None or not items or spec.choices:
        return items
    low = -math.inf if spec.min is None else spec.min
    high = math.inf if spec.max is None else spec.max
    if spec.min is not None and (spare := math.fsum(x - low for x in items)) > 0:
        # Scaling first keeps zeros at zero and tiny shares tiny.
        share = spec.sums_to - low * len(items)
        items = [max(low, min(low + (x - low) / spare * share, high)) for x in items]
    items = [round(x) for x in items] if spec.element == "integer" else list(items)
    for index in sorted(range(len(items)), key=lambda index: -abs(items[index])):
        gap = spec.sums_to - math.fsum(items)
        if abs(gap) < 1e-13 * abs(spec.sums_to):
            break
        items[index] = max(low, min(items[index] + gap, high))
    return items


def _swap_towards_sum(items: list[Any], spec: Input, random: Random) -> list[Any]:
    for index in random.sample(range(len(items)), len(items)):
        wanted = (spec.sums_to or 0) - math.fsum(items) + items[index]
        items[index] = min(spec.choices or (), key=lambda choice: abs(choice - wanted))
    return items
