"""Lets a worker run at the same time as the thread that woke it."""

import contextlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path


@contextlib.contextmanager
def on_other_cores(pid: int) -> Iterator[None]:
    """Linux wakes a pipe's reader on the writer's core, where the two would take turns."""
    if sys.platform != "linux":
        yield
        return
    moved: dict[int, set[int]] = {}
    try:
        # A failure costs only speed: there is no other core, or the worker has died.
        with contextlib.suppress(OSError):
            here = int(Path("/proc/thread-self/stat").read_bytes().rpartition(b")")[2].split()[36])
            for thread in map(int, os.listdir(f"/proc/{pid}/task")):
                moved[thread] = os.sched_getaffinity(thread)
                os.sched_setaffinity(thread, moved[thread] - {here})
        yield
    finally:
        with contextlib.suppress(OSError):
            for thread, cores in moved.items():
                os.sched_setaffinity(thread, cores)
