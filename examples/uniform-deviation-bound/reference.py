import numpy as np


def reference(input):
    population, empirical = np.array(input.population), np.array(input.empirical)
    ranking = np.argsort(empirical, kind="stable")
    epsilon = np.linalg.norm(population - empirical, ord=np.inf)
    return {
        "picked": ranking[0] + 1,
        "epsilon": epsilon,
        "excess": np.max(population[ranking[0]] - population),
        "bound": epsilon + epsilon,
    }
