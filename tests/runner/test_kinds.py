"""Records, dates, decimals, complex numbers, null, and rules that span values."""

import datetime
import json
from decimal import Decimal

import jsonschema_rs
import numpy as np
import pydantic
import pytest

import formulet
from kinds import KINDS, KINDS_REFERENCE, KINDS_SNIPPET
from support import cli, declare, returning, write_example


@pytest.fixture(scope="module")
def kinds(tmp_path_factory):
    folder = tmp_path_factory.mktemp("examples") / "kinds"
    return formulet.load(write_example(folder, KINDS, KINDS_SNIPPET, KINDS_REFERENCE))


ROW = {"x": 1, "kind": "a"}
REFUSED = [
    ({"amount": 0.125}, "amount", "with at most 2 decimal places, got 0.125"),
    ({"amount": Decimal("1.00000000000000000001")}, "amount", "2 decimal places"),
    ({"amount": "5"}, "amount", 'got "5"'),
    ({"start": "2023-02-29"}, "start", "a date from 1990-01-01 to 2060-12-31"),
    ({"start": "20240131"}, "start", "as YYYY-MM-DD"),
    ({"start": "1989-12-31"}, "start", "from 1990-01-01"),
    ({"start": datetime.datetime(2024, 1, 31, 12)}, "start", "a date"),
    ({"n": 1}, "k", "at most n (1), got 2"),
    ({"k": 3}, "points", "3 items, since k is 3, got 2"),
    ({"A": [[1, 2], [3, 1]]}, "A", "2 at [0][1] and 3 at [1][0]"),
    ({"A": [[1, 2]]}, "A", "square"),
    ({"z": {"re": 1}}, "z.im", "missing"),
    ({"z": 6j}, "z.im", "from -5 to 5"),
    ({"z": "i"}, "z", "a complex number"),
    ({"cap": "none"}, "cap", "from 0 to 9, or null"),
    ({"knots": [3, 1]}, "knots", "rising order, got 3 before 1"),
    ({"knots": [1, 1]}, "knots", "got 1 twice"),
    ({"who": None}, "who", "an object of age, lambda"),
    ({"who": {"age": 1, "lambda": True, "aeg": 1}}, "who.aeg", "Did you mean 'age'?"),
    ({"points": [ROW, {"x": 1}]}, "points[1].kind", "missing"),
    ({"points": [ROW, ROW | {"due": 5}]}, "points[1].due", "a date"),
    ({"points": [ROW | {"x": 4}, ROW]}, "requires[0]", "The first $x$ is not 4."),
]


@pytest.mark.parametrize(("input", "path", "why"), REFUSED)
def test_refused(runner, kinds, input, path, why):
    outcome = runner.run(kinds, input, verify=True)
    assert (outcome.status, outcome.verdict, outcome.logs) == ("invalid_input", None, [])
    assert why in outcome.error.fields[path]


@pytest.mark.parametrize(("input", "path", "why"), REFUSED[:-1])
def test_the_input_model_refuses_the_same(kinds, input, path, why):
    with pytest.raises(pydantic.ValidationError) as raised:
        kinds.input_model.model_validate(input)
    assert why in {each["loc"]: each["msg"] for each in raised.value.errors()}[(path,)]


def test_the_input_model_knows_choices_and_sums(make):
    inputs = 'c = { type = "integer", choices = [1, 2], default = 1 }\np = { type = "number[]", sums_to = 1, default = [1] }'
    model = formulet.load(make(declare(inputs))).input_model
    assert model(c=2, p=[0.5, 0.5]).p == [0.5, 0.5]
    for wrong in ({"c": 3}, {"p": [0.5]}):
        with pytest.raises(pydantic.ValidationError):
            model(**wrong)


def test_pythons_own_types_are_inputs(runner, kinds):
    given = {"amount": Decimal("0.07"), "start": datetime.date(2024, 2, 28), "z": np.complex128(1j)}
    for input in (given, kinds.input_model(**given)):
        outcome = runner.run(kinds, input, verify=True)
        assert outcome.verdict.differences == []
        found = [outcome.result[name] for name in ("total", "next", "square", "share")]
        assert found == [0.35, "2024-02-29", {"re": -1, "im": 0}, None]


def test_the_schemas_describe_the_values(runner, kinds):
    accepts = jsonschema_rs.validator_for(
        kinds.input_model.model_json_schema(), validate_formats=True
    ).is_valid
    assert accepts(kinds.defaults)
    wrong = [{"start": "soon"}, {"z": 1}, {"points": [{"x": 9, "kind": "a"}]}, {"knots": [1, 1]}]
    assert not any(map(accepts, wrong))
    jsonschema_rs.validate(kinds.result_model.model_json_schema(), runner.run(kinds).result)


MONEY = '{ type = "decimal", places = 2 }'
TABLE = '{ type = "record[]", fields = { a = { type = "number", tolerance.rtol = 0.1 }, b = "number" } }'
BEFORE = "import collections, datetime, numpy as np\nfrom decimal import Decimal"


