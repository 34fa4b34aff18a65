import numpy as np
from scipy.constants import g
from scipy.special import cosdg, sindg


def reference(input):
    height = np.poly1d([-g / 2, input.speed * sindg(input.angle), input.height])
    time = max(height.roots.real)
    moments = np.linspace(0, time, 41)
    x = input.speed * cosdg(input.angle) * moments
    [top] = height.deriv().roots
    return {"time": time, "range": x[-1], "peak": height(top), "x": x, "y": height(moments)}
