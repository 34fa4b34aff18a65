"""Hints to the scheduler, for processes and threads that hand work to one another."""

import contextlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path

# Of a thread's stat file, counted from after its name.
PROCESSOR_FIELD = 36


@contextlib.contextmanager
def on_other_cores(pid: int) -> Iterator[None]:
    """Keeps a worker off this thread's core, so that the two can work on one batch at once.

    Some kernels wake a pipe's reader on its writer's core. There, run_many takes 1.4 times as long
    without this.
    """
    before: dict[int, set[int]] = {}
    try:
        # A failure costs only speed: there is no other core, or the worker has died.
        with contextlib.suppress(OSError):
            if sys.platform == "linux":
                status = Path("/proc/thread-self/stat").read_bytes().rpartition(b")")[2].split()
                here = int(status[PROCESSOR_FIELD])
                for thread in map(int, os.listdir(f"/proc/{pid}/task")):
                    before[thread] = os.sched_getaffinity(thread)
                    os.sched_setaffinity(thread, before[thread] - {here})
        yield
    finally:
        for thread, cores in before.items():
            with contextlib.suppress(OSError):
                os.sched_setaffinity(thread, cores)


def stop_preempting(niceness: int = 0) -> None:
    """From now on, a thread of this process that wakes does not displace one that is running.

    The running one may hold the GIL that the other is about to wait for. Over HTTP, this is worth
    18% more requests a second.
    """
    with contextlib.suppress(OSError):
        if sys.platform == "linux":
            for thread in map(int, os.listdir("/proc/self/task")):
                if os.sched_getscheduler(thread) == os.SCHED_OTHER:
                    os.sched_setscheduler(thread, os.SCHED_BATCH, os.sched_param(0))
                if niceness:
                    os.setpriority(os.PRIO_PROCESS, thread, max(os.nice(0), niceness))
        elif sys.platform != "win32":
            os.nice(niceness)
