"""A process that does a worker's imports once, and then forks on request. Linux only.

The worker's module has `preload(library)`, `is_current()` and `main(channel)`.
"""

import contextlib
import ctypes
import json
import os
import signal
import socket
import threading
import traceback
from collections.abc import Callable
from importlib import import_module
from types import ModuleType

from formulet.workers.child import Channel, quick_imports
from formulet.workers.processes import kill_descendants, kill_group

PR_SET_CHILD_SUBREAPER = 36


def main(module: str, _parent: int) -> None:
    requests = socket.socket(fileno=os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    _adopt_orphans()
    with quick_imports():
        worker = import_module(module)
        worker.preload(None)
    _serve(worker, requests)
    os._exit(0)


def _serve(worker: ModuleType, requests: socket.socket) -> None:
    """Until the parent closes the socket or dies, or a library that was preloaded is upgraded."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # The kernel then reaps the children.
    while True:
        message, descriptors, *_ = socket.recv_fds(requests, 4096, 3)
        if not message or not worker.is_current():
            requests.close()
            return

        def start(message: bytes = message, descriptors: list[int] = descriptors) -> None:
            requests.close()
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            if library := json.loads(message).get("preload"):
                with quick_imports():
                    worker.preload(library)
                _serve(worker, socket.socket(fileno=descriptors[0]))
            else:
                _keep(worker, *descriptors)

        _fork(start)
        for descriptor in descriptors:
            os.close(descriptor)


def _keep(worker: ModuleType, requests: int, replies: int, lifeline_descriptor: int) -> None:
    """Runs a worker, and leaves none of its descendants behind, however it or its parent ends."""
    lifeline = socket.socket(fileno=lifeline_descriptor)
    _adopt_orphans()

    def work() -> None:
        lifeline.close()
        os.setsid()
        for theirs, standard in ((requests, 0), (replies, 1)):
            os.dup2(theirs, standard)
            os.close(theirs)
        worker.main(Channel())

    def kill_when_cut() -> None:
        with contextlib.suppress(OSError):
            lifeline.send(b"%d" % pid)
            lifeline.recv(1)
        os.kill(pid, signal.SIGKILL)

    pid = _fork(work)
    os.close(requests)
    os.close(replies)
    watcher = threading.Thread(target=kill_when_cut)
    watcher.start()
    # It is not reaped yet, so its id cannot pass to another process while it is being signalled.
    os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)
    kill_group(pid)
    lifeline.shutdown(socket.SHUT_RD)
    watcher.join()
    code = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    with contextlib.suppress(ChildProcessError):
        while True:
            if not os.waitpid(-1, os.WNOHANG)[0]:
                kill_descendants(os.getpid())
                os.wait()
    with contextlib.suppress(OSError):
        lifeline.send(b"%d" % code)


def _fork(run: Callable[[], None]) -> int:
    if pid := os.fork():
        return pid
    try:
        run()
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


def _adopt_orphans() -> None:
    """A descendant whose parent ends becomes this process's child, and not init's."""
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
