from fractions import Fraction


def reference(input):
    x, y = [Fraction(v) for v in input.x], [Fraction(v) for v in input.y]
    # The two normal equations, uncentred, solved exactly by Cramer's rule.
    n, sx, sy = len(x), sum(x), sum(y)
    sxx = sum(v * v for v in x) + Fraction(input.alpha)
    sxy = sum(u * v for u, v in zip(x, y, strict=True))
    determinant = n * sxx - sx * sx
    slope, intercept = (n * sxy - sx * sy) / determinant, (sxx * sy - sx * sxy) / determinant
    return {"slope": slope, "intercept": intercept, "fitted": [intercept + slope * v for v in x]}
