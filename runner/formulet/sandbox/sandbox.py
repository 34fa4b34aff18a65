"""Sends batches of inputs to V8 workers, and turns whatever happens into outcomes."""

import contextlib
import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from formulet.outcome import Outcome, failure
from formulet.sandbox.harness_source import harness_limits, limit_messages
from formulet.sandbox.protocol import Job, Reply, ask, locate
from formulet.settings import Settings
from formulet.workers.pool import Busy, Pool
from formulet.workers.worker import Recipe, WorkerLost

log = logging.getLogger("formulet")

IDLE_MB = 115
FIRST_BATCH, LARGEST_BATCH = 32, 256
# The harness ends a batch after 20 ms, so one that lasts this long holds a slow input.
BATCH_SECONDS = 0.2


class Batch(NamedTuple):
    """Inputs that have been run. Reading their outcomes needs no worker."""

    inputs: Sequence[dict[str, Any]]
    outcomes: Callable[[], list[Outcome]]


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
            reply = self.pool.use(lambda worker: ask(worker, job, [input], self._seconds))
        except Busy:
            return busy()
        except WorkerLost as lost:
            return self._explain(lost)
        return (self._placed(reply, job, [input]) if reply.unplaced else reply.outcomes())[0]

    def run_batches(
        self,
        job: Job,
        inputs: Sequence[dict[str, Any]],
        meanwhile: Callable[[], None] | None = None,
    ) -> Iterator[Batch]:
        """Runs the inputs in order. `meanwhile` is called while V8 works on a batch."""
        done, size = 0, FIRST_BATCH
        seconds = min(BATCH_SECONDS, self._seconds)
        while done < len(inputs):
            sent = inputs[done : done + size]
            try:
                reply = self.pool.use(
                    partial(ask, job=job, inputs=sent, seconds=seconds, meanwhile=meanwhile)
                )
            except (Busy, WorkerLost):
                # One of them is at fault or just slow. Alone, each gets the whole time limit.
                for input in sent:
                    yield Batch([input], [self.run(job, input)].copy)
                done, size = done + len(sent), FIRST_BATCH
                continue
            ran = sent[: reply.size]
            done += len(ran)
            size = min(len(ran) * (8 if len(ran) == len(sent) else 1), LARGEST_BATCH)
            # Placing an error takes a worker, so it cannot be left until the batch is read.
            outcomes = self._placed(reply, job, ran).copy if reply.unplaced else reply.outcomes
            yield Batch(ran, outcomes)

    def _placed(self, reply: Reply, job: Job, inputs: Sequence[dict[str, Any]]) -> list[Outcome]:
        """The outcomes, with a line and column for errors that came without them."""
        outcomes = reply.outcomes()
        place: dict[str, Any] | None = None
        for outcome, input in zip(outcomes, inputs, strict=True):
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
