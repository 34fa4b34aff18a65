import numpy as np


def reference(input):
    x, y = np.array([(point.x, point.y) for point in input.points]).T
    grid = np.linspace(0, 10, 81)

    def kernel(a, b):
        return np.exp(-0.5 * (np.subtract.outer(a, b) / input.length) ** 2)

    covariance, across = kernel(x, x) + input.noise**2 * np.eye(len(x)), kernel(x, grid)
    weights = np.linalg.solve(covariance, y)
    mean = weights @ across
    reach = 2 * np.sqrt(1 - (across * np.linalg.solve(covariance, across)).sum(axis=0))
    rows = np.column_stack([grid, mean, mean - reach, mean + reach]).tolist()
    return {
        "evidence": -(y @ weights + np.linalg.slogdet(2 * np.pi * covariance)[1]) / 2,
        "curve": [dict(zip(("x", "mean", "low", "high"), row, strict=True)) for row in rows],
    }
