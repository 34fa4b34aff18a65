"""`formulet run` as a whole process, against the least that its two main libraries cost."""

import sys

from measuring import duration, heading, row, side_by_side, timed

from support import FORMULET, run

EVALUATE = "from py_mini_racer import MiniRacer\nwith MiniRacer() as v8: v8.eval('1')"
COMMANDS = {
    "import pydantic": [sys.executable, "-c", f"import pydantic\n{EVALUATE}"],
    "one model": [
        sys.executable,
        "-c",
        f"import pydantic\nclass M(pydantic.BaseModel): x: int\n{EVALUATE}",
    ],
    "excess risk": [*FORMULET, "run", "excess-risk-decomposition", "first=1"],
    "penguin training": [*FORMULET, "run", "penguin-softmax", "rows=240", "steps=200"],
}


def main():
    times = side_by_side(
        {
            name: lambda c=c: timed(lambda: run(c).check_returncode())
            for name, c in COMMANDS.items()
        },
        21,
    )
    heading("Whole process", "Time", "Of the first")
    for name, seconds in times.items():
        row(name, duration(seconds), f"{seconds / times['import pydantic']:.3g}x")
