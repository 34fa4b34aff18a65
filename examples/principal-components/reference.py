import numpy as np


def reference(input):
    points = np.array([(point.x, point.y) for point in input.points])
    centre = points.mean(axis=0)
    # The singular value decomposition, which never forms the covariance matrix.
    left, singular, directions = np.linalg.svd(points - centre, full_matrices=False)
    variances = singular**2 / len(points)
    return {
        "explained": variances[0] / variances.sum(),
        "variances": variances,
        "directions": directions,
        "centre": centre,
        "projections": centre + singular[0] * np.outer(left[:, 0], directions[0]),
    }
