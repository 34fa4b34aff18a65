import math
from fractions import Fraction
from functools import cache


@cache
def growth(n, d):
    """The recursion in the lemma's proof: drop one point."""
    return 1 if n == 0 or d == 0 else growth(n - 1, d) + growth(n - 1, d - 1)


def reference(input):
    n, d = input.n, input.d
    if d > n:
        raise ValueError("n is below d")
    return {"labellings": growth(n, d), "bound": math.exp(d) * Fraction(n, d) ** d, "all": 1 << n}
