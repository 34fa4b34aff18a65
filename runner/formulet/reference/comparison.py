"""The rule by which a snippet and its reference agree."""

import math
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from formulet.encoding import MAX_SAFE_INTEGER, show
from formulet.outcome import Difference, Outcome, Verdict
from formulet.reference.reference import Answer

if TYPE_CHECKING:
    from formulet.format.declaration import Declaration
    from formulet.format.quantities import Tolerance

MOST_DIFFERENCES = 20
# A gap this small between values this near zero is what cancellation leaves behind.
ROUNDING_GAP, NEAR_ZERO = 1e-11, 1e-4


@dataclass
class Comparison:
    """Collects the differences between a result and what it should be."""

    declaration: "Declaration"
    # What the other side is called in messages.
    other: str = "the reference gives"
    differences: list[Difference] = field(default_factory=list)
    # Of the values that agreed, the one that used most of its tolerance.
    worst_share: float = 0.0
    worst_error: float = 0.0
    worst_path: str = ""

    def results(self, ours: Any, theirs: dict[str, Any]) -> list[Difference]:
        """The differences between two whole results."""
        self.differences = []
        if not isinstance(ours, dict):
            self._differ("result", ours, theirs)
            return self.differences
        for name in ours | theirs:
            if name not in theirs:
                self._note(name, f"The snippet returns it, but {self.other} no such result.")
            elif name not in ours:
                self._note(name, f"The snippet does not return it, but {self.other} it.")
            else:
                tolerance = self.declaration.tolerances.get(name, self.declaration.tolerance)
                self._values(ours[name], theirs[name], name, name, tolerance)
        return self.differences

    def _values(self, ours: Any, theirs: Any, name: str, path: str, tolerance: "Tolerance") -> None:
        if type(ours) in (float, int) and type(theirs) in (float, int):
            if ours != theirs:
                self._numbers(ours, theirs, name, path, tolerance)
        elif isinstance(ours, list) and isinstance(theirs, list):
            if len(ours) != len(theirs):
                lengths = f"The snippet gives {len(ours)} items, {self.other} {len(theirs)}."
                self._note(path, lengths, ours[:100], theirs[:100])
                return
            for index, (a, b) in enumerate(zip(ours, theirs, strict=True)):
                if type(a) is not float or type(b) is not float or a != b:
                    self._values(a, b, name, f"{path}[{index}]", tolerance)
        elif type(ours) is not type(theirs) or ours != theirs:
            self._differ(path, ours, theirs)

    def _numbers(
        self, ours: float, theirs: float, name: str, path: str, tolerance: "Tolerance"
    ) -> None:
        if ours != ours and theirs != theirs:
            return
        try:
            error, size = float(abs(ours - theirs)), float(abs(theirs))
        except OverflowError:
            error = size = math.inf
        if not math.isfinite(error):
            self._differ(path, ours, theirs)
            return
        spec = self.declaration.results.get(name)
        # However large a count is, to be off by one is a fault and not rounding.
        allowed = tolerance.atol + tolerance.rtol * size
        is_count = spec and spec.element == "integer" and not spec.tolerance
        if is_count and (type(theirs) is int or size <= MAX_SAFE_INTEGER):
            allowed = min(allowed, 0.5)
        if error <= allowed:
            if error > self.worst_share * allowed:
                self.worst_share, self.worst_error, self.worst_path = error / allowed, error, path
            return
        remark = f": an error of {error:.3g}, where {allowed:.3g} is allowed"
        if error < ROUNDING_GAP and size < NEAR_ZERO:
            atol = 10.0 ** max(math.ceil(math.log10(error)) + 1, -15)
            remark += (
                ". If this is rounding near zero, and not a small value that was lost, "
                f"add to the result {name}: tolerance = {{ atol = {atol:g} }}"
            )
        self._differ(path, ours, theirs, error, remark)

    def _differ(
        self, path: str, ours: Any, theirs: Any, error: float | None = None, remark: str = ""
    ) -> None:
        if len(self.differences) < MOST_DIFFERENCES:
            message = f"The snippet gives {show(ours)}, {self.other} {show(theirs)}{remark}."
            self._note(path, message, ours, theirs, error)

    def _note(self, path: str, message: str, *values: Any) -> None:
        if len(self.differences) < MOST_DIFFERENCES:
            self.differences.append(Difference(path, message, *values))

    def verdict(self, outcome: Outcome, answer: Answer) -> Verdict:
        if outcome.status == "ok" and answer.result is not None:
            differences = self.results(outcome.result, answer.result)
        elif outcome.rejected and answer.rejected is not None:
            differences = []
        else:
            differences = [Difference("", _mismatch(outcome, answer))]
        return Verdict(not differences, differences)


def _mismatch(outcome: Outcome, answer: Answer) -> str:
    at = f" at line {answer.line}" if answer.line else ""
    if answer.failed is not None:
        return f"reference.py failed{at}. {answer.failed}"
    theirs = "gives a result" if answer.rejected is None else f"rejects it{at} ({answer.rejected})"
    if outcome.error is None:
        return f"The snippet accepts this input, but the reference {theirs}."
    at = f" at line {outcome.error.line}" if outcome.error.line else ""
    if outcome.rejected:
        ours = f"rejects this input{at} ({outcome.error.message})"
        return f"The snippet {ours}, but the reference {theirs}."
    return f"The snippet failed{at} ({outcome.status}). {outcome.error.message}"
