"""The parent's handle on one child process."""

import contextlib
import io
import json
import threading
import time
from dataclasses import dataclass, field
from typing import IO, Any, Literal, cast

from formulet.workers.processes import Process, Spawned, resident_bytes

START_SECONDS = 60

# "stale": it may have died while it was idle, so the request is worth trying on another.
Loss = Literal["timeout", "memory", "died", "stale", "unstarted"]


class WorkerLost(Exception):
    def __init__(self, reason: Loss, details: str) -> None:
        super().__init__(reason, details)
        self.reason = reason
        self.details = details


@dataclass(frozen=True)
class Recipe:
    """How to start one kind of worker."""

    # Its `main(channel)` reads the setup, says that it is ready, then answers requests.
    module: str
    setup: dict[str, Any] = field(default_factory=dict)
    environment: dict[str, str] = field(default_factory=dict)
    # What a request may add to the worker's resident memory.
    memory_mb: int | None = None
    # An idle worker above this is replaced.
    idle_mb: int | None = None
    # Runs an author's Python, which needs all of site-packages and may print.
    runs_python: bool = False
    longest_reply: int = 2**30

    def spawn(self) -> Process:
        return Spawned(self.module, self.environment, runs_python=self.runs_python)


class Worker:
    """Used by one thread at a time. Only `stop` is called from others."""

    def __init__(self, recipe: Recipe, process: Process) -> None:
        self.recipe = recipe
        self.ready = False
        # What it said when it was ready.
        self.greeting: dict[str, Any] = {}
        # Keys of what it has been sent already, and need not be sent again.
        self.known: set[str] = set()
        self.deadline: float | None = None
        self.stopped: Loss | None = None
        # The supervisor stops it above this. Some kernels do not enforce a cap of their own.
        self.most_bytes = 0
        self.used = False
        self._lock = threading.Lock()
        self.process = process
        self._requests = cast(IO[bytes], self.process.stdin)
        self._replies = io.BufferedReader(cast(io.RawIOBase, self.process.stdout), 2**16)
        self._write(json.dumps(recipe.setup).encode())

    def wait_until_ready(self) -> None:
        try:
            self.greeting = json.loads(self.receive(START_SECONDS))
        except WorkerLost as lost:
            raise WorkerLost("unstarted", lost.details) from None
        self.ready = True
        if self.recipe.memory_mb:
            self.most_bytes = resident_bytes(self.process.pid) + self.recipe.memory_mb * 2**20

    def ask(self, request: bytes, seconds: float) -> bytes:
        self.deadline = time.monotonic() + seconds
        self._write(request)
        return self._read()

    def receive(self, seconds: float) -> bytes:
        """A further line of the answer to the last request."""
        self.deadline = time.monotonic() + seconds
        return self._read()

    def _write(self, line: bytes) -> None:
        unsent = memoryview(line + b"\n")
        try:
            while unsent:
                unsent = unsent[self._requests.write(unsent) :]
        except OSError:
            pass  # It has died, as the next read will show.

    def _read(self) -> bytes:
        # A plain blocking read works everywhere. The supervisor ends it by killing the child.
        line = self._replies.readline(self.recipe.longest_reply)
        with self._lock:
            self.deadline = None
        self.used = True
        if line.endswith(b"\n"):
            return line
        self.stop("died")
        code = self.process.wait()
        said = self.process.stderr.read(4000) if self.process.stderr else b""
        details = f"exit code {code} {said.decode(errors='replace')}".strip()
        raise WorkerLost(self.stopped or "died", details)

    def stop(self, reason: Loss, if_deadline: float | None = None) -> None:
        """Kill the child. With `if_deadline`, only if it is still on the request that had it."""
        with self._lock:
            if self.stopped is None and if_deadline in (None, self.deadline):
                self.stopped = reason
                self.process.kill()

    def close(self) -> None:
        self.stop("died")
        self.process.wait()
        self._close_pipes()

    def abandon(self) -> None:
        self.process.abandon()
        self._close_pipes()

    def _close_pipes(self) -> None:
        for pipe in (self.process.stdin, self.process.stdout, self.process.stderr):
            with contextlib.suppress(OSError):
                if pipe:
                    pipe.close()
