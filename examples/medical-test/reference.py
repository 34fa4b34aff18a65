from fractions import Fraction
from itertools import product


def reference(input):
    ill = Fraction(input.prevalence)
    correct = {True: Fraction(input.sensitivity), False: Fraction(input.specificity)}
    joint = {
        (is_ill, positive): (ill if is_ill else 1 - ill)
        * (correct[is_ill] if positive == is_ill else 1 - correct[is_ill])
        for is_ill, positive in product((True, False), repeat=2)
    }
    positive = sum(chance for (_, is_positive), chance in joint.items() if is_positive)
    if not positive:
        raise ValueError("cannot condition on an event of probability 0")
    return {
        "illIfPositive": joint[True, True] / positive,
        "truePositives": 10_000 * joint[True, True],
        "falsePositives": 10_000 * joint[False, True],
    }
