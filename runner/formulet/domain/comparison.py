"""Collects what each kind finds when it compares a value with what it should be."""

import math
from dataclasses import dataclass, field
from typing import Any

from formulet.domain.places import Place, dotted
from formulet.encoding import show
from formulet.outcome import Difference

MOST_DIFFERENCES = 20
# A gap this small between values this near zero is what cancellation leaves behind.
ROUNDING_GAP, NEAR_ZERO = 1e-11, 1e-4


@dataclass
class Comparison:
    # What the other side is called in messages.
    other: str = "the reference gives"
    differences: list[Difference] = field(default_factory=list)
    # Of the values that agreed, the one that used most of its tolerance.
    worst_share: float = 0.0
    worst_error: float = 0.0
    worst_place: Place = ()

    def within(
        self, place: Place, ours: Any, theirs: Any, *, error: float, size: float, allowed: float
    ) -> None:
        """Two values that lie `error` apart."""
        if not math.isfinite(error):
            self.differ(place, ours, theirs)
        elif error > allowed:
            remark = f": an error of {error:.3g}, where {allowed:.3g} is allowed"
            if error < ROUNDING_GAP and size < NEAR_ZERO:
                atol = 10.0 ** max(math.ceil(math.log10(error)) + 1, -15)
                remark += (
                    ". If this is rounding near zero, and not a small value that was lost, "
                    f"add to the result {place[0]}: tolerance = {{ atol = {atol:g} }}"
                )
            self.differ(place, ours, theirs, error, remark)
        elif error > self.worst_share * allowed:
            self.worst_share, self.worst_error, self.worst_place = error / allowed, error, place

    def differ(
        self, place: Place, ours: Any, theirs: Any, error: float | None = None, remark: str = ""
    ) -> None:
        if len(self.differences) < MOST_DIFFERENCES:
            message = f"The snippet gives {show(ours)}, {self.other} {show(theirs)}{remark}."
            self.note(place, message, ours, theirs, error)

    def note(self, place: Place, message: str, *values: Any) -> None:
        if len(self.differences) < MOST_DIFFERENCES:
            self.differences.append(Difference(dotted(place) or "result", message, *values))
