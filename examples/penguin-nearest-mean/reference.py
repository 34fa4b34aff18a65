import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import softmax

SPECIES = np.array(["Adelie", "Chinstrap", "Gentoo"])
COLUMNS = ("row", "bill", "flipper", "species", "predicted", "wrong")


def reference(input, data):
    table = np.array([(p.bill_length_mm, p.flipper_length_mm) for p in data.penguins], dtype=float)
    names = np.array([p.species for p in data.penguins])
    complete = np.flatnonzero(np.isfinite(table).all(axis=1))
    order = complete[np.argsort((complete + 1) * 215 % 347)]
    training, held_out = order if input.everything else order[: input.rows], order[-102:]
    sizes, targets = table[training], names[training, None] == SPECIES

    asked = np.nan_to_num(table)

    averages = np.linalg.lstsq(targets.astype(float), sizes)[0]
    variances = sizes.var(axis=0) if input.standardise else [1, 1]
    squared = cdist(asked, averages, "seuclidean", V=variances) ** 2
    squared[:, ~targets.any(axis=0)] = np.inf
    tied = np.isclose(squared, squared.min(axis=1, keepdims=True), rtol=0, atol=1e-9)
    by_average = SPECIES[tied.argmax(axis=1)]

    design = np.column_stack(
        [(asked - sizes.mean(axis=0)) / sizes.std(axis=0), np.ones(len(asked))]
    )
    rows, weights = design[training], np.zeros((3, 3))
    for _ in range(100):
        weights += rows.T @ (targets - softmax(rows @ weights, axis=1)) / (2 * len(rows))
    by_softmax = SPECIES[(design @ weights).argmax(axis=1)]

    wrong = by_average != names
    chosen = input.record - 1
    return {
        "measured": table[chosen],
        "known": names[chosen],
        "byAverage": by_average[chosen],
        "bySoftmax": by_softmax[chosen],
        "tested": "training rows" if np.isin(held_out, training).any() else "held out",
        "averageError": np.mean(by_average[held_out] != names[held_out]),
        "softmaxError": np.mean(by_softmax[held_out] != names[held_out]),
        "disputed": np.intersect1d(held_out, np.flatnonzero(by_average != by_softmax)) + 1,
        "rightOfAll": np.sum(by_average[order] == names[order]),
        "averages": [
            {"species": SPECIES[k], "bill": averages[k, 0], "flipper": averages[k, 1]}
            for k in np.flatnonzero(targets.any(axis=0))
        ],
        "birds": [
            dict(zip(COLUMNS, (i + 1, *table[i], names[i], by_average[i], wrong[i]), strict=True))
            for i in held_out
        ],
    }
