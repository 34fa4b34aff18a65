import numpy as np
from scipy.special import log_expit


def reference(input):
    scores = np.array([input.scoresA, input.scoresB])
    losses = -log_expit(scores)
    logistic, error = losses.mean(axis=1), np.mean(np.sign(scores) != 1, axis=1)
    return {
        "termsA": losses[0],
        "termsB": losses[1],
        "logisticA": logistic[0],
        "logisticB": logistic[1],
        "errorA": error[0],
        "errorB": error[1],
    }
