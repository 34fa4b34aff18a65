import random

import numpy as np


def reference(input):
    draws = np.reshape([random.random() for _ in range(360)], (60, 2, 3))
    points = np.tile([(2, 1.5), (5, 3.4), (8, 1.7)], (20, 1)) + (draws.sum(axis=2) - 1.5)
    centres, costs = np.array([(start.x, start.y) for start in input.starts]), []
    for step in range(input.steps + 1):
        squared = ((points[:, None] - centres) ** 2).sum(axis=2)
        clusters = squared.argmin(axis=1)
        costs.append(squared.min(axis=1).sum())
        if step < input.steps:
            totals = np.zeros_like(centres)
            np.add.at(totals, clusters, points)
            counts = np.bincount(clusters, minlength=len(centres))[:, None]
            np.divide(totals, counts, out=centres, where=counts > 0)
    return {
        "cost": costs[-1],
        "centres": centres,
        "costs": costs,
        "points": [
            {"x": x, "y": y, "cluster": "ABCDE"[j]}
            for (x, y), j in zip(points.tolist(), clusters, strict=True)
        ],
    }
