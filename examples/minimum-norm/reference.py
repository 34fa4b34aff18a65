import math
from fractions import Fraction

import numpy as np


def reference(input):
    rows = np.array([[Fraction(value) for value in row] for row in input.X])
    (p, q), (_, r) = rows @ rows.T
    determinant = p * r - q * q
    inverse = np.array([[r, -q], [-q, p]]) / determinant
    weights = rows.T @ inverse @ [Fraction(value) for value in input.y]
    norm = math.hypot(*weights)
    return {"weights": weights, "norm": norm, "otherNorm": math.hypot(norm, input.shift)}
