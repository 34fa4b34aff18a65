import math

from scipy.optimize import brentq
from scipy.stats import binom


def reference(input):
    def union_bound(margin):
        return input.rules * 2 * math.exp(-2 * input.n * margin**2)

    margin = brentq(lambda m: union_bound(m) - input.delta, 0, 10, xtol=1e-15)
    one_misses = 2 * binom.sf(input.n * (0.5 + margin), input.n, 0.5)
    return {"margin": margin, "failure": binom.sf(0, input.rules, one_misses)}
