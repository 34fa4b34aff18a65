import hashlib

import pytest

import formulet
from formulet.checking.checker import Checker, Options
from formulet.checking.inputs import choose_inputs
from kinds import KINDS, KINDS_SNIPPET
from support import declare, returning

SIZES = "sizes.n = { min = 2, max = 40 }"


@pytest.fixture
def choose(make):
    def chosen(inputs, top=SIZES, seed=0):
        return choose_inputs(formulet.load(make(declare(inputs, top=top))), list, 1000, seed)[:2]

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


def number(name, more=""):
    return f'{name} = {{ type = "integer", default = 2, {more} }}\n'


STRUCTURED = [
    'x = { type = "date", default = 2024-01-31 }',
    'x = { type = "date", min = 9990-01-01, default = 9999-12-31 }',
    'x = { type = "decimal", places = 2, default = 1 }',
    'x = { type = "decimal", places = 6, min = 1e-6, max = 1, scale = "log", default = 1 }',
    'x = { type = "complex", min = -1, max = 1, default = { re = 0, im = 1 } }',
    'x = { type = "number[]", nullable = true }',
    'x = { type = "decimal[]", places = 2, shape = ["n"], sums_to = 100, default = [50, 50] }',
    'x = { type = "number[]", shape = ["n"], sorted = true, distinct = true, default = [1, 2] }',
    'x = { type = "integer[]", shape = [9], min = 1, max = 9, distinct = true, default = [1, 2, 3, 4, 5, 6, 7, 8, 9] }',
    'x = { type = "string[]", shape = ["n"], sorted = true, distinct = true, default = ["a", "b"] }',
    'x = { type = "number[][]", shape = ["n", 2], distinct = true, default = [[1, 2], [2, 1]] }',
    'x = { type = "number[][]", shape = ["n", "n"], symmetric = true, default = [[1, 0], [0, 1]] }',
    'x = { type = "number[][]", shape = ["n", "n"], symmetric = true, sums_to = 1, default = [[1, 0], [0, 1]] }',
    'x = { type = "record[]", shape = ["n"], fields = { t = { type = "date", sorted = true, distinct = true }, y = "number" }, default = [{ t = 2020-01-01, y = 1 }, { t = 2021-01-01, y = 1 }] }',
    'x = { type = "record", fields = { v = { type = "number[]", shape = ["n"] } }, default = { v = [1, 2] } }',
    'a = { type = "date", default = 2020-01-01 }\nb = { type = "date", min = "a", default = 2021-01-01 }',
    'a = { type = "number", min = 0, max = 9, default = 2 }\n' + number("b", 'min = 0, max = "a"'),
    'x = { type = "number[]", shape = ["k"], max = "k", default = [1, 2] }\n' + number("k", "min = 0, max = 30"),
    number("N", "min = 1, max = 500") + number("K", 'min = 0, max = "N"') + number("k", 'min = "K", max = "N"'),
]  # fmt: skip


@pytest.mark.parametrize("inputs", STRUCTURED)
def test_rules_hold_by_construction(make, inputs):
    example = formulet.load(make(declare(inputs, top="sizes.n = { min = 2, max = 8 }")))
    chosen = choose_inputs(example, list, 1000, 0)
    assert len(chosen.inputs) >= 1000
    assert chosen.invalid <= 10


def test_a_small_domain_with_named_bounds_and_nulls_is_listed_whole(choose):
    inputs = number("n", "min = 0, max = 3") + number("k", 'min = 0, max = "n"')
    inputs += (
        'v = { type = "boolean[]", shape = ["k"], nullable = "items", default = [true, true] }'
    )
    found, exhaustive = choose(inputs, "")
    assert (len(found), exhaustive) == (sum(3**k for n in range(4) for k in range(n + 1)), True)


def test_one_seed_gives_these_inputs_in_every_install(make):
    """If the generator changes on purpose, so does this. It must not change with the Python."""
    example = formulet.load(make(KINDS, KINDS_SNIPPET))
    inputs = choose_inputs(example, list, 300, 0).inputs
    assert hashlib.sha256(repr(inputs).encode()).hexdigest()[:16] == "31ff5c60315d8988"


@pytest.mark.parametrize(("count", "status"), [(1000, "failed"), (1001, "broken")])
def test_a_thousand_inputs_work_and_more_are_refused(make, count, status):
    inputs = "\n".join(
        f'x{i} = {{ type = "number", min = 0, max = 9, default = 1 }}' for i in range(count)
    )
    snippet = "return { y: Math.max(...Object.values(input)) + (input.x700 > 5) }"
    folder = make(declare(inputs), snippet, returning("max(input.model_dump().values())"))
    with Checker(options=Options(cases=100)) as checker:
        report = checker.check(folder)
    [finding] = report.findings
    assert report.status == status
    assert finding.input["x700"] > 5 if finding.input else "over 1,000 inputs" in finding.message
