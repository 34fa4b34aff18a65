from fractions import Fraction


def reference(input):
    rule, other, benchmark = (Fraction(value) ** 2 for value in (input.a, input.other, input.b))
    return {"risk": rule, "excess": rule - min(rule, other), "regret": rule - benchmark}
