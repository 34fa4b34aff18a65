"""Whether a snippet's outcome and a reference's answer agree."""

from typing import TYPE_CHECKING

from formulet.outcome import Difference, Outcome, Verdict
from formulet.reference.reference import Answer

if TYPE_CHECKING:
    from formulet.domain.comparison import Comparison
    from formulet.format.example import Example


def verdict(
    example: "Example", outcome: Outcome, answer: Answer, comparison: "Comparison | None" = None
) -> Verdict:
    """A `comparison` that is passed in keeps the worst error over several verdicts."""
    if outcome.status == "ok" and answer.result is not None:
        differences = example.differences(outcome.result, answer.result, comparison)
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
