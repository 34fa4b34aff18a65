from fractions import Fraction


def reference(input):
    chance = {1: Fraction(input.p), 0: 1 - Fraction(input.p)}
    mean = sum(x * p for x, p in chance.items())
    return {"mean": mean, "variance": sum((x - mean) ** 2 * p for x, p in chance.items())}
