from collections import Counter
from fractions import Fraction


def reference(input):
    seen = Counter(input.sample)
    errors_a, errors_b = seen[4], seen[1] + seen[2]
    return {
        "populationA": Fraction(len({4}), 4),
        "populationB": Fraction(len({1, 2}), 4),
        "sampleA": Fraction(errors_a, seen.total()),
        "sampleB": Fraction(errors_b, seen.total()),
        "reversed": errors_a > errors_b,
    }
