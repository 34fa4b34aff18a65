"""Sets out from the inputs that used most of their tolerance, towards ones that use more."""

import heapq
from collections.abc import Iterator
from random import Random

from formulet.checking.inputs import valid_inputs
from formulet.checking.trials import Bench, Trial
from formulet.domain.base import Scope, Values
from formulet.domain.inputs import Inputs
from formulet.domain.numeric import Numeric, log_uniform

# An error under this share of the default tolerance is a few hundred units in the last place.
LEAST_SHARE = 1e-4
ROUNDS, PATIENCE, STARTS = 10, 3, 3


def climb(bench: Bench, trials: list[Trial], most: int, seed: int) -> list[Trial]:
    """Up to `most` further trials."""
    random, seen = Random(seed), {repr(trial.input) for trial in trials}
    best = heapq.nlargest(STARTS, trials, key=_height)
    further: list[Trial] = []
    idle_rounds = 0
    for _ in range(ROUNDS):
        best = [trial for trial in best if _height(trial) > LEAST_SHARE]
        if not best or best[0].severity == 1 or idle_rounds == PATIENCE:
            break
        steps = [
            step
            for turn in range(most // ROUNDS)
            for step in _step(bench.example.inputs, best[turn % len(best)].input, random)
        ]
        fresh = [each for each in valid_inputs(bench.example, steps) if repr(each) not in seen]
        seen.update(map(repr, fresh))
        tried = bench.try_all(fresh)
        further += tried
        if tried and tried[-1].lost_a_worker:
            break
        summit = _height(best[0])
        best = heapq.nlargest(STARTS, best + tried, key=_height)
        idle_rounds = 0 if _height(best[0]) > 2 * summit else idle_rounds + 1
    return further


def _height(trial: Trial) -> float:
    gap = trial.worst_gap
    return 0 if gap is None or trial.is_rounding or trial.is_open else gap.share


def _step(inputs: Inputs, input: Values, random: Random) -> Iterator[Values]:
    """One number moves a little, or part of the way to where digits are commonly lost."""
    leaves = [leaf for leaf in inputs.leaves(input, ()) if isinstance(leaf.domain, Numeric)]
    if leaves:
        place, domain, value = random.choice(leaves)
        assert isinstance(domain, Numeric)
        low, high = domain.span(Scope(input))
        goal = random.choice((0, 0, 1, low, high, random.choice(leaves).value))
        left = random.choice((log_uniform(random, 1e-4, 1), random.uniform(0, 2)))
        moved = goal + (value - goal) * left
        if random.random() < 0.6:
            moved = value * (1 + random.choice((1, -1)) * log_uniform(random, 1e-4, 0.1))
        yield inputs.changed(input, place, min(max(moved if abs(moved) > 1e-30 else 0, low), high))
