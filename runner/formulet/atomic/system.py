"""Two operations on folders that the standard library lacks."""

import ctypes
import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

AT_FDCWD = -100
# Linux's RENAME_EXCHANGE and macOS's RENAME_SWAP have the same value.
RENAME_EXCHANGE = 2
LOCK_WAIT_SECONDS = 60

LIBC = None if sys.platform == "win32" else ctypes.CDLL(None, use_errno=True)
CAN_EXCHANGE = hasattr(LIBC, "renameat2") or hasattr(LIBC, "renamex_np")


def exchange(first: Path, second: Path) -> None:
    """Swaps two names in one step. Needs CAN_EXCHANGE, and a file system that supports it."""
    assert LIBC
    if sys.platform == "darwin":
        failed = LIBC.renamex_np(bytes(first), bytes(second), RENAME_EXCHANGE)
    else:
        failed = LIBC.renameat2(AT_FDCWD, bytes(first), AT_FDCWD, bytes(second), RENAME_EXCHANGE)
    if failed:
        code = ctypes.get_errno()
        raise OSError(code, os.strerror(code))


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Waits its turn, where folders can be locked. The lock ends with the process."""
    with ExitStack() as stack:
        deadline = time.monotonic() + LOCK_WAIT_SECONDS
        while _held_elsewhere(folder, stack):
            if time.monotonic() > deadline:
                raise OSError(errno.EBUSY, f"Another process keeps {folder} locked")
            time.sleep(0.05)
        yield


def _held_elsewhere(folder: Path, stack: ExitStack) -> bool:
    """Tries to take the lock, which `stack` then holds."""
    if sys.platform != "win32":
        import fcntl

        with suppress(OSError), ExitStack() as attempt:
            descriptor = os.open(folder, os.O_RDONLY)
            attempt.callback(os.close, descriptor)
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return True
            stack.push(attempt.pop_all())
    return False
