"""The best test that one would write by hand: Hypothesis, on one warm MiniRacer.

python by_hand.py FOLDER, for an example whose one input is a chance, p.
"""

import json
import math
import runpy
import sys
from pathlib import Path
from types import SimpleNamespace

import hypothesis
from hypothesis import strategies as st
from py_mini_racer import MiniRacer

folder = Path(sys.argv[1])
reference = runpy.run_path(folder / "reference.py")["reference"]


@hypothesis.settings(max_examples=1000, deadline=None, database=None)
@hypothesis.given(st.floats(0, 1, allow_subnormal=False))
def test(p):
    ours = json.loads(context.eval(f"JSON.stringify(run({json.dumps({'p': p})}))"))
    for name, theirs in reference(SimpleNamespace(p=p)).items():
        assert math.isclose(ours[name], theirs, rel_tol=1e-9)


with MiniRacer() as context:
    context.eval(f"const run = (input) => {{ {(folder / 'snippet.js').read_text()} }}")
    test()
