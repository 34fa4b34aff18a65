import pytest

import formulet
from formulet.checking.inputs import GENERATOR, choose_inputs
from formulet.workers.pool import Pool
from support import declare

SIZES = "sizes.n = { min = 2, max = 40 }"


@pytest.fixture(scope="module")
def generators():
    pool = Pool(GENERATOR, 1)
    yield pool
    pool.close()


@pytest.fixture
def choose(make, generators):
    def chosen(inputs, top=SIZES, seed=0):
        return choose_inputs(formulet.load(make(declare(inputs, top=top))), generators, 1000, seed)

    return chosen


def test_a_small_domain_is_listed_whole(choose):
    inputs = """on = { type = "boolean", default = true }
    v = { type = "integer[]", min = 0, max = 2, sums_to = 2, shape = ["n"], default = [1, 1] }"""
    found, exhaustive = choose(inputs, "sizes.n = { min = 1, max = 3 }")
    assert (len(found), exhaustive) == (2 * (1 + 3 + 6), True)


def test_the_same_seed_gives_the_same_inputs(choose):
    inputs = 'x = { type = "number", default = 1 }'
    assert choose(inputs) == choose(inputs) != choose(inputs, seed=1)


@pytest.mark.parametrize(
    "inputs",
    [
        'x = { type = "number", min = 1e300, default = 2e300 }',
        'x = { type = "number", min = -1e308, max = 1e308, default = 0 }',
        'x = { type = "number", min = 1e-50, max = 1e-40, default = 1e-45 }',
        'x = { type = "number", max = -5, default = -6 }',
        'x = { type = "integer", min = -9007199254740991, max = 9007199254740991, default = 0 }',
        'x = { type = "string", default = "" }',
        'x = { type = "boolean[]", default = [] }',
        'x = { type = "number[][][]", default = [] }',
        'x = { type = "number[]", shape = ["n"], sums_to = 1, max = 0.5, default = [0.5, 0.5] }',
        'x = { type = "number[]", shape = ["n"], sums_to = 0, default = [1, -1] }',
        'x = { type = "integer[]", shape = ["n"], sums_to = 10, default = [5, 5] }',
        'x = { type = "integer[]", shape = ["n"], choices = [0, 1], sums_to = 2, default = [1, 1] }',
        'x = { type = "number[][]", shape = ["n", "n"], sums_to = 1, default = [[1, 0], [0, 1]] }',
    ],
)
def test_any_domain_gets_its_thousand(choose, inputs):
    found, exhaustive = choose(inputs)
    assert (len(found) >= 1000, exhaustive) == (True, False)


def test_lists_come_in_every_length_that_matters(choose):
    inputs = "\n".join(
        f'{n} = {{ type = "number[]", shape = ["n"], default = [1, 2] }}' for n in "uv"
    )
    found, _ = choose(inputs)
    assert {2, 3, 4, 39, 40} <= {len(each["u"]) for each in found}
    assert any(len(each["u"]) > 3 and len(set(each["u"])) == 1 for each in found)
    assert any(len(each["u"]) > 3 and each["u"] == each["v"] for each in found)
