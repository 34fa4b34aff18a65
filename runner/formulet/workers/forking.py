"""Starting workers by forking a process that has done their imports. Linux only.

A fork takes 4 ms, where importing NumPy, SciPy and pydantic takes 430. The other half is
fork_server.py.
"""

import contextlib
import json
import os
import socket
import threading
from collections.abc import Mapping
from functools import cached_property
from typing import IO, Any

from formulet.workers.processes import Spawned

SERVERS_KEPT = 12

Libraries = tuple[str, ...]


class Forked:
    """A worker under a keeper, which ends its whole process tree when the lifeline closes."""

    def __init__(self, requests: int, replies: int, lifeline: socket.socket) -> None:
        self.stdin: IO[bytes] | None = os.fdopen(requests, "wb", 0)
        self.stdout: IO[bytes] | None = os.fdopen(replies, "rb", 0)
        self.stderr: IO[bytes] | None = None
        self._lifeline = lifeline
        self._lock = threading.Lock()
        # The keeper sends the worker's id, and in the end its exit code.
        self._news: list[int | None] = []

    def _heard(self, index: int) -> int | None:
        with self._lock:
            while len(self._news) <= index:
                self._news.append(json.loads(self._lifeline.recv(32) or "null"))
            return self._news[index]

    @cached_property
    def pid(self) -> int:
        return self._heard(0) or -1

    def kill(self) -> None:
        with contextlib.suppress(OSError):
            self._lifeline.shutdown(socket.SHUT_WR)

    def wait(self) -> int | None:
        code = self._heard(1)
        self._lifeline.close()
        return code

    def abandon(self) -> None:
        self._lifeline.close()


class ForkServers:
    """One server for each sequence of libraries, forked from the one that lacks the last of them.

    So what a worker finds already imported depends on what it asked for, and not on other workers.
    """

    def __init__(self, module: str, environment: Mapping[str, str]) -> None:
        self._module, self._environment = module, environment
        self._lock = threading.Lock()
        self._root: Spawned | None = None
        self._servers: dict[Libraries, socket.socket] = {}

    def warm(self) -> None:
        with self._lock:
            self._server(())

    def fork(self, libraries: Libraries) -> Forked:
        """Returns at once. If the server is lost meanwhile, the worker's pipes are closed."""
        their_requests, requests = os.pipe()
        replies, their_replies = os.pipe()
        lifeline, their_lifeline = _socket_pair()
        worker = Forked(requests, replies, lifeline)
        try:
            with self._lock, their_lifeline:
                self._send(libraries, {}, [their_requests, their_replies, their_lifeline.fileno()])
        finally:
            os.close(their_requests)
            os.close(their_replies)
        return worker

    def _send(self, libraries: Libraries, message: dict[str, Any], descriptors: list[int]) -> None:
        line = [json.dumps(message).encode()]
        try:
            socket.send_fds(self._server(libraries), line, descriptors)
        except ConnectionError:
            # If a library was upgraded, every server that has imported it is outdated.
            for outdated in {libraries, *filter(None, self._servers)}:
                self._drop(outdated)
            socket.send_fds(self._server(libraries), line, descriptors)

    def _server(self, libraries: Libraries) -> socket.socket:
        if (server := self._servers.pop(libraries, None)) is None:
            server, theirs = _socket_pair()
            with theirs:
                if libraries:
                    self._send(libraries[:-1], {"preload": libraries[-1]}, [theirs.fileno()])
                else:
                    self._root = Spawned(
                        self._module,
                        self._environment,
                        runs_python=True,
                        entry="formulet.workers.fork_server",
                        stdin=theirs,
                        stdout=2,
                    )
        if len(self._servers) >= SERVERS_KEPT:
            self._drop(next(filter(None, self._servers)))
        # A dict keeps its order, so the least recently used comes first.
        self._servers[libraries] = server
        return server

    def _drop(self, libraries: Libraries) -> None:
        if server := self._servers.pop(libraries, None):
            server.close()
        if not libraries and self._root:
            self._root.kill()
            self._root.wait()

    def close(self) -> None:
        with self._lock:
            for libraries in sorted(self._servers, reverse=True):
                self._drop(libraries)

    def abandon(self) -> None:
        """After a fork: the servers belong to the original process."""
        self._lock = threading.Lock()
        if self._root:
            self._root.abandon()
        self._root = None
        self.close()


def _socket_pair() -> tuple[socket.socket, socket.socket]:
    pair = socket.socketpair(type=socket.SOCK_SEQPACKET)
    for end in pair:
        end.settimeout(None)  # The application may have set a default.
    return pair
