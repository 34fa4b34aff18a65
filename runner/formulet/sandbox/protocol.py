"""Requests to the harness and its replies. The other half is harness/main.js."""

import logging
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from pydantic_core import from_json, to_json

from formulet.encoding import decode
from formulet.outcome import Error, Outcome, failure
from formulet.workers.worker import Worker, WorkerLost

log = logging.getLogger("formulet")

SPOILED = b"2"
PROGRAMS_KEPT = 64
HEADER = re.compile(rb'\{"count":(\d+),"unplaced":(true|false),')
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


class Reply(NamedTuple):
    """Outcomes for the first inputs of a request, not yet parsed."""

    size: int
    # Whether an error has line 0, which asks for `locate`.
    unplaced: bool
    text: bytes

    def outcomes(self) -> list[Outcome]:
        try:
            reply = from_json(self.text, allow_inf_nan=False)
        except ValueError as error:
            log.error("A V8 worker's reply cannot be read: %s", error)
            return [failure("internal", "The result cannot be read.") for _ in range(self.size)]
        tagged = reply["tagged"]
        return [
            Outcome("ok", item["result"], [], None)
            if len(item) == 1 and not tagged
            else _outcome(item, tagged)
            for item in reply["outcomes"]
        ]


def ask(
    worker: Worker,
    job: Job,
    inputs: Sequence[dict[str, Any]],
    seconds: float,
    meanwhile: Callable[[], None] | None = None,
) -> Reply:
    text = _exchange(worker, job, {"inputs": inputs}, seconds, meanwhile)
    header = HEADER.match(text)
    if not header:
        raise WorkerLost("died", "the harness failed")
    return Reply(int(header[1]), header[2] == b"true", text)


def locate(worker: Worker, job: Job, input: dict[str, Any], seconds: float) -> dict[str, Any]:
    """What to change in the error that this input gave."""
    return dict(from_json(_exchange(worker, job, {"inputs": [input], "locate": True}, seconds)))


def _exchange(
    worker: Worker,
    job: Job,
    request: dict[str, Any],
    seconds: float,
    meanwhile: Callable[[], None] | None = None,
) -> bytes:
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
        reply = worker.ask(to_json(request), seconds, meanwhile)
    except WorkerLost as lost:
        if lost.reason == "died" and OUT_OF_MEMORY.search(lost.details):
            raise WorkerLost("memory", lost.details) from None
        raise
    if reply.startswith(SPOILED):
        worker.stop("died")
    return reply[1:]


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
