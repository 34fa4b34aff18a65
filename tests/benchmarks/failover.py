"""Two instances behind nginx, set up as docs/deployment.md says. One is stopped under load."""

import random
import re
import signal
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from measuring import heading, row
from soak import Client

from support import GALLERY, ROOT, free_port, serving, started

SECONDS = 6


def load(url, seed):
    client, chance, until = Client(url), random.Random(seed), time.monotonic() + SECONDS
    right = []
    while time.monotonic() < until:
        p = chance.random()
        code, outcome = client.post({"input": {"p": p}})
        right.append(code == 200 and outcome["result"]["mean"] == p)
    return right


def main():
    page = (ROOT / "docs/deployment.md").read_text()
    [block] = re.findall(r"```nginx\n(upstream.*?)```", page, re.DOTALL)
    heading("One of two instances gets", "Requests", "Failed")
    for sent in (signal.SIGTERM, signal.SIGKILL):
        options = (GALLERY, "--trusted-proxies", 1)
        with (
            tempfile.TemporaryDirectory() as folder,
            serving(*options, stdout=subprocess.DEVNULL) as first,
            serving(*options, stdout=subprocess.DEVNULL) as second,
            ThreadPoolExecutor(8) as threads,
        ):
            address = f"127.0.0.1:{free_port()}"
            local = block.replace("listen 8080", f"listen {address}")
            for port, server in ((8001, first), (8002, second)):
                local = local.replace(f"127.0.0.1:{port}", server.url.removeprefix("http://"))
            config = Path(folder, "nginx.conf")
            config.write_text(
                f"daemon off; pid pid; error_log errors; events {{}} http {{ access_log off; {local} }}"
            )
            with started(["nginx", "-p", folder, "-c", config], f"http://{address}/healthz"):
                clients = threads.map(load, [f"http://{address}"] * 8, range(8))
                time.sleep(SECONDS / 3)
                first.send_signal(sent)
                right = [each for client in clients for each in client]
        row(sent.name, f"{len(right):,}", right.count(False))
        assert all(right)
