"""Requests to the harness and its replies. The other half is the harness's protocol.ts."""

import re
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from typing import Any, Literal, NotRequired, TypedDict

from pydantic_core import from_json, to_json

from formulet.encoding import decode
from formulet.outcome import Error, Outcome
from formulet.program import Program
from formulet.workers.scheduling import on_other_cores
from formulet.workers.worker import Loss, Worker, WorkerLost

# With this many programs, chunks and sets of data, a worker drops all but those in use.
MOST_KEYS_KEPT = 64
# A batch is answered in parts of this many, so that one can be read while the next is run.
# Without that, run_many takes 1.5 times as long.
PART_SIZE = 128
# How a worker ends for want of memory: with a report, or on a silent trap (SIGILL or SIGTRAP).
OUT_OF_MEMORY = re.compile(
    r"out of memory|OOM|bad_alloc|invalid size|MemoryError|exit code -[45]\b"
)


Inputs = Sequence[dict[str, Any]]
# Given outcomes and their inputs, while the worker goes on with later ones. It may change them.
Finish = Callable[[list[Outcome], Inputs], None]


class Reply(TypedDict):
    # "more": a further reply to this request follows. "discard": the worker is no longer clean.
    next: Literal["ready", "more", "discard"]
    outcomes: list[dict[str, Any]]
    # What to change in an error. Only in answer to `locate`.
    place: NotRequired[dict[str, Any]]


class Stopped(WorkerLost):
    def __init__(self, reason: Loss, details: str, logs: list[str]) -> None:
        super().__init__(reason, details)
        self.logs = logs


def ask(
    worker: Worker,
    program: Program,
    inputs: Inputs,
    seconds: float,
    *,
    claims: bool,
    finish: Finish | None,
) -> list[Outcome]:
    """Outcomes for the first inputs, and at least one. An error on line 0 asks for `locate`."""
    request: dict[str, Any] = {"inputs": inputs}
    if claims:
        request["claims"] = True
    in_own_realm = _has_own_realm(worker)
    if len(inputs) > PART_SIZE and not in_own_realm:
        request["partSize"] = PART_SIZE
        with on_other_cores(worker.process.pid):
            return _read(_exchange(worker, program, request, seconds), inputs, finish)
    replies = _exchange(worker, program, request, seconds)
    if in_own_realm:
        replies = _verified(worker, replies, len(inputs))
    return _read(replies, inputs, finish)


def _has_own_realm(worker: Worker) -> bool:
    return bool(worker.recipe.setup["limits"].get("ownRealm"))


def _verified(worker: Worker, replies: Iterator[Reply], most: int) -> Iterator[Reply]:
    """In a realm of its own, a snippet can make the harness say anything."""
    from pydantic import TypeAdapter  # Slow to import, and start-up imports this module.

    try:
        reply = next(replies)
        outcomes = TypeAdapter(list[Outcome]).validate_python(
            [asdict(_outcome(item)) for item in reply["outcomes"]]
        )
        if not 0 < len(outcomes) <= most or any(
            o.error is None for o in outcomes if o.status != "ok"
        ):
            raise ValueError
    except (LookupError, TypeError, ValueError, AttributeError):
        raise WorkerLost("died", "Its reply is not well formed.") from None
    finally:
        worker.stop("died")
    yield reply


def _read(replies: Iterator[Reply], inputs: Inputs, finish: Finish | None) -> list[Outcome]:
    outcomes: list[Outcome] = []
    for reply in replies:
        part = [
            Outcome("ok", item.get("result"), [], None) if len(item) == 1 else _outcome(item)
            for item in reply["outcomes"]
        ]
        if finish:
            finish(part, inputs[len(outcomes) : len(outcomes) + len(part)])
        outcomes += part
    return outcomes


def locate(
    worker: Worker, program: Program, input: dict[str, Any], seconds: float
) -> dict[str, Any]:
    """What to change in the error that this input gave."""
    try:
        [reply] = _exchange(worker, program, {"inputs": [input], "locate": True}, seconds)
    finally:
        if _has_own_realm(worker):
            worker.stop("died")
    place = reply.get("place", {})
    return {key: place[key] for key in ("line", "column", "file", "message") if key in place}


def _introduce(worker: Worker, program: Program) -> dict[str, Any]:
    """The part of a request that gives a worker a program that is new to it."""
    wire = program.to_wire()
    if program.data.key in worker.known:
        del wire["tables"]
    chunks = program.imports.chunks
    wire["chunks"] = {chunk.key: chunk.modules for chunk in chunks if chunk.key not in worker.known}
    forget = len(worker.known) >= MOST_KEYS_KEPT + len(chunks)
    if forget:
        worker.known.clear()
    worker.known |= {program.key, program.data.key, *(chunk.key for chunk in chunks)}
    return {"program": wire, "forget": forget}


def _exchange(
    worker: Worker, program: Program, request: dict[str, Any], seconds: float
) -> Iterator[Reply]:
    request["key"] = program.key
    if program.key not in worker.known:
        request |= _introduce(worker, program)
    logs: list[str] = []
    try:
        until = time.monotonic() + seconds
        line = worker.ask(to_json(request), seconds)
        while line.startswith(b'{"logs"'):
            logs = from_json(line)["logs"]
            line = worker.receive(until - time.monotonic())
        reply = _parse(line)
        while reply["next"] == "more":
            yield reply
            reply = _parse(worker.receive(seconds))
    except WorkerLost as lost:
        if lost.reason == "died" and OUT_OF_MEMORY.search(lost.details):
            raise Stopped("memory", lost.details, logs) from None
        raise Stopped(lost.reason, lost.details, logs) from None
    if reply["next"] == "discard":
        worker.stop("died")
    yield reply


def _parse(line: bytes) -> Reply:
    try:
        reply: Reply = from_json(line, allow_inf_nan=False)
    except ValueError as error:
        raise WorkerLost("died", f"Its reply is not JSON: {error}") from None
    # Every tag starts with $, so most replies need not be searched for them.
    if b"$" in line:
        for item in reply["outcomes"]:
            item["result"] = decode(item.get("result"))
    return reply


def _outcome(item: dict[str, Any]) -> Outcome:
    error = item.get("error")
    return Outcome(
        item.get("status", "ok"),
        item.get("result"),
        item.get("logs", []),
        error and Error(**error),
        claims=item.get("claims"),
        rejected=item.get("rejected", False),
        undecided=item.get("undecided", False),
        wants_own_realm=item.get("wantsOwnRealm", False),
    )
