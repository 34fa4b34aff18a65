import math


def reference(input):
    shares = [math.pi ** (d / 2) / 2**d / math.gamma(d / 2 + 1) for d in range(1, input.d + 1)]
    return {"share": shares[-1], "corner": math.hypot(*[1] * input.d), "shares": shares}
