"""A thread that stops workers that are past their deadline or their memory."""

import threading
import time
from collections.abc import Callable

from formulet.workers.worker import Worker

TICK_SECONDS = 0.025
# Idle workers are weighed once in this many ticks. A stretch with no work ends the ticking.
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
            for _ in range(TICKS_IN_A_ROUND):
                time.sleep(TICK_SECONDS)
                for worker in list(self._workers):
                    _enforce(worker)
            self._trim()


def _enforce(worker: Worker) -> None:
    deadline = worker.deadline
    if deadline is None:
        return
    if time.monotonic() > deadline:
        worker.stop("timeout", deadline)
    elif worker.most_bytes and resident_bytes(worker) > worker.most_bytes:
        worker.stop("memory", deadline)


def resident_bytes(worker: Worker) -> int:
    import psutil  # A short script exits before it is needed.

    try:
        process = psutil.Process(worker.process.pid)
        # On Windows, a virtual environment's python.exe is a launcher with one child.
        family = [process, *process.children()] if psutil.WINDOWS else [process]
        return sum(member.memory_info().rss for member in family)
    except psutil.Error:
        return 0
