import numpy as np
from scipy.stats import binom


def reference(input):
    n, p = input.n, input.p
    distances = np.arange(1, 26)
    # Too few heads, or too few tails.
    exact = sum(binom.cdf((c - distances) * n // 100, n, c / 100) for c in (p, 100 - p))
    bound = 2 * np.exp(-(distances**2) / 5000) ** n
    at = input.epsilon - 1
    return {"exact": exact[at], "bound": bound[at], "exactCurve": exact, "boundCurve": bound}
