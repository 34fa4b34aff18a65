"""The worker's side: its channel to the parent, and ending when the parent does."""

import gc
import os
import sys
import threading
import time
from importlib import import_module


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
            # A normal exit would wait for V8's threads, or a reference's.
            os._exit(0)
        return line.decode()

    def send(self, line: str) -> None:
        try:
            self._replies.write(line.encode(errors="replace") + b"\n")
            self._replies.flush()
        except OSError:
            os._exit(0)


def end_with(parent: int) -> None:
    """Exit when the parent does, even if it is killed while this process is busy."""
    threading.Thread(target=_watch, args=(parent,), daemon=True).start()


def _watch(parent: int) -> None:
    if sys.platform == "win32":
        import psutil

        psutil.Process(parent).wait()
    else:
        while os.getppid() == parent:
            time.sleep(0.25)
    os._exit(0)


def main(module: str, parent: int) -> None:
    channel = Channel()
    end_with(parent)
    # Imports make many objects and no garbage, so collecting meanwhile only slows the start.
    gc.disable()
    worker = import_module(module)
    gc.freeze()
    gc.enable()
    worker.main(channel)
