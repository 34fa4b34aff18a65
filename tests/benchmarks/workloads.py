"""What is measured. Inputs never repeat, so that no cache can answer."""

import random
from collections.abc import Callable
from typing import NamedTuple

import formulet
from support import GALLERY, copy_from_gallery, declare, replace_in, write_example

ROOMY = {"result_kb": 16_384, "timeout_seconds": 20}
NUMERIC_LOOP = """const cells = new Array(1000).fill(input.x);
for (let pass = 0; pass < 7000; pass++) {
  for (let i = 1; i < cells.length; i++) cells[i] = Math.sqrt(cells[i] + cells[i - 1] * 0.5);
}
return { y: cells[999] };"""


class Workload(NamedTuple):
    example: formulet.Example
    draw: Callable[[], dict]
    # How many runs make one measurement.
    runs: int


def workloads(folder):
    chance = random.Random(1)

    def made(id, inputs, results, code):
        return formulet.load(write_example(folder / id, declare(inputs, results), code, None))

    def lists(count):
        return lambda: {"v": [chance.random() for _ in range(count)]}

    # The gallery's example has two inputs in all, so this copy has a further one that varies.
    excess = copy_from_gallery("excess-risk-decomposition", folder)
    replace_in(
        excess / "example.toml",
        "[results]",
        '[inputs.second]\ntype = "number"\ndefault = 0\n[results]',
    )
    replace_in(excess / "snippet.js", "[input.first, 0]", "[input.first, input.second]")
    loop = made("loop", 'x = { type = "number", default = 1 }', 'y = "number"', NUMERIC_LOOP)
    doubling = made(
        "doubling",
        'v = { type = "number[]", default = [] }',
        'y = "number[]"',
        "return { y: input.v.map((x) => 2 * x) };",
    )
    return {
        "tiny": Workload(
            formulet.load(GALLERY / "bernoulli-variance"), lambda: {"p": chance.random()}, 1000
        ),
        "excess risk": Workload(
            formulet.load(excess),
            lambda: {"first": chance.randint(0, 1), "second": chance.random()},
            1000,
        ),
        "penguin training": Workload(
            formulet.load(GALLERY / "penguin-softmax"),
            lambda: {"rows": 240, "steps": 200, "rate": chance.uniform(0.1, 1), "record": 58},
            3,
        ),
        "numeric loop": Workload(loop, lambda: {"x": chance.random()}, 1),
        "10,000 numbers": Workload(doubling, lists(10_000), 10),
        "100,000 numbers": Workload(doubling, lists(100_000), 2),
    }
