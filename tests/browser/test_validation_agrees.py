"""The widget has no Python to ask, so its verdict on an input is held to pydantic's."""

import copy
import json
import random

from widgets import opened

import formulet
from formulet.problems import InvalidValues

ODD = [0, 1, -5, 5, 5.000001, 9, 10, 0.5, 0.5 + 1e-10, 0.5 + 1e-8, -1e-300, 2.0, 2**53, 1e400]
ODD += [True, None, "", "1", "two", "\ud800", {}, [], [1], [0.25] * 4, [[1]], [[1, 2]], [[], []]]
NEAR = [0, 2.0, 9, 0.5 - 9e-10, 0.5 + 9e-10, 0.5 + 11e-10]
REFUSED = """(element, inputs) => inputs.map((text) => {
  element.input = text;
  return !!element.shadowRoot.querySelector(".field .error:not(:empty)");
})"""


def damaged(value, chance):
    """A copy with one part replaced, dropped or repeated."""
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


def test_the_widget_refuses_what_python_refuses(page, served, collection):
    example, chance = formulet.load(collection / "controls"), random.Random(0)
    defaults = example.declaration.defaults
    inputs = [{name: value} for name in defaults for value in ODD]
    for _ in range(600):
        names = chance.choice([["p"], ["m"], ["p", "m"]])
        inputs.append({name: damaged(defaults[name], chance) for name in names})
    texts = [json.dumps(input).replace("Infinity", "1e400") for input in inputs]
    verdicts = opened(page, served, "controls").element.evaluate(REFUSED, texts)
    assert [
        t for t, i, v in zip(texts, inputs, verdicts, strict=True) if v != refused(example, i)
    ] == []
    assert 50 < sum(verdicts) < len(verdicts) - 50
