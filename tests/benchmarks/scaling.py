"""Ten times the examples, and ten times the data: time and peak memory of each command."""

import contextlib
import random
import subprocess
import tempfile
import time
from pathlib import Path

import psutil
from measuring import duration, heading, row

from support import (
    FORMULET,
    answers,
    copy_from_gallery,
    declare,
    free_port,
    replace_in,
    returning,
    write_example,
)


def resident(pid):
    total = 0
    with contextlib.suppress(psutil.Error):
        for member in (psutil.Process(pid), *psutil.Process(pid).children(recursive=True)):
            total += member.memory_info().rss
    return total


def measure(*arguments, until=None):
    began, peak = time.perf_counter(), 0
    with subprocess.Popen([*FORMULET, *map(str, arguments)], stdout=subprocess.DEVNULL) as process:
        while process.poll() is None and not (until and answers(until)):
            peak = max(peak, resident(process.pid))
            time.sleep(0.05)
        seconds, peak = time.perf_counter() - began, max(peak, resident(process.pid))
        assert not process.returncode
        process.terminate()
    return seconds, peak


def many_examples(folder, count):
    for number in range(count):
        copy = copy_from_gallery("bernoulli-variance", folder)
        replace_in(copy / "snippet.js", "const mean", f"// {number}\nconst mean")
        replace_in(copy / "example.toml", "p(1-p)", f"p(1-p) + 0 \\cdot {number}")
        copy.rename(folder / f"example-{number}")
    port = free_port()
    return {
        "`serve`, to its first page": measure(
            "serve", folder, "--port", port, until=f"http://127.0.0.1:{port}/"
        ),
        "`check`": measure("check", folder, "--no-cache"),
        "`build`": measure("build", folder, "--no-cache", "--out", folder.with_suffix(".site")),
    }


def much_data(folder, count):
    chance = random.Random(1)
    table = "a,b,kind\n" + "".join(f"{chance.random()},{n},k{n % 7}\n" for n in range(count))
    snippet = "return { y: data.t.reduce((sum, row) => sum + row.a, 0) }"
    write_example(
        folder / "table", declare(top='data.t = "t.csv"'), snippet, returning("0"), t_csv=table
    )
    return {"`run`": measure("run", folder / "table")}


def main():
    heading("Command", "Size", "Time", "Ten times the size", "Peak memory, all processes")
    for make, count, noun in ((many_examples, 50, "examples"), (much_data, 10_000, "rows")):
        with tempfile.TemporaryDirectory() as folder:
            small, large = (make(Path(folder) / str(n), n) for n in (count, 10 * count))
        for name, (seconds, peak) in small.items():
            longer, higher = large[name]
            memory = f"{peak / 1e6:.0f} MB, then {higher / 1e6:.0f} MB"
            row(
                name,
                f"{count:,} {noun}",
                duration(seconds),
                f"{duration(longer)} ({longer / seconds:.2g}x)",
                memory,
            )
