import numpy as np
from scipy.special import log_softmax, softmax
from scipy.stats import zmap

SPECIES = np.array(["Adelie", "Chinstrap", "Gentoo"])
COLUMNS = ("row", "bill", "flipper", "species", "predicted", "wrong")


def reference(input, data):
    table = np.array([(p.bill_length_mm, p.flipper_length_mm) for p in data.penguins], dtype=float)
    names = np.array([p.species for p in data.penguins])
    # Row r has the key 215 r mod 347, so the inverse of 215 lists the rows in order of key.
    order = np.arange(347) * pow(215, -1, 347) % 347 - 1
    order = np.array([i for i in order if 0 <= i < len(table) and not np.isnan(table[i]).any()])
    training, held_out = order[: input.rows], order[-102:]

    def design(sizes):
        return np.column_stack([zmap(sizes, table[training]), np.ones(len(sizes))])

    # In the dual: the weights are always a combination of the training rows.
    rows, targets = design(table[training]), names[training, None] == SPECIES
    mix, losses = np.zeros(targets.shape), []
    for _ in range(input.steps):
        logs = log_softmax(rows @ (rows.T @ mix), axis=1)
        losses.append(-logs[targets].mean())
        mix += input.rate * (targets - np.exp(logs)) / len(rows)
    weights = rows.T @ mix

    scores = design(np.nan_to_num(table)) @ weights
    predicted = SPECIES[scores.argmax(axis=1)]
    wrong = predicted != names
    chosen = input.record - 1
    return {
        "measured": table[chosen],
        "known": names[chosen],
        "prediction": SPECIES[scores[chosen].argmax()],
        "probabilities": softmax(scores[chosen]),
        "trainingError": wrong[training].mean(),
        "heldOutError": wrong[held_out].mean(),
        "counts": [len(order), len(order) - len(held_out), len(training), len(held_out)],
        "weights": weights.T,
        "losses": losses,
        "bill": table[training, 0],
        "flipper": table[training, 1],
        "labels": names[training],
        "birds": [
            dict(zip(COLUMNS, (i + 1, *table[i], names[i], predicted[i], wrong[i]), strict=True))
            for i in held_out
        ],
    }