@pytest.mark.parametrize(
    ("declared", "ours", "theirs", "fault"),
    [
        (MONEY, "1e9 + 0.01", "Decimal('1000000000.01')", None),
        (MONEY, "1e9 + 0.01", "Decimal('1000000000.02')", "1000000000.02"),
        (MONEY, "0.3", "Decimal('0.301')", "has over 2 places"),
        (MONEY, "0.1 + 0.2", "0.3", "Math.round(x * 100) / 100"),
        ('"date"', "'2024-02-29'", "np.datetime64('2024-02-29')", None),
        ('"date"', "'2024-02-29'", "datetime.date(2024, 3, 1)", '"2024-03-01"'),
        ('"date"', "'2024-02-30'", "None", "Expected a date"),
        ('"complex"', "{ re: 1, im: 1e-12 }", "1", None),
        ('"complex"', "{ re: 1, im: 1e-8 }", "1 + 0j", "an error of 1e-08"),
        ('"complex"', "{ re: NaN, im: 1 }", "complex(math.nan, 1)", None),
        ('"complex[]"', "[{ re: 2, im: 0 }]", "np.roots([1, -2])", None),
        ('{ type = "number", nullable = true }', "null", "None", None),
        ('{ type = "number", nullable = true }', "null", "math.nan", "gives null"),
        ('{ type = "number", nullable = true }', "0", "None", "gives null"),
        ('{ type = "number[]", nullable = true }', "[1, null]", "[1, None]", None),
        ('{ type = "number[]", nullable = "whole" }', "[1, null]", "[1, None]", "y[1]: Expected"),
        (TABLE, "[{ a: 1.05, b: 1 }]", "[collections.namedtuple('R', 'a b')(1, 1)]", None),
        (TABLE, "[{ a: 1, b: 1.05 }]", "[{'a': 1, 'b': 1}]", "y[0].b: "),
        (TABLE, "[{ a: 1, b: 1 }]", "[{'a': 1}]", "no such field"),
        ('{ type = "number[]", sorted = true }', "[2, 1]", "[2, 1]", "rising order"),
        ('{ type = "number[][]", shape = [2, 2], symmetric = true }', "[[1, 0.1 + 0.2], [0.3, 1]]", "[[1, 0.3], [0.3, 1]]", None),
    ],
)  # fmt: skip
def test_agreement(runner, make, declared, ours, theirs, fault):
    folder = make(
        declare("", f"y = {declared}"), f"return {{ y: {ours} }}", returning(theirs, BEFORE)
    )
    found = list(map(str, runner.run(formulet.load(folder), verify=True).verdict.differences))
    assert [fault in each for each in found] == ([True] if fault else [])


def test_the_command_line_reads_and_prints_them(kinds):
    pairs = ["amount=1000.1", "start=2024-12-31", "z=1-2i", "cap=null", "k=1", "knots=2,5"]
    done = cli("run", kinds.folder, *pairs, 'points=[{"x": -1.5, "kind": "b"}]', "--verify")
    assert done.stdout.splitlines() == [
        "total   5000.50",
        "next    2025-01-01",
        "share   null",
        "square  -3-4i",
        "counts",
        "     left  right",
        "  a     0      0",
        "  b     1      0",
        "pair",
        "  knots  2",
        "  words  0",
        "person  {age: 30, lambda: true}",
        "rows",
        "   due     x  kind",
        '  null  -1.5   "b"',
        "trace   4",
        "The Python reference agrees.",
    ]
    assert json.loads(cli("run", kinds.folder, "--json").stdout)["result"]["next"] == "2024-02-01"


def x(keys):
    return declare(f"a = {{ type = 'integer', default = 1 }}\nx = {{ {keys} }}")


@pytest.mark.parametrize(
    ("declaration", "message"),
    [
        (x("type = 'number', default = 1, places = 2"), ":5: inputs.x.places: places does not apply to a number"),
        (x("type = 'number', default = 1, sorted = true"), "sorted does not apply"),
        (x("type = 'string', default = '', display = '.1f'"), "display does not apply"),
        (x("type = 'boolean', default = true, min = 0"), "min does not apply"),
        (x("type = 'number', default = 1, fields = { a = 'number' }"), "fields does not apply"),
        (x("type = 'number', default = 1, choice_labels = ['a']"), "choice_labels does not apply"),
        (x("type = 'number', default = 1, folded = true"), "Only a result takes"),
        (x("type = 'number', default = 1, scale = 'log'"), "a min above 0"),
        (x("type = 'number', default = 1, display = '%.2f'"), "no d3-format"),
        (x("type = 'number', default = 1, scope = 'x'"), "top of the file"),
        (x("type = 'number', default = 1, share = 1"), "Did you mean 'shape'?"),
        (x("type = 'number', default = 1, style = 1"), "Unknown key. Known: "),
        (x("type = 'decimal', default = 1"), "inputs.x.places: This key is missing"),
        (x("type = 'decimal', places = 1, max = 0.25, default = 0"), "max has over 1 places"),
        (x("type = 'date', min = 'a', default = 2024-01-01"), "Expected a date"),
        (x("type = 'number', max = 'x', default = 1"), "an earlier input"),
        (x("type = 'number[]', shape = ['a'], default = [1]"), "needs a min of 0 or more"),
        (x("type = 'number[][]', shape = [1, 2], symmetric = true, default = []"), "Only a square"),
        (x("type = 'number[]', shape = [1], names = ['p', 'q'], default = [1]"), "There are 2 names"),
        (x("type = 'record', default = {}"), "inputs.x.fields: This key is missing"),
        (x("type = 'record', fields = { p = { type = 'number', mni = 1 } }, default = {}"), "fields.p.mni: Unknown key. Did you mean 'min'?"),
        (x("type = 'record', fields = { p = { type = 'number', sorted = true } }, default = {}"), "sorted does not apply"),
        (x("type = 'record[]', fields = { p = 'date' }, default = [\n{ p = 2024-01-01 },\n{ p = 1 }]"), ":7: inputs.x.default[1].p: Expected a date"),
        (declare(results="y = { type = 'number', step = 1 }"), ":6: results.y.step: Only an input"),
    ],
)  # fmt: skip
def test_a_mistake_in_a_domain_is_named_with_its_line(make, declaration, message):
    with pytest.raises(formulet.LoadError) as raised:
        formulet.load(make(declaration))
    assert message in str(raised.value)
