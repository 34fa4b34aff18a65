"""The waits of a check, each as a whole process."""

import itertools
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from measuring import duration, heading, row, side_by_side, timed

from formulet.format.collection import example_folders
from support import FORMULET, GALLERY, copy_from_gallery

COPIES = 60
# These take most of the gallery's time, and would flatter the cache.
HEAVY = ("penguin", "loan")


def seconds(*command):
    return timed(lambda: subprocess.run(list(map(str, command)), check=True, capture_output=True))


def one_small_example():
    folder = GALLERY / "bernoulli-variance"
    ways = {
        "by hand": lambda: seconds(sys.executable, Path(__file__).with_name("by_hand.py"), folder),
        "cold": lambda: seconds(*FORMULET, "check", folder, "--no-cache"),
        "unchanged": lambda: seconds(*FORMULET, "check", folder),
    }
    times = side_by_side(ways, 5)
    hand = times.pop("by hand")
    heading("1,000 inputs", "By hand", "Formulet, cold", "Formulet, unchanged")
    row(folder.name, duration(hand), *(f"{duration(t)} ({hand / t:.2g}x)" for t in times.values()))


def many(collection):
    ids = [each.name for each in example_folders(GALLERY) if not each.name.startswith(HEAVY)]
    for number, id in zip(range(COPIES), itertools.cycle(ids)):
        last = copy_from_gallery(id, collection).rename(collection / f"{number}-{id}")
    first, again = (seconds(*FORMULET, "check", collection) for _ in range(2))
    alone = seconds(*FORMULET, "check", last, "--no-cache")
    with (last / "snippet.js").open("a") as snippet:
        snippet.write("// Edited.\n")
    edited = seconds(*FORMULET, "check", collection)
    heading(f"{COPIES} examples", "First check", "Unchanged", "One edited", "That one alone, cold")
    faster = f"{duration(again)} ({first / again:.0f}x)"
    row("`check`", duration(first), faster, duration(edited), duration(alone))


def main():
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["FORMULET_CACHE_DIR"] = f"{scratch}/cache"
        one_small_example()
        print()
        many(Path(scratch, "examples"))
