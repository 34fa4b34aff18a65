import numpy as np


def reference(input):
    # No iteration: each coordinate is a geometric sequence.
    factors = 1 - input.rate * np.array(input.curvature)
    path = input.start * factors ** np.arange(input.steps + 1)[:, None]
    end = path[-1]
    return {
        "end": end,
        "loss": end @ np.diag(input.curvature) @ end / 2,
        "first": path[:, 0],
        "second": path[:, 1],
    }
