"""How one number of a result moves as the inputs are nudged: smoothly, or in jumps, or by noise."""

import math
from collections.abc import Iterator
from itertools import pairwise

# The nudge that counts, in steps of up to 4 units in the last place; and between the nudges that
# show the trend, which are called rungs.
NUDGE, RUNG_RATIO = 1024, 8


def size(number: complex) -> float:
    """Unlike abs(), it does not raise on overflow."""
    return math.hypot(number.real, number.imag)


def smooth_movements(movements: dict[int, complex]) -> Iterator[float]:
    """How far a nudge moves the result, wherever the rungs show that it shrinks with the nudge.

    A jump stays the same from rung to rung, and chaos follows no trend.
    """
    for rung, low in movements.items():
        middle, high = movements.get(rung * RUNG_RATIO), movements.get(rung * RUNG_RATIO**2)
        if not (low and middle and high):
            continue
        growth, next_growth = middle / low, high / middle
        if not size(next_growth - growth) <= 0.1 * size(growth) or growth.real <= 0:
            continue
        power = math.log(size(growth), RUNG_RATIO)
        if 0.9 <= power <= 8 or any(abs(power - root) < 0.03 for root in (1 / 2, 1 / 3)):
            yield size(low) * (min(NUDGE, rung * RUNG_RATIO**2) / rung) ** power
    # Near a root of high order, such as that of (1 - x)^100, no one power fits.
    sizes = list(map(size, movements.values()))
    if len(sizes) >= 5 and all(after >= 4 * before for before, after in pairwise(sizes)):
        yield from (size(by) for rung, by in movements.items() if rung <= NUDGE)


def noise(values: list[complex]) -> float:
    """The size of the rounding errors in values at even steps, after Moré and Wild (2011).

    Differences are taken until no trend is left, and the largest, which one jump could make, are
    passed over.
    """
    for order in range(1, 5):
        values = [after - before for before, after in pairwise(values)]
        if not all(math.isfinite(size(value)) for value in values):
            break
        # A curve bends one way, and noise both.
        if order > 1 and any((a * b.conjugate()).real <= 0 for a, b in pairwise(values)):
            return math.ldexp(sorted(map(size, values))[-order - 1], 1 - order)
    return 0
