"""Trying inputs on both sides, and saying what is wrong with each."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from formulet.checking.report import Kind
from formulet.checking.requirements import require_decided
from formulet.domain.base import Values
from formulet.domain.comparison import Comparison, Gap
from formulet.format.example import Example
from formulet.outcome import Difference, Outcome
from formulet.reference.pairing import pair_with_answers
from formulet.reference.reference import Answering
from formulet.reference.rounding import Rounding
from formulet.reference.verdict import Judgement, compare
from formulet.runner import Runner

# Once this many differences have proved not to be rounding, the smaller ones are not looked into.
ENOUGH_DISAGREEMENTS = 12


class Fault(NamedTuple):
    """Two inputs with the same fault are taken to show the same mistake."""

    kind: Kind
    which: str | int = ""


VALUES = Fault("disagreement", "values")


@dataclass
class Trial(Judgement):
    # It has differences that may be rounding, and nobody has looked.
    is_open: bool = False

    @property
    def worst_gap(self) -> Gap | None:
        gaps = self.comparison.gaps
        return max(gaps, key=lambda gap: gap.relative) if gaps else self.comparison.nearest

    @property
    def severity(self) -> float:
        """The error as a part of the right value: 1 if it is wholly wrong."""
        gap = self.worst_gap
        return 1 if self.comparison.mismatches else gap.relative if gap else 0

    @property
    def faults(self) -> list[Fault]:
        outcome, answer = self.outcome, self.answer
        faults = [
            Fault("claim", i) for i, holds in enumerate(outcome.claims or ()) if holds is not True
        ]
        if self.comparison.agrees or self.is_open:
            return faults
        if outcome.status != "ok" and not outcome.rejected:
            faults.insert(0, Fault("snippet", outcome.status))
        elif answer.failed is None:
            both = outcome.status == "ok" and answer.rejected is None
            faults.insert(0, Fault("disagreement", "values" if both else "rejection"))
        if answer.failed is not None:
            faults.append(Fault("reference"))
        return faults

    @property
    def lost_a_worker(self) -> bool:
        """It cost a worker, so more like it would make the check crawl."""
        lost = self.outcome.status in ("timeout", "memory", "internal")
        return lost or self.outcome.cost_a_worker or self.answer.lost


@dataclass
class Bench:
    """An example with the means to run both of its sides."""

    runner: Runner
    reference: Answering
    example: Example

    @cached_property
    def rounding(self) -> Rounding:
        return Rounding(self.example, self.reference, self.example.program, self.runner.execute)

    def paired(self, inputs: list[Values]) -> Iterator[Trial]:
        """Lazily and in order, with rounding left open. It ends after an input that cost a worker.

        Inputs that break a requirement are left out.
        """
        batches = self.runner.run_batches(self.example, inputs)
        for input, outcome, answer in pair_with_answers(self.reference, inputs, batches):
            require_decided(self.example, input, outcome)
            if answer is None:
                continue
            trial = Trial(self.example, input, outcome, answer)
            trial.is_open = trial.may_be_rounding
            yield trial
            if trial.lost_a_worker:
                return

    def settle(self, trial: Trial) -> Trial:
        if trial.is_open:
            trial.excuse_rounding(self.rounding)
            trial.is_open = False
        return trial

    def try_all(self, inputs: list[Values]) -> list[Trial]:
        """Looks into rounding from the largest difference down, until enough have proved real."""
        trials = list(self.paired(inputs))
        disagreements = 0
        for trial in sorted((t for t in trials if t.is_open), key=lambda t: -t.severity):
            disagreements += not self.settle(trial).is_rounding
            if disagreements == ENOUGH_DISAGREEMENTS:
                break
        return trials

    def differences_from(
        self, input: Values, outcome: Outcome, expected: Values, comparison: Comparison
    ) -> list[Difference]:
        """Where an outcome departs from a result that was written down, by more than rounding."""
        if compare(self.example, outcome.result, expected, comparison).gaps:
            input = self.example.validate_input(input)
            [answer] = self.reference.call([input])
            Judgement(self.example, input, outcome, answer).excuse(comparison, self.rounding)
        return comparison.differences
