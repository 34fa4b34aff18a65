from fractions import Fraction
from math import comb


def reference(input):
    n, p, shrink = input.n, Fraction(input.p), Fraction(input.shrink)
    # Exact moments of the share of heads, summed over every count.
    a, b = p.numerator, p.denominator
    weights = [comb(n, k) * a**k * (b - a) ** (n - k) for k in range(n + 1)]
    first, second = (
        Fraction(sum(w * k**power for k, w in enumerate(weights)), b**n * n**power)
        for power in (1, 2)
    )
    return {
        "squaredBias": (shrink * first - p) ** 2,
        "variance": shrink**2 * (second - first**2),
        "error": shrink**2 * second - 2 * shrink * first * p + p**2,
        "unshrunk": second - 2 * first * p + p**2,
    }
