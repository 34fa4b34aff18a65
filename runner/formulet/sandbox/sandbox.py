"""Sends batches of inputs to V8 workers, and turns whatever happens into outcomes."""

import contextlib
import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from pydantic_core import to_json

from formulet.outcome import Outcome, failure
from formulet.sandbox.harness_source import harness_limits, limit_messages
from formulet.sandbox.protocol import Job, ask, locate
from formulet.settings import Settings
from formulet.workers.pool import Busy, Pool
from formulet.workers.worker import Recipe, WorkerLost

log = logging.getLogger("formulet")

IDLE_MB = 115
FEW, LARGEST_BATCH = 32, 1024
# Judged by a batch's first input.
BATCH_BYTES = 2**18
# The harness ends a batch after 20 ms, so one that lasts ten times that holds a slow input.
BATCH_SECONDS = 0.2


def recipe(settings: Settings, nice: int = 0, confine: bool = True) -> Recipe:
    setup = {"limits": harness_limits(settings), "memory_mb": settings.memory_mb}
    return Recipe(
        "formulet.sandbox.v8_worker",
        setup | {"nice": nice, "confine": confine},
        # Without the first, glibc gives each thread an arena that counts against the cap.
        environment={"MALLOC_ARENA_MAX": "1", "TZ": "UTC", "LC_ALL": "C"},
        memory_mb=settings.memory_mb,
        idle_mb=IDLE_MB,
        longest_reply=8 * settings.result_kb * 1024 + 8000 * settings.log_lines + 2**22,
    )


class Sandbox:
    def __init__(self, pool: Pool, settings: Settings) -> None:
        self.pool = pool
        self._seconds = settings.timeout_seconds
        self._messages = limit_messages(settings)

    def run(self, job: Job, input: dict[str, Any]) -> Outcome:
        try:
            outcomes = self.pool.use(lambda worker: ask(worker, job, [input], self._seconds))
        except Busy:
            return busy()
        except WorkerLost as lost:
            stored_with_claims = job.claims and job.code is None and job.program["claims"]
            if stored_with_claims and lost.reason in ("timeout", "memory"):
                return self._run_claims_apart(job, input)
            return self._explain(lost)
        return self._placed(outcomes, job, [input])[0]

    def _run_claims_apart(self, job: Job, input: dict[str, Any]) -> Outcome:
        """A killed worker does not say whether the snippet or a claim was running."""
        outcome = self.run(job._replace(claims=False), input)
        if outcome.status == "ok":
            claims = range(len(job.program["claims"]))
            outcome.claims = [self._run_one_claim(job, index, input) for index in claims]
        outcome.cost_a_worker = True
        return outcome

    def _run_one_claim(self, job: Job, index: int, input: dict[str, Any]) -> bool | str:
        program = job.program | {"claims": [job.program["claims"][index]]}
        alone = job._replace(key=f"{job.key} claim {index}", program=program)
        try:
            [outcome] = self.pool.use(lambda worker: ask(worker, alone, [input], self._seconds))
        except Busy:
            outcome = busy()
        except WorkerLost as lost:
            outcome = self._explain(lost)
        if outcome.error:
            return outcome.error.message.replace("The snippet", "The claim", 1)
        return (outcome.claims or [False])[0]

    def run_batches(
        self, job: Job, inputs: Sequence[dict[str, Any]], first: int
    ) -> Iterator[list[Outcome]]:
        """An outcome for each input, in order. The first batch has at most `first` of them."""
        seconds = min(BATCH_SECONDS, self._seconds)
        done, size = 0, first
        while done < len(inputs):
            fitting = BATCH_BYTES // len(to_json(inputs[done])) + 1
            batch = inputs[done : done + min(size, fitting, LARGEST_BATCH)]
            try:
                outcomes = self.pool.use(partial(ask, job=job, inputs=batch, seconds=seconds))
            except (Busy, WorkerLost):
                # One of them is at fault or just slow. Alone, each gets the whole time limit.
                yield from ([self.run(job, input)] for input in batch)
                done, size = done + len(batch), FEW
                continue
            done += len(outcomes)
            size = len(outcomes) * (FEW if len(outcomes) == len(batch) else 1)
            yield self._placed(outcomes, job, batch)

    def _placed(
        self, outcomes: list[Outcome], job: Job, inputs: Sequence[dict[str, Any]]
    ) -> list[Outcome]:
        """The outcomes, with a line and column for errors that came without them."""
        place: dict[str, Any] | None = None
        for outcome, input in zip(outcomes, inputs, strict=False):
            if outcome.error and outcome.error.line == 0:
                # A syntax error is the same for every input.
                if place is None or outcome.status != "syntax_error":
                    place = self._place(job, input)
                outcome.error = replace(outcome.error, **place)
        return outcomes

    def _place(self, job: Job, input: dict[str, Any]) -> dict[str, Any]:
        place: dict[str, Any] = {"line": None}
        with contextlib.suppress(Busy, WorkerLost):
            place |= self.pool.use(lambda worker: locate(worker, job, input, self._seconds))
        return place

    def _explain(self, lost: WorkerLost) -> Outcome:
        if lost.reason == "timeout":
            return failure("timeout", self._messages["timeout"])
        if lost.reason == "memory":
            return failure("memory", self._messages["memory"])
        log.error("A V8 worker was lost (%s): %s", lost.reason, lost.details)
        return failure("internal", "The worker stopped unexpectedly. Try again.")


def busy() -> Outcome:
    return failure("busy", "Too many runs are waiting. Try again in a moment.")
