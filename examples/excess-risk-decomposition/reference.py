from fractions import Fraction
from itertools import pairwise


def risk(rule, share_of_ones):
    """Squared bias plus variance, for targets that are 0 or 1."""
    return (rule - share_of_ones) ** 2 + share_of_ones * (1 - share_of_ones)


def reference(input):
    coin, seen = Fraction(1, 2), Fraction(input.first, 2)
    population = [risk(rule, coin) for rule in (0, 1)]
    sample = [risk(rule, seen) for rule in (0, 1)]
    best = population.index(min(population))
    # The brackets are the steps down this chain.
    chain = [population[0], sample[0], sample[best], population[best], risk(coin, coin)]
    pieces = [a - b for a, b in pairwise(chain)]
    # The two rules' gaps are equal and opposite.
    gap = abs(coin - seen)
    optimization = max(0, 2 * seen - 1)
    return {
        "empiricalZero": sample[0],
        "empiricalOne": sample[1],
        "classPopulationRisks": population,
        "oneSidedGap": gap,
        "bestClassPrediction": best,
        "pieces": pieces,
        "excessRisk": sum(pieces),
        "optimization": optimization,
        "generalization": gap,
        "approximation": pieces[-1],
        "bound": sum([gap, optimization, gap, pieces[-1]]),
    }
