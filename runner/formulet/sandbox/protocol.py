"""Requests to the harness and its replies. The other half is harness/main.js."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from pydantic_core import from_json, to_json

from formulet.encoding import decode
from formulet.outcome import Error, Outcome
from formulet.workers.scheduling import on_other_cores
from formulet.workers.worker import Worker, WorkerLost

SPOILED, MORE = b"2", b"3"
PROGRAMS_KEPT = 64
# A batch is answered in parts of this many, so that one can be read while the next is run.
PART = 128
# How a worker ends for want of memory: with a report, or on a silent trap (SIGILL or SIGTRAP).
OUT_OF_MEMORY = re.compile(
    r"out of memory|OOM|bad_alloc|invalid size|MemoryError|exit code -[45]\b"
)


class Job(NamedTuple):
    # Stands for `program` in a worker that has seen it before.
    key: str
    program: dict[str, Any]
    # Edited code, in place of the program's own.
    code: str | None = None
    claims: bool = False
    # Given outcomes and their inputs, while the worker goes on with later ones.
    finish: Callable[[list[Outcome], Sequence[dict[str, Any]]], None] | None = None


def ask(
    worker: Worker, job: Job, inputs: Sequence[dict[str, Any]], seconds: float
) -> list[Outcome]:
    """Outcomes for the first inputs, and at least one. An error on line 0 asks for `locate`."""
    request: dict[str, Any] = {"inputs": inputs}
    if len(inputs) <= PART:
        return _read(_exchange(worker, job, request, seconds), job, inputs)
    with on_other_cores(worker.process.pid):
        return _read(_exchange(worker, job, request | {"part": PART}, seconds), job, inputs)


def _read(
    replies: Iterator[dict[str, Any]], job: Job, inputs: Sequence[dict[str, Any]]
) -> list[Outcome]:
    outcomes: list[Outcome] = []
    for reply in replies:
        tagged = reply["tagged"]
        part = [
            Outcome("ok", item["result"], [], None)
            if len(item) == 1 and not tagged
            else _outcome(item, tagged)
            for item in reply["outcomes"]
        ]
        if job.finish:
            job.finish(part, inputs[len(outcomes) : len(outcomes) + len(part)])
        outcomes += part
    return outcomes


def locate(worker: Worker, job: Job, input: dict[str, Any], seconds: float) -> dict[str, Any]:
    """What to change in the error that this input gave."""
    [place] = _exchange(worker, job, {"inputs": [input], "locate": True}, seconds)
    return place


def _exchange(
    worker: Worker, job: Job, request: dict[str, Any], seconds: float
) -> Iterator[dict[str, Any]]:
    request["key"] = job.key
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
    try:
        reply = worker.ask(to_json(request), seconds)
        while reply.startswith(MORE):
            yield _parsed(reply)
            reply = worker.receive(seconds)
    except WorkerLost as lost:
        if lost.reason == "died" and OUT_OF_MEMORY.search(lost.details):
            raise WorkerLost("memory", lost.details) from None
        raise
    if reply.startswith(SPOILED):
        worker.stop("died")
    yield _parsed(reply)


def _parsed(reply: bytes) -> Any:
    try:
        return from_json(reply[1:], allow_inf_nan=False)
    except ValueError as error:
        raise WorkerLost("died", f"Its reply is not JSON: {error}") from None


def _outcome(item: dict[str, Any], tagged: bool) -> Outcome:
    error, result = item.get("error"), item.get("result")
    return Outcome(
        item.get("status", "ok"),
        decode(result) if tagged else result,
        item.get("logs", []),
        error and Error(**error),
        claims=item.get("claims"),
        rejected=item.get("rejected", False),
    )
