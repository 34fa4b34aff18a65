"""A check of 1,000 inputs, against the test that one would write by hand."""

import math
import runpy
from types import SimpleNamespace

import hypothesis
import peers
from hypothesis import strategies as st
from measuring import duration, heading, row, side_by_side, timed

import formulet
from formulet.checking.checker import Checker
from support import GALLERY

BY_HAND = {
    "bernoulli-variance": {"p": st.floats(0, 1, allow_subnormal=False)},
    "softmax-cross-entropy": {"scores": st.lists(st.floats(-300, 300), min_size=2, max_size=8)},
}


def by_hand(id):
    snippet = peers.on_fresh_mini_racer(formulet.load(GALLERY / id))
    reference = runpy.run_path(GALLERY / id / "reference.py")["reference"]

    @hypothesis.settings(max_examples=1000, deadline=None, database=None)
    @hypothesis.given(st.fixed_dictionaries(BY_HAND[id]))
    def test(input):
        ours = snippet(input)
        for name, theirs in reference(SimpleNamespace(**input)).items():
            pairs = (
                zip(ours[name], theirs, strict=True)
                if isinstance(theirs, list)
                else [(ours[name], theirs)]
            )
            assert all(math.isclose(a, b, rel_tol=1e-9) for a, b in pairs)

    test()


def checked(checker, id):
    report = checker.check(GALLERY / id)
    assert (report.status, report.compared >= 1000) == ("passed", True)


def from_cold(id):
    with Checker() as checker:
        checked(checker, id)


def main():
    heading("1,000 inputs", "By hand", "Formulet, starting its workers", "Formulet, warm")
    with Checker() as warm:
        for id in BY_HAND:
            ways = {"hand": by_hand, "cold": from_cold, "warm": lambda id: checked(warm, id)}
            times = side_by_side(
                {n: lambda way=way, id=id: timed(lambda: way(id)) for n, way in ways.items()}, 3
            )
            hand = times.pop("hand")
            row(id, duration(hand), *(f"{duration(t)} ({hand / t:.3g}x)" for t in times.values()))
