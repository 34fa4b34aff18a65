"""Sends batches of inputs to V8 workers, and turns whatever happens into outcomes."""

import contextlib
import logging
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from pydantic_core import to_json

from formulet.outcome import Outcome, failure
from formulet.program import Program
from formulet.sandbox.harness_source import harness_limits, limit_messages
from formulet.sandbox.protocol import MOST_KEYS_KEPT, Finish, Inputs, Stopped, ask, locate
from formulet.settings import Settings
from formulet.workers.pool import Busy, Pool
from formulet.workers.worker import Recipe, Worker, WorkerLost

T = TypeVar("T")
log = logging.getLogger("formulet")

# An idle worker that holds more memory than this is replaced.
IDLE_MB = 115
OVER_A_LIMIT = ("timeout", "memory")
# A caller that may stop early starts small. Staying small takes 1.7 times as long as growing.
SMALL_BATCH, LARGEST_BATCH = 32, 1024
BATCH_GROWTH = 32
# The most input in one batch, estimated from the size of its first.
BATCH_BYTES = 2**18
# The harness ends a batch after 20 ms, so one that lasts ten times that holds a slow input.
BATCH_SECONDS = 0.2


def recipe(
    settings: Settings, nice: int = 0, confine: bool = True, own_realm: bool = False
) -> Recipe:
    realm = {"ownRealm": own_realm, "localTime": settings.time_zone != "UTC"}
    setup = {"limits": harness_limits(settings) | realm, "memory_mb": settings.memory_mb}
    return Recipe(
        "formulet.sandbox.v8_worker",
        setup | {"nice": nice, "confine": confine},
        # Without the first, glibc gives each thread an arena that counts against the cap.
        environment={"MALLOC_ARENA_MAX": "1", "TZ": settings.time_zone, "LC_ALL": "C"},
        memory_mb=settings.memory_mb,
        idle_mb=IDLE_MB,
        longest_reply=8 * settings.result_kb * 1024 + 8000 * settings.log_lines + 2**22,
    )


