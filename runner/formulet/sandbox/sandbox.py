"""Sends batches of inputs to V8 workers, and turns whatever happens into outcomes."""

import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic_core import from_json, to_json

from formulet.encoding import decode
from formulet.outcome import Error, Outcome, failure
from formulet.sandbox.harness_source import LINES_BEFORE, harness_limits, limit_messages
from formulet.settings import Settings
from formulet.workers.pool import Busy, Pool
from formulet.workers.worker import Recipe, Worker, WorkerLost

log = logging.getLogger("formulet")

SPOILED = b"2"
IDLE_MB = 115
PROGRAMS_KEPT = 64
FIRST_BATCH, LARGEST_BATCH = 32, 1024
# The harness ends a batch after 20 ms, so one that lasts this long holds a slow input.
BATCH_SECONDS = 0.2
# How a worker ends for want of memory: with a report, or on a silent trap (SIGILL or SIGTRAP).
OUT_OF_MEMORY = re.compile(
    r"out of memory|OOM|bad_alloc|invalid size|MemoryError|exit code -[45]\b"
)


@dataclass(frozen=True, slots=True)
class Job:
    # Stands for `program` in a worker that has seen it before.
    key: str
    program: dict[str, Any]
    # Edited code, in place of the program's own.
    code: str | None = None
    claims: bool = False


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
            outcome = self._ask(job, [input], self._seconds)[0]
        except Busy:
            return busy()
        except WorkerLost as lost:
            return self._explain(lost)
        return outcome if outcome.error is None else self._located(outcome, job, input)

    def run_batches(self, job: Job, inputs: Sequence[dict[str, Any]]) -> Iterator[list[Outcome]]:
        """An outcome for each input, in order, a batch at a time."""
        done, size = 0, FIRST_BATCH
        while done < len(inputs):
            batch = inputs[done : done + size]
            try:
                outcomes = self._ask(job, batch, min(BATCH_SECONDS, self._seconds))
            except (Busy, WorkerLost):
                # One of them is at fault or just slow. Alone, each gets the whole time limit.
                for input in batch:
                    yield [self.run(job, input)]
                    done += 1
                size = FIRST_BATCH
                continue
            if outcomes[0].status == "syntax_error":
                place = self._located(outcomes[0], job, batch[0]).error
                for outcome in outcomes:
                    outcome.error = place
            else:
                for outcome, input in zip(outcomes, batch, strict=False):
                    if outcome.error is not None:
                        self._located(outcome, job, input)
            done += len(outcomes)
            growth = 8 if len(outcomes) == len(batch) else 1
            size = min(len(outcomes) * growth, LARGEST_BATCH)
            yield outcomes

    def _ask(self, job: Job, inputs: Sequence[dict[str, Any]], seconds: float) -> list[Outcome]:
        reply = self.pool.use(lambda worker: _exchange(worker, job, inputs, seconds))
        try:
            tagged = reply.get("tagged")
            outcomes = [
                Outcome("ok", item["result"], [], None)
                if len(item) == 1 and not tagged
                else _outcome(item)
                for item in reply["outcomes"]
            ]
            if not 0 < len(outcomes) <= len(inputs):
                raise ValueError(len(outcomes))
        except (ValueError, LookupError, TypeError, AttributeError):
            # Only code that rewrote Array.prototype or Object.prototype can garble its own reply.
            if len(inputs) > 1:
                raise WorkerLost("died", "garbled reply") from None
            message = "The result cannot be read, because the snippet changed a built-in."
            return [failure("invalid_result", message)]
        return outcomes

    def _located(self, outcome: Outcome, job: Job, input: dict[str, Any]) -> Outcome:
        """Adds the line and column to an error that carries no stack."""
        error = outcome.error
        if error and error.line is None and outcome.status in ("syntax_error", "threw"):
            try:
                place = self.pool.use(lambda w: _exchange(w, job, [input], self._seconds, True))
            except (Busy, WorkerLost):
                return outcome
            lines = (job.program["code"] if job.code is None else job.code).rstrip().split("\n")
            line = place.get("line", 0) - LINES_BEFORE
            if line > len(lines):
                # V8 noticed an unclosed bracket only in the text that wraps the snippet.
                error.line, error.column = len(lines), len(lines[-1]) + 1
                error.message = "SyntaxError: The snippet ends too soon. Is a bracket still open?"
            elif line > 0:
                error.line, error.column = line, place["column"]
            elif outcome.status == "syntax_error":
                error.line, error.column = 1, 1
        return outcome

    def _explain(self, lost: WorkerLost) -> Outcome:
        if lost.reason == "timeout":
            return failure("timeout", self._messages["timeout"])
        if lost.reason == "memory":
            return failure("memory", self._messages["memory"])
        log.error("A V8 worker was lost (%s): %s", lost.reason, lost.details)
        return failure("internal", "The worker stopped unexpectedly. Try again.")


def busy() -> Outcome:
    return failure("busy", "Too many runs are waiting. Try again in a moment.")


def _exchange(
    worker: Worker, job: Job, inputs: Sequence[dict[str, Any]], seconds: float, locate: bool = False
) -> Any:
    request: dict[str, Any] = {"key": job.key, "inputs": inputs}
    if job.key not in worker.known:
        if len(worker.known) >= PROGRAMS_KEPT:
            worker.known.clear()
            request["forget"] = True
        worker.known.add(job.key)
        request["program"] = job.program
    if job.code is not None:
        request["code"] = job.code
    if job.claims:
        request["claims"] = True
    if locate:
        request["locate"] = True
    try:
        reply = worker.ask(to_json(request), seconds)
    except WorkerLost as lost:
        if lost.reason == "died" and OUT_OF_MEMORY.search(lost.details):
            raise WorkerLost("memory", lost.details) from None
        raise
    if reply.startswith(SPOILED):
        worker.stop("died")
    try:
        return from_json(reply[1:], allow_inf_nan=False)
    except ValueError:
        worker.stop("died")
        return {}


def _outcome(item: dict[str, Any]) -> Outcome:
    error = item.get("error")
    return Outcome(
        item.get("status", "ok"),
        decode(item.get("result")),
        item.get("logs", []),
        error and Error(**error),
        claims=item.get("claims"),
        rejected=item.get("rejected", False),
    )
