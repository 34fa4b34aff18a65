"""`serve --watch` on a large collection."""

import itertools
import subprocess
import tempfile
import time
from pathlib import Path

import requests
from measuring import duration, heading, row, side_by_side, timed

from support import serving, write_example


def waits(collection, count):
    for number in range(count):
        write_example(collection / f"coin-{number}")
    began, edits = time.perf_counter(), itertools.count()
    with serving(collection, "--watch", stdout=subprocess.DEVNULL) as server:
        starting = time.perf_counter() - began

        def health():
            time.sleep(0.2)
            return timed(lambda: requests.get(f"{server.url}/healthz").raise_for_status())

        def save():
            number = next(edits)
            (collection / "coin-7/snippet.js").write_text(f"return {{ variance: {number} }}")
            outcome = requests.post(f"{server.url}/api/examples/coin-7/run").json()
            assert outcome["result"] == {"variance": number}

        return starting, *side_by_side({"health": health, "save": lambda: timed(save)}).values()


def main():
    heading("`serve --watch`", "To start", "`/healthz`", "From a save to its result")
    for count in (500, 5000):
        with tempfile.TemporaryDirectory() as collection:
            row(f"{count:,} examples", *map(duration, waits(Path(collection), count)))
