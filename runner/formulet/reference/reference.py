"""One example's reference, in processes that no other reference has used."""

import json
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol, Self

from pydantic_core import from_json, to_json

from formulet.reference.dependencies import Dependencies
from formulet.settings import Settings, how_to_set
from formulet.workers.pool import Pool
from formulet.workers.worker import Worker, WorkerLost

if TYPE_CHECKING:
    from formulet.format.example import Example

IMPORT_ALLOWANCE = 3
LOADED = "reference"


@dataclass(slots=True)
class Answer:
    """What a reference made of one input: a result, a rejection or a failure."""

    result: Any = None
    rejected: str | None = None
    failed: str | None = None
    line: int | None = None
    # The failure is not about this input: the reference cannot be called at all.
    unusable: bool = False
    # It hung or crashed on this input, and took its worker along.
    lost: bool = False
    # Each message with its line. Python gives a warning only the first time.
    warnings: Sequence[tuple[str, int | None]] = ()


class Answering(Protocol):
    def call(self, inputs: Sequence[dict[str, Any]]) -> list[Answer]: ...


class Reference:
    def __init__(self, example: "Example", pool: Pool, settings: Settings) -> None:
        self.dependencies = Dependencies()
        self._example, self._pool, self._settings = example, pool, settings

    def warm(self) -> None:
        if self._example.reference is not None:
            self._pool.warm()

    def call(self, inputs: Sequence[dict[str, Any]]) -> list[Answer]:
        """Answers in order. They end early, with a failure, if the reference hangs or crashes."""
        if self._example.reference is None:
            message = "The file is missing. Write it, with: def reference(input): ..."
            return [Answer(failed=message, unusable=True)]
        try:
            return self._pool.use(lambda worker: self._answers(worker, inputs))
        except WorkerLost as lost:
            return [Answer(failed=self._explain(lost, importing=True), unusable=True)]

    def _answers(self, worker: Worker, inputs: Sequence[dict[str, Any]]) -> list[Answer]:
        seconds = self._settings.reference_timeout_seconds
        was_idle = LOADED in worker.known
        if not was_idle:
            if fault := self._exchange(worker, self._load_request(), seconds * IMPORT_ALLOWANCE):
                worker.stop("died")  # A half-run module must not be run again in this process.
                return [Answer(**fault, unusable=True)]
            worker.known.add(LOADED)
        answers: list[Answer] = []
        request: bytes | None = to_json({"inputs": inputs})
        try:
            while len(answers) < len(inputs):
                answers.append(Answer(**self._exchange(worker, request, seconds)))
                request = None
        except WorkerLost as lost:
            if was_idle and lost.reason == "died" and not answers:
                raise WorkerLost("stale", lost.details) from None
            answers.append(Answer(failed=self._explain(lost, importing=False), lost=True))
        return answers

    def _load_request(self) -> bytes:
        example = self._example
        spec = {
            "path": str(example.location / "reference.py"),
            "roots": list(map(str, example.roots)),
            "source": example.reference,
            "declaration": example.declaration.for_worker(),
            "data": example.data,
        }
        return json.dumps({"spec": spec}).encode()

    def _exchange(self, worker: Worker, request: bytes | None, seconds: float) -> Any:
        """The next reply. Lines that report what was loaded may come before it."""
        until = time.monotonic() + seconds
        line = worker.ask(request, seconds) if request else worker.receive(seconds)
        while line.startswith(b'{"tracked"'):
            news = json.loads(line)["tracked"]
            self.dependencies.complete &= news.get("complete", True)
            for found in news.get("loaded", ()):
                self.dependencies.add(*found)
            line = worker.receive(until - time.monotonic())
        return from_json(line)

    def _explain(self, lost: WorkerLost, *, importing: bool) -> str:
        settings, subject = self._settings, "Importing it" if importing else "It"
        if lost.reason == "memory":
            limit = f"the memory limit of {settings.reference_memory_mb} MB"
            return f"{subject} went over {limit}. {how_to_set('reference_memory_mb')}"
        if lost.reason == "timeout":
            seconds = settings.reference_timeout_seconds * (IMPORT_ALLOWANCE if importing else 1)
            limit = f"the time limit of {seconds:g} s"
            return f"{subject} ran past {limit}. {how_to_set('reference_timeout_seconds')}"
        return f"It crashed the Python process that ran it ({lost.details})."

    def close(self) -> None:
        self._pool.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
