"""The worker's side: its channel to the parent, and ending when the parent does."""

import contextlib
import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from importlib import import_module
from typing import NoReturn


class Channel:
    def __init__(self) -> None:
        # Standard input and output are moved aside, where no print() or input() can reach them.
        self._requests = os.fdopen(os.dup(0), "rb", 2**16)
        self._replies = os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)

    def receive(self) -> str:
        line = self._requests.readline()
        if not line.endswith(b"\n"):
            _leave()
        return line.decode()

    def send(self, line: str) -> None:
        try:
            self._replies.write(line.encode(errors="replace") + b"\n")
            self._replies.flush()
        except OSError:
            _leave()


def end_with(parent: int) -> None:
    """Exit when the parent does, even if it is killed while this process is busy."""
    threading.Thread(target=_watch, args=(parent,), daemon=True).start()


def _watch(parent: int) -> None:
    if sys.platform == "win32":
        import psutil

        psutil.Process(parent).wait()
        for descendant in psutil.Process().children(recursive=True):
            descendant.kill()
    else:
        while os.getppid() == parent:
            time.sleep(0.25)
    _leave()


def _leave() -> NoReturn:
    """Takes along what this process started. A normal exit would wait for its threads."""
    with contextlib.suppress(OSError):
        if sys.platform != "win32" and os.getpgrp() == os.getpid():
            os.killpg(0, signal.SIGKILL)
    os._exit(0)


@contextlib.contextmanager
def quick_imports() -> Iterator[None]:
    """What is imported stays, so the garbage collector need not look at it, now or later."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def main(module: str, parent: int) -> None:
    channel = Channel()
    end_with(parent)
    with quick_imports():
        worker = import_module(module)
    worker.main(channel)
