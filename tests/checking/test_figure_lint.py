"""Figures and worked formulas that could not be shown fail the check."""

import pytest

from support import declare

INPUTS = """
x = { type = "number", default = 1 }
start = { type = "number[]", shape = [2], default = [0, 1] }
rows = { type = "record[]", shape = [1], fields = { paid = "number", to = "string" }, default = [{ paid = 1, to = "a" }] }
"""
RESULTS = 'y = "number"\nys = "number[]"\ngrid = "number[][]"'
SNIPPET = "return { y: input.x, ys: [...input.start, input.rows[0].paid], grid: [[1, 2], [3]] };"
REFERENCE = """def reference(input):
    return {"y": input.x, "ys": [*input.start, input.rows[0].paid], "grid": [[1, 2], [3]]}"""


@pytest.fixture
def findings(checker, make):
    def found(top):
        folder = make(declare(INPUTS, RESULTS, top), SNIPPET, REFERENCE)
        return " ".join(each.message for each in checker.check(folder).findings)

    return found


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("strat[0]", "No result, input or data is called 'strat'. Did you mean 'start'?"),
        ("start[2]", "start has at most 2 items there"),
        ("x[0]", "x has no list there"),
        ("rows.piad", "rows has no field 'piad'. Did you mean 'paid'?"),
        ("start[a]", "is not a path"),
        ("input.y", "called 'y'"),
    ],
)
def test_a_value_that_names_nothing(findings, path, message):
    assert message in findings(rf"worked = 'y = \val{{{path}}}'")


def test_a_value_outside_worked_or_in_text(findings):
    assert "only in worked" in findings(r"formula = 'y = \val{y}'")
    assert "outside \\text" in findings(r"worked = '\text{It is \val{y}}'")
