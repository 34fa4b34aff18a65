"""Lists that add up to a total."""

import math
import operator
from dataclasses import dataclass
from functools import reduce
from typing import Any

from formulet.domain.base import Domain, Scope, SpecError
from formulet.domain.kinds.choice import Choice
from formulet.domain.numeric import Numeric
from formulet.encoding import show

# Wide enough for rounding in a long sum, too narrow for 0.333 + 0.333 + 0.333.
TOLERANCE = 1e-9


@dataclass(frozen=True)
class Sum:
    total: float
    item: Domain
    number: Numeric

    @classmethod
    def of(cls, total: float, item: Domain) -> "Sum":
        number = item.scalar
        if not isinstance(number, Numeric):
            raise SpecError("sums_to", f"sums_to does not apply to a {number.kind}. Remove it.")
        if number.grain and (abs(total) > number.largest or number.nearest(total) != total):
            raise SpecError("sums_to", f"No list of {number.kind}s adds up to {show(total)}.")
        return cls(total, item, number)

    @property
    def slack(self) -> float:
        return 0 if self.number.grain else TOLERANCE * (abs(self.total) or 1)

    def fault(self, items: list[Any]) -> str | None:
        """The widget's validate.ts adds in the same way, so that the two agree to the last bit."""
        if grain := self.number.grain:
            units = sum(x if grain == 1 else round(x / grain) for x in items)
            if units == round(self.total / grain):
                return None
            total = units if grain == 1 else self.number.nearest(units * grain)
        else:
            # Not sum(), which compensates for rounding from Python 3.12 on.
            total = reduce(operator.add, items, 0.0)
            if abs(total - self.total) <= self.slack:
                return None
        return f"Expected a sum of {show(self.total)}, got {show(total)}."

    def fit(self, items: list[Any], scope: Scope) -> list[Any]:
        """Moves the items, within their bounds, until they have the sum."""
        if not items or not self.fault(items):
            return items
        if isinstance(self.item, Choice):
            return self._swap_towards(items, self.item.choices)
        low, _ = self.number.limits(scope)
        try:
            if low is not None and (spare := math.fsum(x - low for x in items)) > 0:
                # Scaling first keeps zeros at zero and tiny shares tiny.
                share = self.total - low * len(items)
                items = [low + (x - low) / spare * share for x in items]
            items = [self.number.fit(x, scope) for x in items]
            for index in sorted(range(len(items)), key=lambda index: -abs(items[index])):
                gap = self.total - math.fsum(items)
                if abs(gap) <= max(1e-13 * abs(self.total), self.number.grain / 2):
                    break
                items[index] = self.number.fit(items[index] + gap, scope)
        except OverflowError:
            pass  # Validation refuses it.
        return items

    def _swap_towards(self, items: list[Any], choices: list[Any]) -> list[Any]:
        items = list(items)
        # The order follows from the items, so that no position is always the one to give way.
        start = int(abs(math.fsum(index * x for index, x in enumerate(items)))) % len(items)
        for index in [*range(start, len(items)), *range(start)]:
            wanted = self.total - math.fsum(items) + items[index]
            items[index] = min(choices, key=lambda choice: abs(choice - wanted))
        return items

    def fit_symmetric(self, rows: list[list[Any]], scope: Scope) -> list[list[Any]]:
        """Only the diagonal can change a row's sum without changing another's."""
        low, high = self.number.limits(scope)
        even = self.total / len(rows)
        for share in (1, 0.5, 0.2, 0.05, 0.01, 0.001, 0):
            fitted = [[self.number.fit(even + (x - even) * share, scope) for x in r] for r in rows]
            for index, row in enumerate(fitted):
                row[index] = self.number.nearest(self.total - math.fsum(row) + row[index])
            diagonal = [row[index] for index, row in enumerate(fitted)]
            if (low is None or min(diagonal) >= low) and (high is None or max(diagonal) <= high):
                break
        return fitted
