import numpy as np


def reference(input):
    knots, grid = np.linspace(0, 1, 2**input.depth + 1), np.linspace(0, 1, 129)
    errors = np.interp(grid, knots, knots**2) - grid**2
    return {
        "value": np.interp(input.x, knots, knots**2),
        "square": np.square(input.x),
        "largestError": (knots[1] / 2) ** 2,
        "grid": grid,
        "errors": errors,
    }
