"""A thread that stops workers that are past their deadline or their memory."""

import threading
import time
from collections.abc import Callable

from formulet.workers.processes import family_bytes, resident_bytes
from formulet.workers.worker import Worker

TICK_SECONDS = 0.025
# Idle workers, and the processes that workers start, are weighed once in this many ticks. Finding
# those takes a look at every process on the machine. A round with no work ends the ticking.
TICKS_IN_A_ROUND = 20


class Supervisor:
    def __init__(self, workers: set[Worker], trim: Callable[[], None]) -> None:
        self._workers = workers
        self._trim = trim
        self._wanted = threading.Event()
        self._closed = False
        threading.Thread(target=self._watch, name="formulet-supervisor", daemon=True).start()

    def wake(self) -> None:
        """Call after taking a worker, and before asking it anything."""
        if not self._wanted.is_set():
            self._wanted.set()

    def close(self) -> None:
        self._closed = True
        self._wanted.set()

    def _watch(self) -> None:
        while self._wanted.wait() and not self._closed:
            self._wanted.clear()
            for tick in range(1, TICKS_IN_A_ROUND + 1):
                time.sleep(TICK_SECONDS)
                for worker in list(self._workers):
                    whole_family = worker.recipe.runs_python and tick == TICKS_IN_A_ROUND
                    _enforce(worker, family_bytes if whole_family else resident_bytes)
            self._trim()


def _enforce(worker: Worker, weigh: Callable[[int], int]) -> None:
    deadline = worker.deadline
    if deadline is None:
        return
    if time.monotonic() > deadline:
        worker.stop("timeout", deadline)
    elif worker.most_bytes and weigh(worker.process.pid) > worker.most_bytes:
        worker.stop("memory", deadline)
