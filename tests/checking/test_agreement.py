import json
import re

import pytest
from corpus import number, spec
from textbook import FORMULAS, PRINCIPAL_AXIS, SPECTRUM

import formulet
from formulet.checking.checker import Checker, Options
from support import cli, declare, replace_in, returning

SIZES = "sizes.n = { min = 1, max = 9 }"
TOTAL = (
    declare(spec("v", "number[]", [1, 2], -9, 9), top=SIZES),
    "return { y: input.v.reduce((a, b) => a + b) };",
    returning("math.fsum(input.v)"),
)


def of_x(low, high, snippet, python, result='y = "number"', before=""):
    declaration = declare(number("x", high, low, high), result)
    return (
        declaration,
        f"const {{ x }} = input; {snippet}",
        returning(python.replace("$", "input.x"), before),
    )


def test_rounding_needs_no_tolerance_and_is_counted_apart(runner, checker, make):
    folder = make(TOTAL[0] + "[[cases]]\nname = 'Zero'\ninput.v = [0.1, 0.2, -0.3]", *TOTAL[1:])
    report = checker.check(folder)
    assert (report.status, report.rounding > 0) == ("passed", True)
    assert report.compared + report.rounding == sum(s.inputs for s in report.profiles[0].stretches)
    verdict = runner.run(formulet.load(folder), {"v": [0.1, 0.2, -0.3]}, verify=True).verdict
    assert (verdict.agrees, verdict.rounding, verdict.differences) == (True, True, [])
    assert "within rounding" in cli("run", folder, "v=0.1,0.2,-0.3", "--verify").stdout


def test_a_case_is_allowed_rounding_too(checker, make):
    case = "[[cases]]\nname = 'Zero'\ninput.v = [0.1, 0.2, -0.3]\nexpect.y = {}"
    assert checker.check(make(TOTAL[0] + case.format(0), *TOTAL[1:])).findings == []
    [finding] = checker.check(make(TOTAL[0] + case.format(1e-9), *TOTAL[1:])).findings
    assert finding.kind == "case"


@pytest.mark.parametrize(
    ("x", "snippet", "python"),
    [
        (0.3, "return { y: Math.floor(x * 10 - 1e-15) };", "math.floor($ * 10)"),
        (0.5, "return { y: x > 0.5 ? 1 : 0 };", "float($ >= 0.5)"),
        (0.5, "return { y: x + (x > 0.5 ? 1e-8 : 0) };", "$ + 1e-8 * ($ >= 0.5)"),
        (
            0.3,
            "let y = x; for (let i = 0; i < 200; i++) y = 3.9 * y - 3.9 * y * y; return { y };",
            "__import__('functools').reduce(lambda y, _: 3.9 * y * (1 - y), range(200), $)",
        ),
        (1e-9, "return { y: 1 - Math.cos(x) };", "2 * math.sin($ / 2) ** 2"),
        (1e-20, "return { y: Math.cos(Math.PI / 2 - x) };", "math.sin($)"),
    ],
    ids=["floor", "tie", "small step", "chaos", "cancellation", "rounded pi"],
)
def test_what_is_never_rounding(runner, make, x, snippet, python):
    example = formulet.load(make(*of_x(0, 1, snippet, python)))
    assert not runner.run(example, {"x": x}, verify=True).verdict.agrees


@pytest.mark.parametrize(
    "files",
    [
        of_x(0, 200, "return { y: Math.log(1 + Math.exp(-x)) };", "math.log1p(math.exp(-$))"),
        of_x(1, 1e9, "return { y: Math.sqrt(x * x + 1) - x };", "1 / (math.hypot($, 1) + $)"),
        of_x(
            1e-7, 1, "return { y: (1 - Math.cos(x)) / x ** 2 };", "2 * (math.sin($ / 2) / $) ** 2"
        ),
        of_x(
            0,
            50,
            "return { y: [1, 1 - 1 / (1 + Math.exp(-x))] };",
            "[1, 1 / (1 + math.exp($))]",
            'y = "number[]"',
        ),
    ],
)
def test_lost_digits_are_shown_at_their_worst_with_no_tolerance(checker, make, files):
    [finding] = checker.check(make(*files)).findings
    [advice] = finding.advice
    assert re.search(r"lost (all|1[3-6]) of its 16 digits", advice)
    assert "tol" not in advice + finding.message


def test_an_approximate_method_is_advised_once_and_then_passes(checker, make):
    snippet = """const y = [1]; let v = 0, u = 1; const h = 0.001;
    for (let i = 1; i <= 2000; i++) {
      v -= h * x * u / 2; u += h * v; v -= h * x * u / 2;
      if (i % 100 === 0) y.push(u);
    }
    return { y };"""
    python = "[math.cos($ ** 0.5 * i / 10) for i in range(21)]"
    folder = make(*of_x(0, 9, snippet, python, 'y = { type = "number[]" }'))
    [finding] = checker.check(folder).findings
    [key] = re.findall(r"y: (tolerance = .*)", "\n".join(finding.advice))
    replace_in(folder / "example.toml", '"number[]"', f'"number[]", {key}')
    for seed in (0, 1):
        with Checker(options=Options(seed=seed)) as again:
            report = again.check(folder)
        assert (report.findings, report.terms.widened) == ([], ["y"])


