from collections import Counter
from fractions import Fraction


def reference(input):
    # How many samples give each pair of error counts, by convolution.
    ways = Counter({(0, 0): 1})
    for _ in range(input.n):
        before, ways = ways, Counter()
        for (a, b), count in before.items():
            for err_a, err_b in zip(input.errsA, input.errsB, strict=True):
                ways[a + err_a, b + err_b] += count

    def expected(quantity):
        return Fraction(sum(quantity(a, b) * count for (a, b), count in ways.items()), ways.total())

    return {
        "samples": ways.total(),
        "populationA": Fraction(sum(input.errsA), 4),
        "meanSampleA": expected(lambda a, b: a) / input.n,
        "meanPopulationPicked": expected(lambda a, b: sum(input.errsA if a <= b else input.errsB))
        / 4,
        "meanSamplePicked": expected(min) / input.n,
    }
