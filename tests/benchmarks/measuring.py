"""Timing that is fair to each contender on a machine whose speed drifts."""

import statistics
import time

ROUNDS = 9


def timed(action):
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def side_by_side(contenders, rounds=ROUNDS):
    """Each contender measures itself once a round, in turn. Gives the medians, after a warm-up."""
    taken = [{name: measure() for name, measure in contenders.items()} for _ in range(rounds + 1)]
    return {name: statistics.median(each[name] for each in taken[1:]) for name in contenders}


def duration(seconds):
    if seconds < 1e-3:
        return f"{seconds * 1e6:.3g} µs"
    return f"{seconds * 1e3:.3g} ms" if seconds < 1 else f"{seconds:.3g} s"


def heading(*cells):
    row(*cells)
    row(*["---"] * len(cells))


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)