def test_a_plain_mistake_gets_no_advice(checker, make):
    [finding] = checker.check(make(*of_x(0, 9, "return { y: 1.1 * x };", "$"))).findings
    assert finding.advice == []


@pytest.mark.parametrize("name", FORMULAS)
def test_an_arbitrary_answer_passes_and_a_slip_in_it_does_not(checker, make, name):
    declaration, snippet, reference, (right, wrong, result) = FORMULAS[name]
    assert checker.check(make(declaration, snippet, reference)).findings == []
    finding = checker.check(make(declaration, snippet.replace(right, wrong), reference)).findings[0]
    assert finding.differences[0].path.startswith(result)


@pytest.mark.parametrize("formula", [PRINCIPAL_AXIS, SPECTRUM], ids=["sign", "turn"])
def test_up_to_is_named(checker, make, formula):
    [key] = re.findall(r'up_to = "\w+"', formula.declaration)
    declaration = formula.declaration.replace(f", {key}", "")
    [finding] = checker.check(make(declaration, formula.snippet, formula.reference)).findings
    assert key in finding.advice[0]


def test_order_is_named_and_allowed_but_counts_each_item(checker, make):
    def findings(key, snippet):
        declaration = declare(
            spec("v", "number[]", [1, 2], -9, 9), f'y = {{ type = "number[]"{key} }}', SIZES
        )
        return checker.check(make(declaration, snippet, returning("sorted(input.v)"))).findings

    key = ', up_to = "order"'
    assert key[2:] in findings("", "return { y: input.v };")[0].advice[0]
    assert findings(key, "return { y: input.v };") == []
    assert findings(key, "return { y: input.v.map((x, i, v) => (i === 2 ? v[0] : x)) };")


POINTS = (
    'type = "record[]", fields.p = { type = "record", fields = { x = "integer", y = "integer" } }'
)
NUMBERED = (
    'type = "record[]", fields = { v = "integer", id = { type = "integer", compare = false } }'
)


@pytest.mark.parametrize(
    ("declared", "ours", "same", "other"),
    [
        ('type = "integer[][]", up_to = "order"', [[1], [7, 8]], [[7, 8], [1]], [[7], [8, 1]]),
        ('type = "number[]", up_to = ["sign", "order"]', [-1, 1, 2], [-1, 1, -2], [1, 1, 2]),
        (
            f'{POINTS}, up_to = "order"',
            [{"p": {"x": 1, "y": 0}}, {"p": {"x": 0, "y": 1}}],
            [{"p": {"y": 0, "x": 1}}, {"p": {"y": 1, "x": 0}}],
            [{"p": {"y": 0, "x": 1}}] * 2,
        ),
        *(
            (
                f'{NUMBERED}, up_to = "order"',
                [{"id": 10 * n, "v": n} for n in range(count)],
                [{"id": 10 * n, "v": count - 1 - n} for n in range(count)],
                [{"id": 10 * n, "v": n + 1} for n in range(count)],
            )
            for count in (2, 400)
        ),
    ],
    ids=["uneven rows", "a negated vector", "keys in another order", "not compared", "and long"],
)
def test_what_another_order_allows(runner, make, declared, ours, same, other):
    def agrees(theirs):
        snippet = f"return {{ y: {json.dumps(ours)} }}"
        folder = make(declare(results=f"y = {{ {declared} }}"), snippet, returning(theirs))
        return runner.run(formulet.load(folder), verify=True).verdict.agrees

    assert (agrees(same), agrees(other)) == (True, False)


@pytest.mark.parametrize("result", ['"string", up_to = "sign"', '"number", up_to = "order"'])
def test_up_to_must_fit_its_type(make, result):
    with pytest.raises(formulet.LoadError, match=r"results\.y\.up_to"):
        formulet.load(make(declare(results=f"y = {{ type = {result} }}")))


def test_random_streams_are_named(checker, make):
    declaration = declare('seed = { type = "integer", min = 0, max = 99, default = 1 }')
    snippet = "return { y: Math.random() + Math.random() };"
    reference = returning("np.random.default_rng(input.seed).random(2).sum()", "import numpy as np")
    [finding] = checker.check(make(declaration, snippet, reference)).findings
    assert "random streams" in finding.advice[0]


def test_a_result_that_is_not_compared_is_named_and_still_meets_its_cases(checker, make):
    results = 'y = "number"\nbackdrop = { type = "number[]", compare = false }'
    declaration, *code = of_x(0, 1, "return { y: x, backdrop: [x, 7] };", "$", results)
    report = checker.check(make(declaration, *code))
    assert (report.status, report.terms.not_compared) == ("passed", ["backdrop"])
    case = "[[cases]]\nname = 'A'\nexpect = { 'backdrop[1]' = 8, 'backdrop[2]' = 1 }"
    [finding] = checker.check(make(declaration + case, *code)).findings
    assert sorted(each.path for each in finding.differences) == ["backdrop[1]", "backdrop[2]"]


