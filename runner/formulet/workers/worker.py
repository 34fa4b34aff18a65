"""The parent's handle on one child process."""

import contextlib
import io
import json
import os
import subprocess
import sys
import threading
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any, Literal, cast

# Everything else in the environment may be a secret.
KEPT_VARIABLES = ("SYSTEMROOT", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "TMPDIR", "TEMP", "TMP")
START_SECONDS = 60

Loss = Literal["timeout", "memory", "died", "unstarted"]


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


class Worker:
    """Used by one thread at a time. Only `stop` is called from others."""

    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self.ready = False
        self.confined = False
        # Keys of what it has been sent already, and need not be sent again.
        self.known: set[str] = set()
        self.deadline: float | None = None
        self.stopped: Loss | None = None
        # Set where the kernel does not cap its memory, so that the supervisor does.
        self.most_bytes = 0
        self.used = False
        self._lock = threading.Lock()
        self.process = subprocess.Popen(
            _command(recipe),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if recipe.runs_python else subprocess.PIPE,
            env={n: os.environ[n] for n in KEPT_VARIABLES if n in os.environ} | recipe.environment,
            bufsize=0,
            # Ctrl-C goes to the parent alone, which then stops its workers.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._requests = cast(IO[bytes], self.process.stdin)
        self._replies = io.BufferedReader(cast(io.RawIOBase, self.process.stdout), 2**16)
        self._write(json.dumps(recipe.setup).encode())

    def wait_until_ready(self) -> None:
        try:
            self.confined = json.loads(self.receive(START_SECONDS)).get("confined", False)
            self.ready = True
        except WorkerLost as lost:
            raise WorkerLost("unstarted", lost.details) from None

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
        """After a fork: the child belongs to the original process."""
        self.process.returncode = 0
        self._close_pipes()

    def _close_pipes(self) -> None:
        for pipe in (self.process.stdin, self.process.stdout, self.process.stderr):
            with contextlib.suppress(OSError):
                if pipe:
                    pipe.close()


def _command(recipe: Recipe) -> list[str]:
    # Not multiprocessing, which would import the caller's script again and need a guard in it.
    paths = [path for path in map(str, sys.path) if path] + [str(Path(__file__).parents[2])]
    start = (
        "import sys; sys.path[:] = sys.argv[3:]; from formulet.workers.child import main; "
        "main(sys.argv[1], int(sys.argv[2]))"
    )
    options = ["-u"] if recipe.runs_python else ["-S"]
    python = [sys.executable, "-I", "-X", "utf8", *options]
    return [*python, "-c", start, recipe.module, str(os.getpid()), *paths]
