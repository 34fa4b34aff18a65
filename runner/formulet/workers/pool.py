"""A set of warm workers that threads take turns with."""

import atexit
import os
import threading
import time
import weakref
from collections import deque
from collections.abc import Callable
from typing import TypeVar

from formulet.workers.processes import Process, resident_bytes
from formulet.workers.supervisor import Supervisor
from formulet.workers.worker import Recipe, Worker, WorkerLost

T = TypeVar("T")
# A worker that dies this soon was most likely dead already, and the request is not to blame.
ALREADY_DEAD_SECONDS = 0.1

_pools: "weakref.WeakSet[Pool]" = weakref.WeakSet()


class Busy(Exception):
    """The queue is full, or the wait in it was too long."""


class Closed(RuntimeError):
    def __init__(self) -> None:
        super().__init__("This Runner is closed. Make a new one.")


class Pool:
    def __init__(
        self,
        recipe: Recipe,
        size: int,
        queue: int | None = None,
        patience: float | None = None,
        start: Callable[[], Process] | None = None,
    ) -> None:
        """`start` gives a process in place of a new interpreter, such as a fork."""
        self._start = start or recipe.spawn
        self._recipe, self._size, self._queue, self._patience = recipe, size, queue, patience
        self._closed = False
        self._reset()
        _pools.add(self)

    def _reset(self) -> None:
        self._lock = threading.Lock()
        self._all: set[Worker] = set()
        self._idle: deque[Worker] = deque()
        # First come, first served: each waiter is woken by its own lock.
        self._waiting: deque[threading.Lock] = deque()
        self._taken = 0
        self._supervisor: Supervisor | None = None

    @property
    def pids(self) -> list[int]:
        return [worker.process.pid for worker in list(self._all)]

    def warm(self) -> None:
        """Start a worker without waiting for it."""
        with self._lock:
            if not self._all and not self._closed:
                self._idle.append(self._spawn())

    def use(self, job: Callable[[Worker], T]) -> T:
        """Give the job a worker to itself. Jobs are pure, so one may be started twice."""
        self._enter()
        try:
            for attempt in range(self._size):
                began = time.monotonic()
                try:
                    return self._attempt(job)
                except WorkerLost as lost:
                    if self._closed:
                        raise Closed from None
                    soon = time.monotonic() - began < ALREADY_DEAD_SECONDS
                    was_dead = lost.reason == "stale" or (lost.reason == "died" and soon)
                    if not was_dead and not (lost.reason == "unstarted" and attempt == 0):
                        raise
            return self._attempt(job)
        finally:
            self._leave()

    def _attempt(self, job: Callable[[Worker], T]) -> T:
        with self._lock:
            if self._closed:
                raise Closed
            worker = self._idle.pop() if self._idle else self._spawn()
        try:
            assert self._supervisor
            self._supervisor.wake()
            if not worker.ready:
                worker.wait_until_ready()
            return job(worker)
        except BaseException:
            # Ctrl-C included: an answer still on its way would reach the next caller.
            worker.stop("died")
            raise
        finally:
            self._put_back(worker)

    def _enter(self) -> None:
        with self._lock:
            if self._taken < self._size:
                self._taken += 1
                return
            if self._queue is not None and len(self._waiting) >= self._queue:
                raise Busy
            turn = threading.Lock()
            turn.acquire()
            self._waiting.append(turn)
        try:
            if not turn.acquire(timeout=-1 if self._patience is None else self._patience):
                raise Busy
        except BaseException:
            with self._lock:
                handed_over = turn not in self._waiting
                if not handed_over:
                    self._waiting.remove(turn)
            if handed_over:
                self._leave()
            raise

    def _leave(self) -> None:
        with self._lock:
            if self._waiting:
                self._waiting.popleft().release()
            else:
                self._taken -= 1

    def _spawn(self) -> Worker:
        try:
            worker = Worker(self._recipe, self._start())
        except OSError as error:
            raise WorkerLost("unstarted", str(error)) from None
        self._all.add(worker)
        self._supervisor = self._supervisor or Supervisor(self._all, self._trim)
        return worker

    def _put_back(self, worker: Worker) -> None:
        with self._lock:
            if not worker.stopped and not self._closed:
                self._idle.append(worker)
                return
            self._all.discard(worker)
            if not self._closed and worker.ready and not self._recipe.runs_python:
                # At the far end, so that workers that are ready go first while it starts.
                self._idle.appendleft(self._spawn())
        worker.close()

    def _trim(self) -> None:
        """Replace idle workers that a large run has left large."""
        for worker in list(self._idle) if self._recipe.idle_mb else ():
            used, worker.used = worker.used, False
            if used and resident_bytes(worker.process.pid) > (self._recipe.idle_mb or 0) * 2**20:
                with self._lock:
                    if worker not in self._idle:
                        continue
                    self._idle.remove(worker)
                    self._all.discard(worker)
                worker.close()
        if self._taken and self._supervisor:
            self._supervisor.wake()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            workers, idle = list(self._all), list(self._idle)
            self._idle.clear()
            self._all.clear()
        for worker in workers:
            worker.stop("died")
        for worker in idle:
            worker.close()
        if self._supervisor:
            self._supervisor.close()


def _start_afresh() -> None:
    for pool in _pools:
        for worker in pool._all:
            worker.abandon()
        pool._reset()


@atexit.register
def _close_all() -> None:
    for pool in list(_pools):
        pool.close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_start_afresh)