def test_a_check_that_compares_no_result_fails(checker, make):
    files = of_x(0, 1, "return { y: x };", "0", 'y = { type = "number", compare = false }')
    assert "nothing was compared" in checker.check(make(*files)).findings[0].message


def test_a_pasted_case_is_short_and_holds_the_mended_snippet(checker, make):
    snippet = "return { y: Array.from({ length: 500 }, (_, i) => x * i + (i > 9 ? 1 : 0)) };"
    folder = make(*of_x(0, 1, snippet, "[$ * i for i in range(500)]", 'y = "number[]"'))
    [finding] = checker.check(folder).findings
    assert len(finding.case) < 200
    replace_in(folder / "example.toml", 'y = "number[]"', f'y = "number[]"\n{finding.case}')
    assert "case" in [each.kind for each in checker.check(folder).findings]
    replace_in(folder / "snippet.js", "? 1", "? 0")
    assert checker.check(folder).findings == []


def test_a_references_warning_comes_once_with_an_input(make):
    folder = make(
        *of_x(0, 1, "return { y: Math.log(x) };", "np.log($)", before="import numpy as np")
    )
    done = cli("check", folder)
    assert (done.stdout + done.stderr).count("divide by zero") == 1
    assert "at line 4, first on {x: 0}" in done.stdout


def test_the_reviewers_page_and_the_json_have_the_same_facts(make, tmp_path):
    passing = make(*TOTAL)
    title = "<script>alert(1)</script>"
    make(*of_x(0, 1, f"if (x > 0.5) throw new Error('{title}'); return {{ y: x }};", "$"))
    make("title = ")
    page = tmp_path / "report.html"
    done = cli("check", passing.parent, "--json", "--seed", 5, "--report", page)
    total, failing, _ = json.loads(done.stdout)["examples"]
    html = page.read_text()
    assert "<script" not in html
    assert "1 passed, 1 failed, 1 could not be loaded" in html
    assert f"{total['compared']:,} inputs" in html
    assert total["terms"]["seed"] == 5
    assert total["terms"]["domain"]["v"] in html
    assert total["terms"]["comparison"] == {"y": "rtol 1e-09"}
    stretches = failing["profiles"][0]["stretches"]
    assert (stretches[0]["failed"], stretches[-1]["failed"] > 0) == (0, True)
    assert html.count('class="failed"/>') == sum(each["failed"] > 0 for each in stretches)


def test_rounding_is_found_even_if_the_first_nudges_keep_a_symmetry(runner, make):
    declaration = declare(
        'A = { type = "number[][]", shape = [3, 3], symmetric = true, '
        "default = [[0.1, 1, 1], [1, 0, 0], [1, 0, 2e-12]] }",
        'y = { type = "number[]", up_to = "sign" }',
    )
    snippet = "return { y: [-7.0709e-13, -Math.SQRT1_2, Math.SQRT1_2] };"
    reference = returning("np.linalg.eigh(input.A)[1][:, 1]", "import numpy as np")
    verdict = runner.run(formulet.load(make(declaration, snippet, reference)), verify=True).verdict
    assert (verdict.differences, verdict.rounding) == ([], True)


def test_rounding_is_found_at_the_edge_of_a_requirement(runner, make):
    v = [-9.99999999999995, 9.99998560562954, 1.438022828e-05]
    edge = f"[[requires]]\nsays = 'Low.'\nholds = 'input.v[0] + input.v[1] <= {v[0] + v[1]}'"
    declaration = declare(spec("v", "number[]", [-1, -2], -10, 10), top=SIZES, rest=edge)
    reference = returning("input.v[0] + (input.v[1] + input.v[2])")
    example = formulet.load(make(declaration, TOTAL[1], reference))
    assert runner.run(example, {"v": v}, verify=True).verdict.rounding


def test_a_threshold_in_the_data_is_not_taken_for_the_rounding_of_pi(checker, make):
    folder = make(
        declare('n = { type = "integer", min = 0, max = 40, default = 1 }', top='data.t = "t.csv"'),
        "return { y: input.n > data.t[0].limit ? 1e-5 : 2e-5 };",
        "def reference(input, data):\n    return {'y': 1e-5 if input.n >= data.t[0].limit else 2e-5}",
        t_csv="limit\n3.0\n0.5\n",
    )
    assert [finding.input for finding in checker.check(folder).findings] == [{"n": 3}]


def test_an_integer_that_rounds_to_the_snippets_double_agrees_with_no_tolerance(runner, make):
    declaration = declare(results='y = "number[]"', top="tolerance.rtol = 0")
    folder = make(declaration, "return { y: [2 ** 53, 2 ** 53] }", returning("[2**53 + 1] * 2"))
    assert runner.run(formulet.load(folder), verify=True).verdict.agrees


def test_an_optional_parameter_of_a_reference_keeps_its_default(runner, make):
    reference = "def reference(input, exact=True):\n    return {'y': 1 if exact else 2}"
    folder = make(declare(), "return { y: 1 }", reference)
    assert runner.run(formulet.load(folder), verify=True).verdict.agrees
