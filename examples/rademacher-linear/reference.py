from itertools import product

import numpy as np


def reference(input):
    points = np.array(input.points)
    signs = np.array(list(product((-1, 1), repeat=len(points))))
    best = input.radius * np.linalg.norm(signs @ points, axis=1) / len(points)
    # The bound is the root mean square of the same values.
    return {"patterns": len(signs), "complexity": best.mean(), "bound": np.sqrt(np.mean(best**2))}
