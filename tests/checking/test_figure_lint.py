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


@pytest.mark.parametrize(
    ("mark", "message"),
    [
        ('kind = "line", y = "rows.piad"', "rows has no field 'piad'"),
        ('kind = "line", y = "rows"', "rows has fields. Name one: rows.paid."),
        ('kind = "points", y = "grid"', "grid is a matrix. Name a list"),
        ('kind = "heatmap", z = "ys"', "ys is a list. Name a matrix"),
        ('kind = "bars", y = ["y", "ys"]', "ys is a list. Name a single value"),
        ('kind = "band", low = 0, high = "rows.to"', "rows.to does not hold numbers"),
        ('kind = "band", low = 0', "A band mark needs high"),
        ('kind = "line", y = "ys", bins = 3', "bins does not apply to a line mark"),
        ('kind = "line", y = "ys", colour = "red"', "Expected one of"),
        ('kind = "rule", x = 1, y = 1', "Give one of them"),
        (
            'kind = "points", x = "x", y = "y", drag = true',
            "y is not a path to numbers in an input",
        ),
        ('kind = "points", y = "ys", pick = "z"', "No input is called 'z'"),
        ('kind = "line", x = "start", y = "ys"', "equally long, but are {start: 2, ys: 3}"),
        ('kind = "line", x = "start", y = "grid"', "equally long, but are {start: 2, grid: 1}"),
        ('kind = "heatmap", z = "grid", extent = "ys"', "ys must have 4 values, but has 3"),
        ('kind = "contour", z = "grid", extent = [0, 1, 0, 1]', "rows of grid must be equally"),
    ],
)
def test_a_mark_that_cannot_be_drawn(findings, mark, message):
    assert message in findings(f"plots = [{{ marks = [{{ {mark} }}] }}]")


def test_ranges_and_a_sound_plot(findings):
    mark = '{ kind = "points", x = "start[0]", y = "y", drag = "x" }'
    assert findings(f'plots = [{{ x_range = [0, "y"], marks = [{mark}] }}]') == ""
    assert "does not rise" in findings(f"plots = [{{ x_range = [1, 0], marks = [{mark}] }}]")
    assert "cannot reach 0" in findings(
        f"plots = [{{ y_range = [0, 1], log_y = true, marks = [{mark}] }}]"
    )
