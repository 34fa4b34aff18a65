"""The waits of a check, each as a whole process."""

import itertools
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from earlier import COMMIT, earlier
from measuring import duration, heading, row, side_by_side, timed

from formulet.format.collection import example_folders
from support import COIN, FORMULET, GALLERY, copy_from_gallery, returning, write_example

COPIES = 300
SCIPY = "from scipy.special import xlog1py, xlogy"
# These take most of the gallery's time, and would flatter the cache.
HEAVY = ("penguin", "loan")


def seconds(*command, env=None):
    words = list(map(str, command))
    return timed(lambda: subprocess.run(words, check=True, env=env, capture_output=True))


def small_examples(scratch):
    entropy = write_example(
        scratch / "entropy, with SciPy",
        COIN.replace("variance", "y"),
        "const { p } = input;\nreturn { y: p % 1 && -p * Math.log(p) - (1 - p) * Math.log1p(-p) };",
        returning("-xlogy(input.p, input.p) - xlog1py(1 - input.p, -input.p)", SCIPY),
    )
    heading("1,000 inputs", "By hand", "Formulet, cold", "Formulet, unchanged")
    for folder in (GALLERY / "bernoulli-variance", entropy):
        one_small_example(folder)


def one_small_example(folder):
    ways = {
        "by hand": lambda: seconds(sys.executable, Path(__file__).with_name("by_hand.py"), folder),
        "cold": lambda: seconds(*FORMULET, "check", folder, "--no-cache"),
        "unchanged": lambda: seconds(*FORMULET, "check", folder),
    }
    times = side_by_side(ways, 15)
    hand = times.pop("by hand")
    row(folder.name, duration(hand), *(f"{duration(t)} ({hand / t:.2g}x)" for t in times.values()))


def earlier_gallery():
    with earlier() as old:
        command = (*FORMULET, "check", old.gallery)
        ways = {
            "before": lambda: seconds(*command, env=old.environment),
            "now": lambda: seconds(*command, "--no-cache"),
        }
        before, now = side_by_side(ways, 3).values()
    heading("Its own gallery, cold", f"{COMMIT}, which did not hunt", "Now")
    row("`check`", duration(before), f"{duration(now)} ({before / now:.2g}x)")


def many(collection):
    ids = [each.name for each in example_folders(GALLERY) if not each.name.startswith(HEAVY)]
    for number, id in zip(range(COPIES), itertools.cycle(ids)):
        last = copy_from_gallery(id, collection).rename(collection / f"{number}-{id}")
    first = seconds(*FORMULET, "check", collection)

    def after_an_edit():
        with (last / "snippet.js").open("a") as snippet:
            snippet.write("// Edited.\n")
        return seconds(*FORMULET, "check", collection)

    ways = {
        "again": lambda: seconds(*FORMULET, "check", collection),
        "edited": after_an_edit,
        "alone": lambda: seconds(*FORMULET, "check", last, "--no-cache"),
    }
    again, edited, alone = side_by_side(ways, 5).values()
    heading(f"{COPIES} examples", "First check", "Unchanged", "One edited", "That one alone, cold")
    faster = f"{duration(again)} ({first / again:.0f}x)"
    row("`check`", duration(first), faster, duration(edited), duration(alone))
    built = seconds(*FORMULET, "build", collection, "--out", collection.with_name("site"))
    row("`build`", "", duration(built), "", "")


def main():
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["FORMULET_CACHE_DIR"] = f"{scratch}/cache"
        small_examples(Path(scratch))
        print()
        earlier_gallery()
        print()
        many(Path(scratch, "examples"))
