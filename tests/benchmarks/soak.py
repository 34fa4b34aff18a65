"""100,000 mixed requests on loopback, with runaways, malformed bodies and workers killed at random."""

import contextlib
import http.client
import json
import random
import statistics
import subprocess
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import psutil
from measuring import duration, heading, row

from support import GALLERY, serving

REQUESTS, CLIENTS, LOOPERS = 100_000, 8, 8
MOST_SECONDS = 1800
PATH = "/api/examples/bernoulli-variance/run"
MALFORMED = [
    b"{",
    b"[]",
    b"\xff\xfe",
    b'{"input": {"p": NaN}}',
    b'{"input": {"p": true}}',
    b'{"code": 1}',
    b"[" * 5000,
]
RUNAWAYS = [
    "for (;;);",
    "const a = []; for (;;) a.push(new Float64Array(1e6).fill(1))",
    "(async () => { for (;;) await 0 })(); return 1",
]


class Client:
    def __init__(self, url):
        # A request that hangs raises, and so fails the soak.
        self.connection = http.client.HTTPConnection(url.removeprefix("http://"), timeout=30)

    def post(self, body):
        self.connection.request("POST", PATH, body if isinstance(body, bytes) else json.dumps(body))
        reply = self.connection.getresponse()
        return reply.status, json.loads(reply.read())


def one_request(client, chance):
    """Its kind and its status. A wrong answer raises."""
    p, roll = chance.random(), chance.random()
    if roll < 0.1:
        code, outcome = client.post(chance.choice(MALFORMED))
        assert code in (400, 422), outcome
        return "malformed", outcome["status"]
    if roll < 0.1005:
        code, outcome = client.post({"code": chance.choice(RUNAWAYS)})
        assert outcome["status"] in ("timeout", "memory", "busy", "internal"), outcome
        return "runaway", outcome["status"]
    if roll < 0.3:
        token = chance.getrandbits(40)
        script = f"const before = [].left; Array.prototype.left = {token}; console.log({token}); return [before ?? 0, input.p]"
        kind, expected = "edited", ([0, p], [str(token)])
        code, outcome = client.post({"input": {"p": p}, "code": script})
    else:
        kind, expected = (
            "verified" if roll < 0.35 else "stored",
            ({"mean": p, "variance": p * (1 - p)}, []),
        )
        code, outcome = client.post({"input": {"p": p}, "verify": kind == "verified"})
    if outcome["status"] not in ("busy", "internal"):
        assert (code, outcome["result"], outcome["logs"]) == (200, *expected), outcome
        assert kind != "verified" or outcome["verdict"]["agrees"], outcome
    return kind, outcome["status"]


def v8_workers(server):
    for member in psutil.Process(server.pid).children(recursive=True):
        with contextlib.suppress(psutil.Error):
            if "v8_worker" in " ".join(member.cmdline()):
                yield member


def mixed_phase(server):
    done, kills, memory, tally = threading.Event(), [], [], []
    app = max(psutil.Process(server.pid).children(), key=lambda child: child.memory_info().rss)
    until = time.monotonic() + MOST_SECONDS

    def work(seed):
        client, chance = Client(server.url), random.Random(seed)
        for _ in range(REQUESTS // CLIENTS):
            assert time.monotonic() < until
            tally.append(one_request(client, chance))

    def kill():
        chance = random.Random(0)
        while not done.wait(1):
            memory.append((len(tally), app.memory_info().rss))
            with contextlib.suppress(psutil.Error, IndexError):
                chance.choice(list(v8_workers(server))).kill()
                kills.append(1)

    with ThreadPoolExecutor(CLIENTS + 1) as threads:
        threads.submit(kill)
        try:
            list(threads.map(work, range(CLIENTS)))
        finally:
            done.set()
    for (kind, status), count in sorted(Counter(tally).items()):
        row(f"{kind}: {status}", f"{count:,}")
    row("workers killed", len(kills))
    assert sum(status == "internal" for _, status in tally) <= len(kills)
    marks = (
        next(rss for count, rss in reversed(memory) if count <= REQUESTS * share)
        for share in (0.25, 0.5, 1)
    )
    row("server's memory at 25%, 50% and 100%", ", ".join(f"{rss / 1e6:.0f} MB" for rss in marks))


def starvation_phase(server):
    until = time.monotonic() + 20

    def loop(_):
        client = Client(server.url)
        while time.monotonic() < until:
            client.post({"code": "for (;;);"})

    client, times = Client(server.url), []
    with ThreadPoolExecutor(LOOPERS) as threads:
        loopers = threads.map(loop, range(LOOPERS))
        while (began := time.monotonic()) < until:
            assert client.post({"input": {"p": began % 1}})[1]["result"]["mean"] == began % 1
            times.append(time.monotonic() - began)
        list(loopers)
    p99 = statistics.quantiles(times, n=100)[-1]
    row(
        f"stored runs beside {LOOPERS} endless loops",
        f"{len(times):,}; p99 {duration(p99)}, slowest {duration(max(times))}",
    )
    assert p99 < 0.2


def runaway_phase(server):
    client, times = Client(server.url), []
    for _ in range(5):
        client.post({"code": "return 1"})
        began = time.monotonic()
        assert client.post({"code": "for (;;);"})[1]["status"] == "timeout"
        times.append(time.monotonic() - began)
    row("longest of 5 runaways, with a limit of 2 s", duration(max(times)))
    assert max(times) < 2.25


def main():
    heading("Soak", "Result")
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with serving(GALLERY, "--edits-per-minute", 1_000_000, **quiet) as server:
        mixed_phase(server)
        starvation_phase(server)
        runaway_phase(server)
        time.sleep(2)
        largest = max(worker.memory_info().rss for worker in v8_workers(server))
        row("largest idle worker", f"{largest / 1e6:.0f} MB")
        assert largest <= 120e6
