"""Single runs, batches and HTTP beside the commit in earlier.py, on that commit's own examples."""

import contextlib
import json
import random
import subprocess
import sys
from pathlib import Path

from earlier import COMMIT, earlier
from measuring import duration, heading, row, side_by_side
from over_http import PROCESSES, SCRIPT, requests_a_second

from support import serving

# Each example's input that varies, and how many runs make one measurement.
EXAMPLES = {
    "bernoulli-variance": ("p", 1000),
    "stochastic-gradient-descent": ("rate", 300),
    "penguin-softmax": ("rate", 10),
}


@contextlib.contextmanager
def timer(gallery, environment):
    command = [sys.executable, Path(__file__).with_name("timed_runs.py"), gallery]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=environment, **pipes) as process:

        def seconds(id, method):
            varied, count = EXAMPLES[id]
            inputs = [{varied: random.uniform(0.1, 1)} for _ in range(count)]
            print(json.dumps([id, method, inputs]), file=process.stdin, flush=True)
            return float(process.stdout.readline())

        yield seconds


def show(name, measure, sides, rounds):
    times = side_by_side({at: lambda s=side: measure(s) for at, side in enumerate(sides)}, rounds)
    row(name, duration(times[0]), f"{duration(times[1])} ({times[0] / times[1]:.2f}x)")


def main():
    heading("For each run", COMMIT, "Now")
    with earlier() as old:
        with timer(old.gallery, old.environment) as before, timer(old.gallery, None) as now:
            for method in ("run", "run_many"):
                for id in EXAMPLES:
                    show(f"`{method}`: {id}", lambda t, a=(id, method): t(*a), (before, now), 31)
        scratch = old.gallery.parent
        (scratch / "post.lua").write_text(SCRIPT)
        arguments, quiet = (old.gallery, "--processes", PROCESSES), {"stdout": subprocess.DEVNULL}
        with (
            serving(*arguments, env=old.environment, **quiet) as before,
            serving(*arguments, **quiet) as now,
        ):
            for id, (varied, _) in EXAMPLES.items():
                (scratch / "body.json").write_text(json.dumps({"input": {varied: 0.123456789}}))
                urls = [f"{server.url}/api/examples/{id}/run" for server in (before, now)]
                show(f"HTTP: {id}", lambda url: 1 / requests_a_second(url, scratch), urls, 5)
