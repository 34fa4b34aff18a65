"""The widget has no Python to ask, so its verdict on an input is held to pydantic's."""

import copy
import json
import random

import pytest
from widgets import opened

import formulet
from formulet.problems import InvalidValues
from support import declare, serving

ODD = [0, 1, -5, 5, 5.000001, 9, 10, 0.5, 0.5 + 1e-10, 0.5 + 1e-8, -1e-300, 2.0, 2**53, 1e400]
ODD += [True, None, "", "1", "two", "\ud800", {}, [], [1], [0.25] * 4, [[1]], [[1, 2]], [[], []]]
ODD += ["2024-02-29", "2023-02-29", "2024-1-1", "0000-01-01", "1989-12-31", 0.125, 1000.1, 1e13]
ODD += [{"re": 1, "im": -1}, {"re": 1}, {"re": 9, "im": 0}, ["𝛆", "\uffff"], ["\uffff", "𝛆"]]
NEAR = [0, 1, 3, "a", "b", 0.07, 2.0, 9, 0.5 - 9e-10, 0.5 + 9e-10, 0.5 + 11e-10]
REFUSED = """(element, inputs) => inputs.map((text) => {
  element.input = text;
  return !!element.shadowRoot.querySelector(".field .error:not(:empty)");
})"""


def damaged(value, chance):
    """A copy with one part replaced, dropped or repeated."""
    if isinstance(value, dict) and chance.random() < 0.9:
        name = chance.choice([*value, *value, *value, "other"])
        return value | {name: damaged(value.get(name), chance)}
    if not isinstance(value, list) or not value or chance.random() < 0.2:
        return chance.choice(chance.choice([ODD, NEAR]))
    at = chance.randrange(len(value))
    middle = chance.choice([[], [value[at]] * 2, *[[damaged(value[at], chance)]] * 4])
    return copy.deepcopy(value[:at] + middle + value[at + 1 :])


def refused(example, input):
    try:
        example.validate_input(input)
    except InvalidValues:
        return True
    return False


@pytest.mark.parametrize("id", ["controls", "kinds"])
def test_the_widget_refuses_what_python_refuses(page, served, collection, id):
    example, chance = formulet.load(collection / id), random.Random(0)
    defaults = example.declaration.defaults
    inputs = [{name: value} for name in defaults for value in ODD]
    for _ in range(600):
        composite = [name for name, value in defaults.items() if isinstance(value, list | dict)]
        names = chance.sample(composite, chance.choice([1, 1, 2]))
        inputs.append({name: damaged(defaults[name], chance) for name in names})
    texts = [json.dumps(input).replace("Infinity", "1e400") for input in inputs]
    verdicts = opened(page, served, id).element.evaluate(REFUSED, texts)
    assert [
        t for t, i, v in zip(texts, inputs, verdicts, strict=True) if v != refused(example, i)
    ] == []
    assert 50 < sum(verdicts) < len(verdicts) - 50


def test_a_sum_at_the_edge_of_its_slack(page, make):
    """Adding in another order, or with compensation, gives other verdicts on these."""
    lists = [
        [1e16, 1, -1e16],
        [1e16, -1e16, 1],
        [1, 1e-16, 1e-9],
        [0.1] * 10,
        [1e8, 0.1, -1e8, 0.9],
    ]
    lists += [[1e308, 1e308, -1e308], [1e7, *[0.1] * 10, -1e7]]
    counts = [[2**53 - 1, 2, 1 - 2**53, -1], [2**53 - 1, 2, 1 - 2**53, 0]]
    inputs = [{"x": each} for each in lists] + [{"k": each} for each in counts]
    declaration = declare(
        'x = { type = "number[]", sums_to = 1, min = -1e308, default = [1] }\n'
        'k = { type = "integer[]", sums_to = 1, min = -9007199254740991, default = [1] }'
    )
    folder = make(declaration, "return { y: 1 }", id="sums")
    expected = [True, False, True, False, True, True, True, False, True]
    assert [refused(formulet.load(folder), input) for input in inputs] == expected
    with serving(folder.parent) as server:
        element = opened(page, server.url, "sums").element
        assert element.evaluate(REFUSED, list(map(json.dumps, inputs))) == expected
