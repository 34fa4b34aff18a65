"""Calls references in worker processes, each call under a deadline."""

import hashlib
import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from pydantic_core import from_json, to_json

from formulet.settings import Settings, how_to_set
from formulet.workers.pool import Pool
from formulet.workers.worker import Recipe, Worker, WorkerLost

if TYPE_CHECKING:
    from formulet.format.example import Example

REFERENCES_KEPT = 64
IMPORT_ALLOWANCE = 3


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


def recipe(settings: Settings) -> Recipe:
    kept = {
        name: os.environ[name] for name in ("PATH", "HOME", "USERPROFILE") if name in os.environ
    }
    # Workers already run side by side, and threads would make sums depend on the machine.
    threads = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
    return Recipe(
        "formulet.reference.python_worker",
        {"seconds": settings.reference_timeout_seconds},
        environment=kept | threads,
        runs_python=True,
    )


class References:
    def __init__(self, pool: Pool, settings: Settings) -> None:
        self.pool = pool
        self._seconds = settings.reference_timeout_seconds

    def call(self, example: "Example", inputs: Sequence[dict[str, Any]]) -> list[Answer]:
        """Answers in order. They end early, with a failure, if the reference hangs or crashes."""
        if example.reference is None:
            message = "The file is missing. Write it, with: def reference(input): ..."
            return [Answer(failed=message, unusable=True)]
        answers: list[Answer] = []
        loaded = False

        def job(worker: Worker) -> None:
            nonlocal loaded
            answers.clear()
            key = hashlib.sha256(os.fsencode(example.location)).hexdigest()[:16]
            key += example.fingerprint
            loaded = key in worker.known
            if not loaded and (fault := self._load(worker, key, example)):
                answers.append(Answer(**fault, unusable=True))
                return
            loaded = True
            line = worker.ask(to_json({"key": key, "inputs": inputs}), self._seconds)
            answers.append(Answer(**from_json(line)))
            while len(answers) < len(inputs):
                answers.append(Answer(**from_json(worker.receive(self._seconds))))

        try:
            self.pool.use(job)
        except WorkerLost as lost:
            answers.append(
                Answer(failed=self._explain(lost, loaded), unusable=not loaded, lost=loaded)
            )
        return answers

    def _load(self, worker: Worker, key: str, example: "Example") -> Any:
        forget = len(worker.known) >= REFERENCES_KEPT
        if forget:
            worker.known.clear()
        spec = {
            "path": str(example.location / "reference.py"),
            "source": example.reference,
            "declaration": example.declaration.for_worker(),
            "data": example.data,
        }
        request = json.dumps({"key": key, "spec": spec, "forget": forget}).encode()
        fault = from_json(worker.ask(request, self._seconds * IMPORT_ALLOWANCE))
        if not fault:
            worker.known.add(key)
        return fault

    def _explain(self, lost: WorkerLost, loaded: bool) -> str:
        if lost.reason != "timeout":
            return f"It crashed the Python process that ran it ({lost.details})."
        subject, seconds = ("It", 1) if loaded else ("Importing it", IMPORT_ALLOWANCE)
        return (
            f"{subject} ran past the time limit of {self._seconds * seconds:g} s. "
            f"{how_to_set('reference_timeout_seconds')}"
        )
