from itertools import product
from math import fsum


def reference(input):
    def risk(labels):
        return fsum(abs(y - chance) for y, chance in zip(labels, input.eta, strict=True)) / len(
            labels
        )

    yours = [int(input.threshold < chance) for chance in input.eta]
    every_classifier = product((0, 1), repeat=len(input.eta))
    return {
        "bayesRisk": min(map(risk, every_classifier)),
        "predictions": yours,
        "risk": risk(yours),
    }
