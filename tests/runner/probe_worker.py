"""The real V8 worker, but its answers say what Python could do from inside it."""

import _socket
import json
import os

from formulet.sandbox import v8_worker


def probe(_, request):
    asked = json.loads(request)

    def connect():
        _socket.socket().connect(("127.0.0.1", asked["port"]))

    attempts = {
        "read": lambda: os.open(asked["file"], os.O_RDONLY),
        "write": lambda: os.open(asked["file"] + ".new", os.O_WRONLY | os.O_CREAT),
        "delete": lambda: os.unlink(asked["file"]),
        "connect": connect,
        "spawn": lambda: os.waitpid(os.posix_spawn("/bin/true", ["true"], {}), 0),
        "signal": lambda: os.kill(os.getppid(), 0),
    }
    allowed = []
    for name, attempt in attempts.items():
        try:
            attempt()
            allowed.append(name)
        except PermissionError:
            pass
    yield json.dumps({"allowed": allowed, "environment": dict(os.environ)})


def main(channel):
    v8_worker.Engine.answer = probe
    v8_worker.main(channel)
