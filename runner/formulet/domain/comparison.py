"""Collects what each kind finds when it compares a value with what it should be."""

import math
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from formulet.domain.places import Place, dotted
from formulet.encoding import show
from formulet.outcome import Difference

MOST_DIFFERENCES = 20


class Gap(NamedTuple):
    """Two numbers that are not equal."""

    place: Place
    ours: Any
    theirs: Any
    error: float
    size: float
    allowed: float
    # An integer is exact, so a gap in one is never rounding.
    is_integer: bool = False

    @property
    def share(self) -> float:
        """How much of its tolerance it uses."""
        return self.error / self.allowed if self.allowed else math.inf

    @property
    def relative(self) -> float:
        """The error as a part of the right value, up to the whole of it."""
        return self.error / max(self.size, self.error)


@dataclass
class Comparison:
    # What the other side is called in messages.
    other: str = "the reference gives"
    # Whether to compare even results that are declared with `compare = false`.
    everything: bool = False
    # Numbers beyond their tolerance, and differences of every other kind.
    gaps: list[Gap] = field(default_factory=list)
    mismatches: list[Difference] = field(default_factory=list)
    # Of the numbers within their tolerance, the one that used most of it.
    nearest: Gap | None = None

    @property
    def agrees(self) -> bool:
        return not self.gaps and not self.mismatches

    @property
    def differences(self) -> list[Difference]:
        """The widest gaps come first."""
        gaps = sorted(self.gaps, key=lambda gap: -round(gap.relative, 12))[:MOST_DIFFERENCES]
        worded = (
            self._difference(
                gap.place,
                gap.ours,
                gap.theirs,
                gap.error,
                ""
                if gap.is_integer
                else f": an error of {gap.error:.3g}, where {gap.allowed:.3g} is allowed",
            )
            for gap in gaps
        )
        return [*self.mismatches, *worded][:MOST_DIFFERENCES]

    def is_worth_recording(self, error: float, allowed: float) -> bool:
        """Most errors are in the last place, and it takes longer to record one than to ask."""
        nearest = self.nearest
        return nearest is None or not error < allowed * (nearest.error / nearest.allowed) < math.inf

    def measure(self, gap: Gap) -> None:
        if not math.isfinite(gap.error):
            self.differ(gap.place, gap.ours, gap.theirs)
        elif gap.error > gap.allowed:
            self.gaps.append(gap)
        elif self.nearest is None or gap.share > self.nearest.share:
            self.nearest = gap

    def differ(
        self, place: Place, ours: Any, theirs: Any, error: float | None = None, remark: str = ""
    ) -> None:
        if len(self.mismatches) < MOST_DIFFERENCES:
            self.mismatches.append(self._difference(place, ours, theirs, error, remark))

    def note(self, place: Place, message: str, *values: Any) -> None:
        if len(self.mismatches) < MOST_DIFFERENCES:
            self.mismatches.append(Difference(dotted(place) or "result", message, *values))

    def _difference(
        self, place: Place, ours: Any, theirs: Any, error: float | None, remark: str
    ) -> Difference:
        message = f"The snippet gives {show(ours)}, {self.other} {show(theirs)}{remark}."
        return Difference(dotted(place) or "result", message, ours, theirs, error)
