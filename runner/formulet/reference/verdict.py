"""Whether a snippet's outcome and a reference's answer agree: the one rule for every interface."""

from dataclasses import dataclass
from functools import cached_property

from formulet.domain.base import Values
from formulet.domain.comparison import Comparison
from formulet.domain.equivalence import aligned
from formulet.format.example import Example
from formulet.outcome import Difference, Outcome, Verdict
from formulet.reference.reference import Answer
from formulet.reference.rounding import Rounding


def compare(example: Example, ours: Values, theirs: Values, comparison: Comparison) -> Comparison:
    """Two whole results, by their tolerances and by what they are right up to."""
    example.results.compare(ours, aligned(example.results, theirs, ours), (), comparison)
    return comparison


@dataclass
class Judgement:
    """One input on both sides. Rounding is a difference until `excuse_rounding` is called."""

    example: Example
    input: Values
    outcome: Outcome
    answer: Answer
    # They differed by rounding, and by nothing else.
    is_rounding: bool = False

    @cached_property
    def comparison(self) -> Comparison:
        outcome, answer = self.outcome, self.answer
        if outcome.status == "ok" and answer.result is not None:
            return compare(self.example, outcome.result, answer.result, Comparison())
        if outcome.rejected and answer.rejected is not None:
            return Comparison()
        return Comparison(mismatches=[Difference("", _mismatch(outcome, answer))])

    @property
    def may_be_rounding(self) -> bool:
        return bool(self.comparison.gaps) and not self.comparison.mismatches

    def excuse_rounding(self, rounding: Rounding) -> None:
        if self.may_be_rounding:
            self.is_rounding = self.excuse(self.comparison, rounding)

    def excuse(self, comparison: Comparison, rounding: Rounding) -> bool:
        """Takes rounding out of any comparison of this outcome. True if that leaves no gap."""
        if comparison.gaps and self.answer.result is not None:
            ours = self.outcome.result
            theirs = aligned(self.example.results, self.answer.result, ours)
            comparison.gaps = rounding.unexplained(self.input, ours, theirs, comparison.gaps)
        return not comparison.gaps

    @property
    def verdict(self) -> Verdict:
        return Verdict(self.comparison.agrees, self.comparison.differences, self.is_rounding)


def _mismatch(outcome: Outcome, answer: Answer) -> str:
    at = f" at line {answer.line}" if answer.line else ""
    if answer.failed is not None:
        return f"reference.py failed{at}. {answer.failed}"
    theirs = "gives a result" if answer.rejected is None else f"rejects it{at} ({answer.rejected})"
    if outcome.error is None:
        return f"The snippet accepts this input, but the reference {theirs}."
    at = f" at line {outcome.error.line}" if outcome.error.line else ""
    at += f" of {outcome.error.file}" if outcome.error.file else ""
    if outcome.rejected:
        ours = f"rejects this input{at} ({outcome.error.message})"
        return f"The snippet {ours}, but the reference {theirs}."
    return f"The snippet failed{at} ({outcome.status}). {outcome.error.message}"
