from decimal import Decimal, localcontext


def reference(input):
    # The formula as it is written, in arithmetic that has room for it.
    with localcontext(prec=40):
        true, *others = weights = [Decimal(score).exp() for score in input.scores]
        odds = sum(others) / true
        return {
            "probabilities": [weight / sum(weights) for weight in weights],
            "loss": odds if odds < Decimal("1e-20") else (1 + odds).ln(),
        }
