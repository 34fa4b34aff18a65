from fractions import Fraction


def reference(input):
    """The same results by another road. A line-by-line translation would check nothing."""
    amount = Fraction(1)
    for _ in range(input.years):
        amount += amount * Fraction(input.rate)
    return {"amount": amount}
