"""Runs over HTTP: wrk with 16 connections, against two server processes. Needs wrk."""

import contextlib
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import peers
import requests
from measuring import heading, row, side_by_side
from workloads import workloads

from support import free_port, run, serving, started

PROCESSES = 2
# Each request gets other digits where its body says 0.123456789.
SCRIPT = """
local file = io.open("body.json"); local before, after = file:read("*a"):match("^(.-)0%.123456789(.*)$")
math.randomseed(os.time())
request = function() return wrk.format("POST", nil, nil, before .. (0.1 + 0.9 * math.random()) .. after) end
"""
VARIED = {"tiny": "p", "excess risk": "second", "penguin training": "rate", "10,000 numbers": "v"}


def requests_a_second(url, folder):
    report = run(
        ["wrk", "-t1", "-c16", "-d3s", "--timeout", "30s", "-s", "post.lua", url], cwd=folder
    ).stdout
    assert "Non-2xx" not in report, report
    return float(re.search(r"Requests/sec:\s+([\d.]+)", report)[1])


@contextlib.contextmanager
def server(command, folder):
    port = free_port()
    url = f"http://127.0.0.1:{port}/"
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parent)}
    with started(
        [str(part).replace("PORT", str(port)) for part in command],
        url,
        cwd=folder,
        env=environment,
        stderr=subprocess.DEVNULL,
    ):
        yield url


def main():
    heading("Requests a second", "Formulet", "Node.js", "Flask and bare V8")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "post.lua").write_text(SCRIPT)
        every = workloads(folder)
        for name, varied in VARIED.items():
            rates = compare(every[name], varied, folder)
            ours = rates.pop("Formulet")
            row(
                name,
                f"{ours:,.0f}",
                *(f"{rate:,.0f} ({ours / rate:.3g}x)" for rate in rates.values()),
            )


def compare(workload, varied, folder):
    example, input = workload.example, workload.draw()
    input[varied] = (
        [0.123456789, *input[varied][1:]] if isinstance(input[varied], list) else 0.123456789
    )
    (folder / "body.json").write_text(json.dumps({"input": input}))
    (folder / "source.js").write_text(peers.function_source(example), encoding="utf-8")
    granian = [
        sys.executable,
        "-m",
        "granian",
        "--interface",
        "wsgi",
        "--no-log",
        "--http",
        "1",
        "--port",
        "PORT",
    ]
    with (
        serving(example.folder, "--processes", PROCESSES, stdout=subprocess.DEVNULL) as ours,
        server(["node", peers.NODE_PEER, "PORT", PROCESSES, "source.js"], folder) as node,
        server(
            [*granian, "--workers", PROCESSES, "--blocking-threads", 1, "floor_app:app"], folder
        ) as floor,
    ):
        urls = {
            "Formulet": f"{ours.url}/api/examples/{example.id}/run",
            "Node.js": node,
            "floor": floor,
        }
        assert all(
            requests.post(url, json={"input": input}).json()["status"] == "ok"
            for url in urls.values()
        )
        return side_by_side(
            {name: lambda url=url: requests_a_second(url, folder) for name, url in urls.items()}, 7
        )
