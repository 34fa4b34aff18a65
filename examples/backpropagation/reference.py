import numpy as np


def reference(input):
    def output(weights):
        return weights[4:] @ np.tanh(weights[:4].reshape(2, 2) @ input.x)

    def loss(weights):
        return (output(weights) - input.y) ** 2 / 2

    # Numerical differentiation by an imaginary step, which has no subtraction to lose digits in.
    weights, step = np.append(input.W, input.v), 1e-60
    slopes = np.array([loss(weights + step * 1j * along).imag / step for along in np.eye(6)])
    return {
        "output": output(weights),
        "loss": loss(weights),
        "slopeV": slopes[4:],
        "slopeW": slopes[:4].reshape(2, 2),
    }
