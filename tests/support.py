"""Helpers that the tests and the benchmarks share."""

import contextlib
import functools
import http.server
import os
import shutil
import signal
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

import psutil
import requests

ROOT = Path(__file__).parents[1]
GALLERY = ROOT / "examples"
FORMULET = [sys.executable, "-m", "formulet"]

COIN = """
title = "Coin"

[inputs.p]
type = "number"
min = 0
max = 1
default = 0.3

[results]
variance = "number"
"""
COIN_SNIPPET = "return { variance: input.p * (1 - input.p) };\n"
COIN_REFERENCE = "def reference(input):\n    return {'variance': (1 - input.p) * input.p}\n"


def write_example(folder, declaration=COIN, snippet=COIN_SNIPPET, reference=COIN_REFERENCE, **more):
    """`more` holds further files, with _ for the dot in their names."""
    folder.mkdir(parents=True, exist_ok=True)
    files = {"example.toml": declaration, "snippet.js": snippet, "reference.py": reference}
    files |= {name.replace("_", "."): text for name, text in more.items()}
    for name, text in files.items():
        if text is not None:
            (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def declare(inputs="", results='y = "number"', top="", rest=""):
    return f'title = "Test"\n{top}\n[inputs]\n{inputs}\n[results]\n{results}\n{rest}\n'


def returning(expression, before=""):
    """A reference whose one result, y, is this Python expression."""
    return f"import math\n{before}\ndef reference(input):\n    return {{'y': {expression}}}\n"


def copy_from_gallery(id, collection):
    """With its links to other examples taken out."""
    folder = Path(shutil.copytree(GALLERY / id, collection / id))
    shutil.copytree(GALLERY / "lib", collection / "lib", dirs_exist_ok=True)
    lines = (folder / "example.toml").read_text(encoding="utf-8").splitlines(keepends=True)
    kept = "".join(line for line in lines if not line.startswith("related"))
    (folder / "example.toml").write_text(kept, encoding="utf-8")
    return folder


def replace_in(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def run(command, cwd=None, env=None, input=None):
    environment = {k: v for k, v in os.environ.items() if k != "GITHUB_ACTIONS"} | (env or {})
    return subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=environment,
        input=input,
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )


def cli(*arguments, **options):
    done = run([*FORMULET, *arguments], **options)
    assert "Traceback" not in done.stderr
    return done


def eventually(condition, seconds=30):
    """Waits for something that must happen. The limit is there to end a hang, not to time it."""
    until = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < until, "It never happened."
        time.sleep(0.02)
    return found


def busy_children(pid, seconds, named=""):
    """Descendants that have computed for this long, and have this in their command line."""
    busy = []
    for process in psutil.Process(pid).children(recursive=True):
        # A worker that is starting has short-lived children of its own.
        with contextlib.suppress(psutil.NoSuchProcess):
            if named in " ".join(process.cmdline()) and process.cpu_times().user > seconds:
                busy.append(process)
    return busy


def alive(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def answers(url):
    try:
        return requests.get(url, timeout=10).ok
    except requests.ConnectionError:
        return False


@contextlib.contextmanager
def started(command, url, **options):
    """A server process, once it answers at this address."""
    with subprocess.Popen(list(map(str, command)), **options) as process:
        try:
            eventually(lambda: process.poll() is not None or answers(url))
            assert process.poll() is None
            yield process
        finally:
            process.send_signal(signal.SIGTERM)


@contextlib.contextmanager
def serving(*arguments, port=None, **options):
    """`formulet serve` on a free port. The process gains a `url` and a `port`."""
    port = port or free_port()
    url = f"http://127.0.0.1:{port}"
    with started(
        [*FORMULET, "serve", *arguments, "--port", port], f"{url}/healthz", **options
    ) as process:
        process.url, process.port = url, port
        yield process


@contextlib.contextmanager
def hosting(folder, headers=None):
    """A plain file host, as a static site or a page that embeds a widget would have."""

    class Quiet(http.server.SimpleHTTPRequestHandler):
        def end_headers(self):
            self.send_header("Access-Control-Allow-Origin", "*")
            for name, value in (headers or {}).items():
                self.send_header(name, value)
            super().end_headers()

        def log_message(self, *_):
            pass

    handler = functools.partial(Quiet, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def find_chromium():
    names = (os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
    return next((path for name in names if name and (path := shutil.which(name))), None)


def launch_chromium(playwright):
    return playwright.chromium.launch(executable_path=find_chromium(), args=["--disable-quic"])
