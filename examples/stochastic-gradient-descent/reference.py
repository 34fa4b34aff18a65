from random import Random

import numpy as np


def reference(input):
    draws = Random(input.seed).choices(input.y, k=input.steps)
    # No iteration: one is an exponentially weighted average, the other a running mean.
    memory = input.rate * (1 - input.rate) ** np.arange(input.steps)
    fixed = np.convolve(draws, memory)[: input.steps]
    shrinking = np.cumsum(draws) / np.arange(1, input.steps + 1)
    return {
        "best": np.mean(input.y),
        "endFixed": fixed[-1],
        "endShrinking": shrinking[-1],
        "fixed": fixed,
        "shrinking": shrinking,
    }
