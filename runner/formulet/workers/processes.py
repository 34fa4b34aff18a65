"""Starting a child process, weighing it, and ending it with all that it started."""

import contextlib
import mmap
import os
import signal
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import IO, Any, Protocol

# Everything else in the environment may be a secret.
KEPT_VARIABLES = ("SYSTEMROOT", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "TMPDIR", "TEMP", "TMP")


class Process(Protocol):
    """The part of `subprocess.Popen` that a worker needs."""

    stdin: IO[bytes] | None
    stdout: IO[bytes] | None
    stderr: IO[bytes] | None

    @property
    def pid(self) -> int: ...
    def kill(self) -> None: ...
    def wait(self) -> int | None: ...
    def abandon(self) -> None:
        """After a fork: the child belongs to the original process."""


class Spawned(subprocess.Popen[bytes]):
    """A new interpreter that calls `entry.main(module, parent's id)`.

    Not multiprocessing, which would import the caller's script again and need a guard in it.
    """

    def __init__(
        self,
        module: str,
        environment: Mapping[str, str],
        *,
        runs_python: bool,
        entry: str = "formulet.workers.child",
        stdin: Any = subprocess.PIPE,
        stdout: Any = subprocess.PIPE,
    ) -> None:
        self._has_family = runs_python
        paths = [os.path.abspath(path) for path in sys.path if path]
        start = (
            f"import sys; sys.path[:] = sys.argv[3:]; from {entry} import main; "
            "main(sys.argv[1], int(sys.argv[2]))"
        )
        # -s and -P are -I without its -E, which would ignore the hash seed.
        python = [sys.executable, "-s", "-P", "-X", "utf8", "-u" if runs_python else "-S"]
        kept = {name: os.environ[name] for name in KEPT_VARIABLES if name in os.environ}
        super().__init__(
            [
                *python,
                "-c",
                start,
                module,
                str(os.getpid()),
                *paths,
                str(Path(__file__).parents[2]),
            ],
            stdin=stdin,
            stdout=stdout,
            stderr=None if runs_python else subprocess.PIPE,
            env=kept | dict(environment),
            bufsize=0,
            # Ctrl-C goes to the parent alone, which then stops its workers.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    def kill(self) -> None:
        # Once it has been waited for, its id may be another process's.
        if self._has_family and self.returncode is None:
            kill_descendants(self.pid)
            kill_group(self.pid)
        super().kill()

    def abandon(self) -> None:
        self.returncode = 0


def kill_group(leader: int) -> None:
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            os.killpg(leader, signal.SIGKILL)


def kill_descendants(pid: int) -> None:
    """This also reaches those that have left the process group."""
    import psutil  # A short script exits before it is needed.

    for descendant in _family(pid)[1:]:
        with contextlib.suppress(psutil.Error):
            descendant.kill()


def resident_bytes(pid: int) -> int:
    if sys.platform == "linux":
        # Every worker is weighed as it starts, and importing psutil takes 15 ms.
        try:
            return int(Path(f"/proc/{pid}/statm").read_bytes().split()[1]) * mmap.PAGESIZE
        except OSError:
            return 0
    import psutil

    try:
        # On Windows, a virtual environment's python.exe is a launcher with one child.
        family = _family(pid) if psutil.WINDOWS else [psutil.Process(pid)]
        return sum(member.memory_info().rss for member in family)
    except psutil.Error:
        return 0


def family_bytes(pid: int) -> int:
    """The memory of a process and its descendants. Pages that a fork still shares count once."""
    import psutil

    total = resident_bytes(pid)
    for descendant in _family(pid)[1:]:
        with contextlib.suppress(psutil.Error):
            total += descendant.memory_full_info().uss
    return total


def _family(pid: int) -> list[Any]:
    import psutil

    try:
        process = psutil.Process(pid)
        return [process, *process.children(recursive=True)]
    except psutil.Error:
        return []
