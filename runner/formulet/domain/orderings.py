"""Lists, and columns of tables, that are sorted or never repeat."""

import contextlib
import itertools
from dataclasses import dataclass
from typing import Any

from formulet.domain.base import Chance, Domain, TooMany
from formulet.encoding import show

MOST_REDRAWS = 20


@dataclass(frozen=True)
class Ordering:
    # The domain of what is ordered: the list's items, or this field of each.
    domain: Domain
    column: str | None
    sorted: bool
    distinct: bool

    def _values(self, items: list[Any]) -> list[Any]:
        return items if self.column is None else [row[self.column] for row in items]

    def _with_values(self, items: list[Any], values: list[Any]) -> list[Any]:
        if self.column is None:
            return values
        return [row | {self.column: value} for row, value in zip(items, values, strict=True)]

    def fault(self, items: list[Any]) -> str | None:
        values = self._values(items)
        keys = list(map(self.domain.order_key, values))
        subject = "items" if self.column is None else f"values of {self.column}"
        if self.sorted:
            for index, (before, after) in enumerate(itertools.pairwise(keys)):
                if before > after:
                    pair = f"{show(values[index])} before {show(values[index + 1])}"
                    return f"Expected {subject} in rising order, got {pair}."
        if self.distinct:
            seen = set()
            for key, value in zip(keys, values, strict=True):
                if key in seen:
                    return f"Expected distinct {subject}, got {show(value)} twice."
                seen.add(key)
        return None

    def sort(self, items: list[Any]) -> list[Any]:
        if not self.sorted:
            return items
        return self._with_values(items, sorted(self._values(items), key=self.domain.order_key))

    def redraw_repeats(self, items: list[Any], chance: Chance) -> list[Any]:
        if not self.distinct:
            return items
        values, key = list(self._values(items)), self.domain.order_key
        first = {key(value): index for index, value in reversed(list(enumerate(values)))}
        repeats = [index for index, value in enumerate(values) if first[key(value)] != index]
        unused: list[Any] = []
        with contextlib.suppress(TooMany):
            # Where values are scarce, as in a permutation, drawing would seldom find the last ones.
            every = self.domain.enumerate(chance.scope, 4 * len(values)) if repeats else ()
            unused = [value for value in every if key(value) not in first]
            chance.random.shuffle(unused)
        for index in repeats:
            chance.style = "uniform"
            for _ in range(MOST_REDRAWS):
                values[index] = unused.pop() if unused else self.domain.draw(chance)
                if first.setdefault(key(values[index]), index) == index:
                    break
        return self._with_values(items, values)
