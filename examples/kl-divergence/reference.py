from math import fsum

from scipy.spatial.distance import cityblock
from scipy.special import rel_entr


def reference(input):
    return {
        "forward": fsum(rel_entr(input.p, input.q)),
        "backward": fsum(rel_entr(input.q, input.p)),
        "variation": cityblock(input.p, input.q) / 2,
    }
