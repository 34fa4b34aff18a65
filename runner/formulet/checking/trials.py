"""Trying inputs on both sides, and saying what is wrong with each."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from formulet.checking.report import Kind
from formulet.checking.requirements import require_decided
from formulet.domain.comparison import Comparison
from formulet.format.example import Example
from formulet.outcome import Difference, Outcome
from formulet.reference.pairing import pair_with_answers
from formulet.reference.reference import Answer, Reference
from formulet.reference.verdict import verdict
from formulet.runner import Runner


class Fault(NamedTuple):
    """Two inputs with the same fault are taken to show the same mistake."""

    kind: Kind
    which: str | int = ""


@dataclass(slots=True)
class Trial:
    input: dict[str, Any]
    outcome: Outcome
    answer: Answer
    differences: list[Difference]

    @property
    def faults(self) -> list[Fault]:
        outcome, answer = self.outcome, self.answer
        faults = [
            Fault("claim", i) for i, holds in enumerate(outcome.claims or ()) if holds is not True
        ]
        if not self.differences:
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
    def costly(self) -> bool:
        """It cost a worker, so more like it would make the check crawl."""
        lost = self.outcome.status in ("timeout", "memory", "internal")
        return lost or self.outcome.cost_a_worker or self.answer.lost


def try_inputs(
    runner: Runner,
    reference: Reference,
    example: Example,
    inputs: list[dict[str, Any]],
    comparison: Comparison | None = None,
) -> Iterator[Trial]:
    """Lazily and in order. It ends after an input that cost a worker.

    Inputs that break a requirement are left out.
    """
    batches = runner.run_batches(example, inputs)
    for input, outcome, answer in pair_with_answers(reference, inputs, batches):
        require_decided(example, input, outcome)
        if answer is None:
            continue
        trial = Trial(
            input, outcome, answer, verdict(example, outcome, answer, comparison).differences
        )
        yield trial
        if trial.costly:
            return
