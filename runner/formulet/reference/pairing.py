"""Puts each outcome of a snippet beside the reference's answer for the same input."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any

from formulet.outcome import Outcome
from formulet.reference.reference import Answer, Answering


def was_run(outcome: Outcome) -> bool:
    """Whether the input reached the snippet. One that did not is kept from the reference too."""
    return outcome.status not in ("busy", "invalid_input")


def pair_with_answers(
    reference: Answering, inputs: Iterable[dict[str, Any]], batches: Iterable[list[Outcome]]
) -> Iterator[tuple[dict[str, Any], Outcome, Answer | None]]:
    """Lazily and in order, with one call for each batch. What was not run has no answer."""
    remaining = iter(inputs)
    # A reference that cannot be loaded is not tried again: its failure answers every input.
    unusable: Answer | None = None
    for outcomes in batches:
        runs = list(zip(outcomes, remaining, strict=False))
        unasked = [input for outcome, input in runs if was_run(outcome)]
        answers: deque[Answer] = deque()
        for outcome, input in runs:
            if not was_run(outcome):
                yield input, outcome, None
                continue
            if not answers and not unusable:
                # Answers end at an input that hangs or crashes it, so it may be called again.
                answers.extend(reference.call(unasked))
                unasked = unasked[len(answers) :]
            answer = unusable or answers.popleft()
            if answer.unusable:
                unusable = answer
            yield input, outcome, answer
