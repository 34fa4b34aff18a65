"""Times runs in whichever Formulet is on the path: python timed_runs.py GALLERY

Each line in is a JSON list of an id, a method and inputs. Each line out is the seconds for one.
"""

import functools
import json
import sys
import time
from pathlib import Path

import formulet

load = functools.cache(formulet.load)
with formulet.Runner() as runner:
    for line in sys.stdin:
        id, method, inputs = json.loads(line)
        example, began = load(Path(sys.argv[1], id)), time.perf_counter()
        if method == "run_many":
            outcomes = runner.run_many(example, inputs)
        else:
            outcomes = [runner.run(example, input) for input in inputs]
        seconds = time.perf_counter() - began
        assert {outcome.status for outcome in outcomes} == {"ok"}
        print(seconds / len(inputs), flush=True)
