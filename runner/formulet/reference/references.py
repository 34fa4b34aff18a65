"""Starts references, and keeps those that are in use warm for as long as their files hold."""

import os
import sys
import threading
import weakref
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from formulet.reference.libraries import leading_libraries
from formulet.reference.reference import Reference
from formulet.settings import Settings
from formulet.workers.forking import ForkServers
from formulet.workers.pool import Closed, Pool
from formulet.workers.worker import Recipe

if TYPE_CHECKING:
    from formulet.format.example import Example

WORKER = "formulet.reference.python_worker"
KEPT_WARM = 32

_everywhere: "weakref.WeakSet[References]" = weakref.WeakSet()


class References:
    def __init__(self, settings: Settings, queue: int | None, patience: float | None) -> None:
        """Each reference has its own workers and its own queue, so a slow one delays no other."""
        self._settings, self._queue, self._patience = settings, queue, patience
        inherited = ("PATH", "HOME", "USERPROFILE")
        self._environment = {name: os.environ[name] for name in inherited if name in os.environ}
        # Threads would make sums depend on the machine, and a random hash seed the order of sets.
        self._environment |= dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
        self._environment["PYTHONHASHSEED"] = "0"
        # A plugin could change what a reference is given, and looking for some is slow.
        self._environment["PYDANTIC_DISABLE_PLUGINS"] = "1"
        # macOS has fork, but its system libraries do not survive one.
        can_fork = sys.platform == "linux" and hasattr(os, "fork")
        self._servers = ForkServers(WORKER, self._environment) if can_fork else None
        self._lock = threading.Lock()
        self._open: weakref.WeakSet[Reference] = weakref.WeakSet()
        self._warm: dict[tuple[Path, str], Reference] = {}
        self._users: Counter[Reference] = Counter()
        self._closed = False
        _everywhere.add(self)

    def warm(self) -> None:
        if self._servers and not self._closed:
            self._servers.warm()

    def open(self, example: "Example") -> Reference:
        """In new processes, for the caller alone, who closes it."""
        if self._closed:
            raise Closed
        settings = self._settings
        libraries = leading_libraries(example.reference or "", example.location)
        setup = {
            "seconds": settings.reference_timeout_seconds,
            "libraries": libraries,
            # Python may write 8 characters where JavaScript writes one.
            "longest_answer": 8 * 1024 * max(settings.result_kb, 1024),
        }
        recipe = Recipe(
            WORKER, setup, self._environment, settings.reference_memory_mb, runs_python=True
        )
        start = partial(self._servers.fork, libraries) if self._servers else None
        pool = Pool(recipe, settings.workers, self._queue, self._patience, start)
        reference = Reference(example, pool, settings)
        self._open.add(reference)
        return reference

    @contextmanager
    def shared(self, example: "Example") -> Iterator[Reference]:
        """One that stays warm for later callers, until something that it loaded changes."""
        key = example.location, example.fingerprint
        known = self._warm.get(key)
        outdated = known if known and known.dependencies.changed() else None
        with self._lock:
            reference = self._warm.pop(key, None)
            if reference is None or reference is outdated:
                reference = self.open(example)
            self._warm[key] = reference
            self._users[reference] += 1
            if len(self._warm) > KEPT_WARM:
                del self._warm[next(iter(self._warm))]
        try:
            yield reference
        finally:
            self._release(reference)

    def _release(self, reference: Reference) -> None:
        with self._lock:
            self._users[reference] -= 1
            kept = set(self._warm.values())
            unwanted = [each for each, users in self._users.items() if not (users or each in kept)]
            for each in unwanted:
                del self._users[each]
        for each in unwanted:
            each.close()

    def close(self) -> None:
        self._closed = True
        for reference in list(self._open):
            reference.close()
        if self._servers:
            self._servers.close()


def _start_afresh() -> None:
    for references in _everywhere:
        references._lock = threading.Lock()
        if references._servers:
            references._servers.abandon()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_start_afresh)
