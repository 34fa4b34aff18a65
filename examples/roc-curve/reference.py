import numpy as np


def reference(input):
    scores = np.array([patient.score for patient in input.patients])
    ill = np.array([patient.truth == "ill" for patient in input.patients])
    flagged = scores >= input.threshold
    # The curve from running totals, and its area from pairs of patients, as Mann and Whitney count.
    ranks = np.unique(-scores, return_inverse=True)[1] + 1
    alarms, caught = (np.bincount(ranks, who).cumsum() / who.sum() for who in (~ill, ill))
    return {
        "caught": flagged[ill].mean(),
        "alarms": flagged[~ill].mean(),
        "precision": ill[flagged].mean() if flagged.any() else None,
        "area": (np.sign(np.subtract.outer(scores[ill], scores[~ill])) + 1).mean() / 2,
        "confusion": np.bincount(2 * ~ill + ~flagged, minlength=4).reshape(2, 2),
        "curve": [{"alarms": x, "caught": y} for x, y in zip(alarms, caught, strict=True)],
    }
