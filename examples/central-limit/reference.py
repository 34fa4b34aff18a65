import random

import numpy as np
from scipy import stats


def reference(input):
    family = {"exponential": stats.expon, "uniform": stats.uniform, "arcsine": stats.arcsine}
    source, n = family[input.source], input.n
    draws = source.ppf(np.reshape([random.random() for _ in range(1000 * n)], (1000, n)))
    averages = (draws - source.mean()).sum(axis=1) / (source.std() * np.sqrt(n))
    return {
        "within": np.mean(np.abs(averages) <= 1.96),
        "skewness": np.mean(averages**3),
        "averages": averages,
    }
