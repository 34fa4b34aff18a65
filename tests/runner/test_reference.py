import pytest

import formulet
from support import declare, returning


def verdict(runner, make, ours, theirs, type="number", top="", before=""):
    folder = make(
        declare("", f"y = {type if '{' in type else repr(type)}", top),
        f"return {{ y: {ours} }}",
        returning(theirs, before),
    )
    return runner.run(formulet.load(folder), verify=True).verdict


@pytest.mark.parametrize(
    ("ours", "theirs", "type", "agrees"),
    [
        ("1 + 9e-10", "1", "number", True),
        ("1 + 11e-10", "1", "number", False),
        ("0", "3.72e-44", "number", False),
        ("NaN", "math.nan", "number", True),
        ("NaN", "1", "number", False),
        ("1", "math.nan", "number", False),
        ("Infinity", "math.inf", "number", True),
        ("-Infinity", "math.inf", "number", False),
        ("1e308", "math.inf", "number", False),
        ("1e308", "10**400", "number", False),
        ("-0", "0", "number", True),
        ("true", "1", "boolean", False),
        ("1", "True", "number", False),
        ("'1'", "1", "string", False),
        ("[1]", "1", "number[]", False),
        ("[1, 2]", "[1, 2, 3]", "number[]", False),
        ("[[1], [2]]", "((1,), (2,))", "number[][]", True),
        ("1e12", "10**12 + 1", "integer", False),
        ("1e12", "1e12 + 1", "integer", False),
        ("2n ** 80n", "2**80", "integer", True),
        ("176", "175.99999999999997", "integer", True),
        ("0", "1e-13", '{ type = "number", tolerance = { atol = 1e-12 } }', True),
    ],
)
def test_the_rule(runner, make, ours, theirs, type, agrees):
    assert verdict(runner, make, ours, theirs, type).agrees is agrees


def test_a_results_tolerance_overrides_only_what_it_sets(runner, make):
    own = '{ type = "number", tolerance = { atol = 1e-12 } }'
    assert verdict(runner, make, "1.001", "1", own, "tolerance.rtol = 0.01").agrees


def test_a_difference_names_the_path_both_values_and_the_error(runner, make):
    [found] = verdict(runner, make, "[[1, 2.5]]", "[[1, 2]]", "number[][]").differences
    assert (found.path, found.javascript, found.python, found.error) == ("y[0][1]", 2.5, 2, 0.5)


def test_a_difference_that_no_input_explains_is_not_rounding(runner, make):
    [found] = verdict(runner, make, "0.1 + 0.2 - 0.3", "0").differences
    assert "atol" not in found.message


@pytest.mark.parametrize(
    ("before", "theirs", "ours", "type"),
    [
        ("import numpy as np", "np.float32(0.5)", "0.5", "number"),
        ("import numpy as np", "np.array(0.5)", "0.5", "number"),
        ("import numpy as np", "np.eye(2) > 0", "[[true, false], [false, true]]", "boolean[][]"),
        ("import numpy as np", "np.int64(3)", "3", "integer"),
        ("from fractions import Fraction", "Fraction(1, 3)", "1 / 3", "number"),
        ("import mpmath", "mpmath.exp(-100)", "Math.exp(-100)", "number"),
        ("import mpmath", "mpmath.pi", "Math.PI", "number"),
        ("import random", "random.random()", "Math.random()", "number"),
    ],
)
def test_other_kinds_of_value(runner, make, before, theirs, ours, type):
    assert verdict(runner, make, ours, theirs, type, before=before).differences == []


@pytest.mark.parametrize(
    "header",
    [
        "from dataclasses import dataclass\n@dataclass\nclass R:",
        "from pydantic import BaseModel\nclass R(BaseModel):",
    ],
)
def test_a_dataclass_or_a_model(runner, make, header):
    source = f"from __future__ import annotations\n{header}\n    lambda_: float\ndef reference(input):\n    return R(lambda_=1)"
    folder = make(declare("", 'lambda = "number"'), "return { lambda: 1 }", source)
    assert runner.run(formulet.load(folder), verify=True).verdict.differences == []


@pytest.mark.parametrize(
    ("snippet", "body", "agrees"),
    [
        ("throw new Error('no')", "raise ValueError", True),
        ("throw new RangeError('no')", "raise ValueError", True),
        ("throw new TypeError('no')", "raise ValueError", True),
        ("throw 'no'", "raise ValueError", True),
        ("return input.a.b", "raise ValueError", False),
        ("return missing", "raise ValueError", False),
        ("return Array(-1)", "raise ValueError", False),
        ("throw new Error('no')", "raise TypeError", False),
        ("throw new Error('no')", "return {'y': 1}", False),
        ("return { y: 1 }", "raise ValueError", False),
    ],
)
def test_both_must_reject_on_purpose(runner, make, snippet, body, agrees):
    folder = make(declare(), snippet, f"def reference(input):\n    {body}")
    assert runner.run(formulet.load(folder), verify=True).verdict.agrees is agrees


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (None, "missing"),
        ("x = 1", "no function `reference`"),
        ("def reference(input:\n", "line 1. SyntaxError"),
        ("import no_such_module", "No module named"),
        ("def reference(input): pass", "returned nothing"),
        (returning("1j"), "y is a complex"),
        (returning("1 / 0"), "line 4. ZeroDivisionError"),
        (returning("sys.exit(3)", "import sys"), "SystemExit"),
        (returning("os._exit(3)", "import os"), "crashed"),
        (returning("__builtins__['input']()"), "EOFError"),
        (returning("10 ** 10 ** 10"), "reference_timeout_seconds"),
        ("while True: pass", "Importing it ran past"),
    ],
)
def test_a_reference_that_fails_takes_nothing_down(make, coin, source, message):
    with formulet.Runner(reference_timeout_seconds=1) as runner:
        found = runner.run(
            formulet.load(make(declare(), "return { y: 1 }", source)), verify=True
        ).verdict
        assert not found.agrees
        assert message in found.differences[0].message
        assert runner.run(coin, verify=True).verdict.agrees


def test_a_reference_may_print(runner, make):
    assert verdict(runner, make, "1", "print('{}') or os.write(1, b'x')", before="import os").agrees


def test_helpers_of_the_same_name_do_not_collide(runner, make):
    source = (
        "import helper\ndef reference(input):\n    import late\n    return {'y': helper.N + late.N}"
    )
    folders = [
        make(
            declare(), f"return {{ y: {2 * n} }}", source, helper_py=f"N = {n}", late_py=f"N = {n}"
        )
        for n in (1, 2)
    ]
    assert all(runner.run(formulet.load(f), verify=True).verdict.agrees for f in folders * 2)
    assert not list(folders[0].glob("__pycache__"))


def test_a_reference_is_imported_only_for_a_comparison(runner, make, tmp_path):
    mark = tmp_path / "imported"
    example = formulet.load(
        make(declare(), "return { y: 1 }", returning("1", f"open({str(mark)!r}, 'w').close()"))
    )
    runner.run(example)
    assert not mark.exists()
    assert runner.run_many(example, [{}, {"x": 1}], verify=True)[0].verdict.agrees
    assert mark.exists()


def test_random_is_seeded_for_a_helper_too(runner, make):
    files = (
        declare(),
        "return { y: Math.random() }",
        returning("draw()", "from helper import draw"),
    )
    example = formulet.load(make(*files, helper_py="from random import random as draw"))
    assert all(o.verdict.agrees for o in runner.run_many(example, [{}, {}], verify=True))