class Sandbox:
    def __init__(
        self,
        pool: Pool,
        settings: Settings,
        *,
        own_realms: Pool | None = None,
        retry_claims: bool = True,
    ) -> None:
        """With `retry_claims`, a run that hits a limit is repeated to see whether a claim did.

        The workers of `own_realms` have no frozen built-ins, and each serves one request.
        """
        self._pool, self._own_realms = pool, own_realms
        # The keys of the programs that need those.
        self._unfrozen: deque[str] = deque(maxlen=MOST_KEYS_KEPT)
        self._retry_claims = retry_claims
        self._seconds = settings.timeout_seconds
        self._messages = limit_messages(settings)

    def warm(self) -> None:
        self._pool.warm()

    def why_unconfined(self) -> str | None:
        """Why the kernel does not confine the workers, or None if it does."""
        try:
            why: str | None = self._pool.use(lambda worker: worker.greeting["unconfined"])
        except WorkerLost as lost:
            return lost.details
        return why

    def run(
        self,
        program: Program,
        input: dict[str, Any],
        *,
        claims: bool = False,
        finish: Finish | None = None,
    ) -> Outcome:
        outcome = self._run_once(program, input, claims=claims, finish=finish)
        if outcome.status not in OVER_A_LIMIT:
            return outcome
        # A killed worker does not say which part of the program was running.
        if refusal := self._run_requirements_apart(program, input):
            return refusal
        if claims and program.claims and self._retry_claims:
            return self._run_claims_apart(program, input, finish)
        return outcome

    def run_batches(
        self,
        program: Program,
        inputs: Inputs,
        *,
        claims: bool = False,
        finish: Finish | None = None,
        first_size: int = SMALL_BATCH,
    ) -> Iterator[list[Outcome]]:
        """An outcome for each input, in order. Batches grow for as long as they are quick."""
        run_alone = partial(self.run, program, claims=claims, finish=finish)
        if len(inputs) == 1:
            yield [run_alone(inputs[0])]
            return
        seconds = min(BATCH_SECONDS, self._seconds)
        done, size = 0, first_size
        while done < len(inputs):
            fitting = BATCH_BYTES // len(to_json(inputs[done])) + 1
            batch = inputs[done : done + min(size, fitting, LARGEST_BATCH)]
            try:
                outcomes = self._ask(program, batch, seconds, claims=claims, finish=finish)
            except (Busy, WorkerLost):
                # One of them is at fault or just slow. Alone, each gets the whole time limit.
                yield from ([run_alone(input)] for input in batch)
                done, size = done + len(batch), SMALL_BATCH
                continue
            done += len(outcomes)
            size = len(outcomes) * (BATCH_GROWTH if len(outcomes) == len(batch) else 1)
            yield outcomes

    def run_all(self, program: Program, inputs: Inputs) -> list[Outcome]:
        return [outcome for batch in self.run_batches(program, inputs) for outcome in batch]

    def _run_once(
        self,
        program: Program,
        input: dict[str, Any],
        *,
        claims: bool = False,
        finish: Finish | None = None,
    ) -> Outcome:
        try:
            return self._ask(program, [input], self._seconds, claims=claims, finish=finish)[0]
        except Busy:
            return busy()
        except WorkerLost as lost:
            return replace(self._explain(lost), logs=lost.logs if isinstance(lost, Stopped) else [])

    def _ask(
        self,
        program: Program,
        inputs: Inputs,
        seconds: float,
        *,
        claims: bool,
        finish: Finish | None,
    ) -> list[Outcome]:
        job = partial(
            ask, program=program, inputs=inputs, seconds=seconds, claims=claims, finish=finish
        )
        outcomes = self._use(program, job)
        may_thaw = self._own_realms and program.key not in self._unfrozen
        if may_thaw and any(outcome.wants_own_realm for outcome in outcomes):
            self._unfrozen.append(program.key)
            outcomes = self._use(program, job)
        self._locate_errors(outcomes, program, inputs)
        return outcomes

    def _use(self, program: Program, job: Callable[[Worker], T]) -> T:
        if self._own_realms is None or program.key not in self._unfrozen:
            return self._pool.use(job)
        answer = self._own_realms.use(job)
        self._own_realms.warm()
        return answer

    def _run_requirements_apart(self, program: Program, input: dict[str, Any]) -> Outcome | None:
        """None if they are all met within the limits."""
        for index in range(len(program.requirements)):
            outcome = self._run_once(program.screening(index + 1), input)
            if outcome.error and outcome.status in OVER_A_LIMIT:
                return _undecided(index, outcome.error.message.replace("The snippet", "It", 1))
            if outcome.error:
                return outcome
        return None

    def _run_claims_apart(
        self, program: Program, input: dict[str, Any], finish: Finish | None
    ) -> Outcome:
        outcome = self._run_once(program, input, finish=finish)
        if outcome.status == "ok":
            outcome.claims = [self._run_claim(program, claim, input) for claim in program.claims]
        outcome.cost_a_worker = True
        return outcome

    def _run_claim(self, program: Program, claim: str, input: dict[str, Any]) -> bool | str:
        outcome = self._run_once(replace(program, claims=(claim,)), input, claims=True)
        if outcome.error:
            return outcome.error.message.replace("The snippet", "The claim", 1)
        return (outcome.claims or [False])[0]

    def _locate_errors(self, outcomes: list[Outcome], program: Program, inputs: Inputs) -> None:
        """Give a line and a column to the errors that came without them."""
        place: dict[str, Any] | None = None
        for outcome, input in zip(outcomes, inputs, strict=False):
            if outcome.error and outcome.error.line == 0:
                # A syntax error is the same for every input.
                if place is None or outcome.status != "syntax_error":
                    place = self._locate(program, input)
                outcome.error = replace(outcome.error, **place)

    def _locate(self, program: Program, input: dict[str, Any]) -> dict[str, Any]:
        place: dict[str, Any] = {"line": None}
        with contextlib.suppress(Busy, WorkerLost):
            place |= self._use(
                program, lambda worker: locate(worker, program, input, self._seconds)
            )
        return place

    def _explain(self, lost: WorkerLost) -> Outcome:
        if lost.reason == "timeout":
            return failure("timeout", self._messages["timeout"])
        if lost.reason == "memory":
            return failure("memory", self._messages["memory"])
        log.error("A V8 worker was lost (%s): %s", lost.reason, lost.details)
        return failure("internal", "The worker stopped unexpectedly. Try again.")


def _undecided(index: int, why: str) -> Outcome:
    """For a requirement that hit a limit. The harness reports every other kind itself."""
    path = f"requires[{index}]"
    message = f"{path} cannot be decided. {why}"
    outcome = failure("invalid_input", message, {path: message})
    return replace(outcome, undecided=True, cost_a_worker=True)


def busy() -> Outcome:
    return failure("busy", "Too many runs are waiting. Try again in a moment.")
