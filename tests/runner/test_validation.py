import numpy as np
import pytest

import formulet
from support import declare, returning

INPUTS = """
x = { type = "number", min = 0, max = 1, default = 0.5 }
free = { type = "number", default = 0 }
n = { type = "integer", default = 1 }
pick = { type = "integer", choices = [0, 1], default = 0 }
on = { type = "boolean", default = true }
word = { type = "string", default = "a" }
p = { type = "number[]", shape = ["n"], sums_to = 1, default = [0.5, 0.5] }
m = { type = "integer[][]", shape = ["n", 2], max = 9, default = [[1, 2], [3, 4]] }
"""


@pytest.fixture
def example(make):
    return formulet.load(make(declare(INPUTS, top="sizes.n = { min = 1, max = 3 }")))


@pytest.mark.parametrize(
    ("input", "path", "why"),
    [
        ({"x": True}, "x", "a number from 0 to 1, got true"),
        ({"x": np.True_}, "x", "a number from 0 to 1"),
        ({"x": "0.5"}, "x", 'got "0.5"'),
        ({"x": 1.01}, "x", "from 0 to 1"),
        ({"x": None}, "x", "got null"),
        ({"free": float("nan")}, "free", "finite number, got NaN"),
        ({"free": float("inf")}, "free", "got Infinity"),
        ({"free": 10**400}, "free", "finite number"),
        ({"n": 1.5}, "n", "an integer, got 1.5"),
        ({"n": True}, "n", "got true"),
        ({"n": 2**53}, "n", "2^53"),
        ({"pick": 2}, "pick", "one of 0, 1"),
        ({"pick": True}, "pick", "one of 0, 1"),
        ({"on": 1}, "on", "true or false"),
        ({"word": 1}, "word", "a string"),
        ({"word": "\ud800"}, "word", "a string"),
        ({"p": 1}, "p", "a list"),
        ({"p": {0.25, 0.75}}, "p", "a list"),
        ({"p": [0.5, 0.4]}, "p", "sum of 1, got 0.9"),
        ({"p": [1.5, -0.5]}, "p[1]", "at least 0"),
        ({"p": [0.25] * 4}, "p", "1 to 3 items"),
        ({"p": [1]}, "m", "as p has"),
        ({"m": [[1, 2], [3]]}, "m[1]", "2 items"),
        ({"m": [[1, 2], [3, 10]]}, "m[1][1]", "at most 9"),
        ({"wrod": "a"}, "wrod", "Did you mean 'word'?"),
        ({1: 2}, "1", "No such input"),
        ([1], "input", "an object"),
    ],
)
def test_refused(runner, example, input, path, why):
    outcome = runner.run(example, input)
    assert outcome.status == "invalid_input"
    assert why in outcome.error.fields[path]


def test_every_wrong_field_is_named(runner, example):
    assert list(runner.run(example, {"x": 2, "on": 0}).error.fields) == ["x", "on"]


def test_accepted(runner, example):
    given = {
        "x": 1,
        "n": -3e9,
        "p": (0.1, 0.9),
        "m": np.array([[1, 2], [5, 6]]),
        "free": np.float32(2),
    }
    result = runner.run(example, given, code="return input").result
    assert result == example.declaration.defaults | given | {"p": [0.1, 0.9], "m": [[1, 2], [5, 6]]}


@pytest.mark.parametrize(
    ("declared", "returned", "why"),
    [
        ('"number"', "{ y: true }", "y: Expected a number"),
        ('"number"', "{ y: undefined }", "got undefined"),
        ('"number"', "{ y: 1, z: 1 }", "z: No such result"),
        ('"number"', "{}", "missing"),
        ('"number"', "1", "an object"),
        ('"integer"', "{ y: 0.5 }", "an integer"),
        ('"integer"', "{ y: true }", "an integer"),
        ('"integer"', "{ y: 2 ** 53 }", "BigInt"),
        ('{ type = "number[]", shape = ["n"] }', "{ y: [1] }", "as input.v has"),
    ],
)
def test_a_result_is_held_to_its_declaration(runner, make, declared, returned, why):
    inputs = 'v = { type = "number[]", shape = ["n"], default = [1, 2] }'
    folder = make(declare(inputs, f"y = {declared}", "sizes.n.max = 3"), f"return {returned}")
    outcome = runner.run(formulet.load(folder))
    assert outcome.status == "invalid_result"
    assert why in outcome.error.message


@pytest.mark.parametrize(
    ("name", "attribute"),
    [
        *(
            (name, name)
            for name in ("_x", "__x", "ε", "ϵ", "copy", "json", "schema", "self", "Config")
        ),
        *((name, name) for name in ("model_name", "constructor", "__proto__", "fields", "x")),
        *((name, name + "_") for name in ("lambda", "class", "None", "model_config", "__class__")),
        ("$number", "__getattribute__('$number')"),
    ],
)
def test_any_name_works_for_an_input_and_a_result(runner, make, name, attribute):
    folder = make(
        declare(f'"{name}" = {{ type = "number", default = 1 }}', f'"{name}" = "number"'),
        f"return {{ ['{name}']: input['{name}'] * 2 }}",
        f"def reference(input):\n    return {{'{name}': input.{attribute} * 2}}",
    )
    example = formulet.load(folder)
    outcome = runner.run(example, {name: 4}, verify=True)
    assert (outcome.result, outcome.verdict.differences) == ({name: 8}, [])
    assert list(example.input_model.model_json_schema()["properties"]) == [name]


def test_a_keyword_does_not_displace_its_twin(runner, make):
    inputs = 'lambda = { type = "number", default = 1 }\nlambda_ = { type = "number", default = 2 }'
    folder = make(
        declare(inputs), "return { y: 21 }", returning("10 * input.lambda_ + input.lambda__")
    )
    assert runner.run(formulet.load(folder), verify=True).verdict.agrees


def test_the_examples_own_model_is_an_input(runner, coin):
    assert runner.run(coin, coin.input_model(p=0.5)).result == {"variance": 0.25}
