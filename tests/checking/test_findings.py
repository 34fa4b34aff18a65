from unittest import mock

import pytest

from formulet.checking.checker import Checker
from formulet.checking.reporters import detail_lines
from formulet.settings import Settings
from support import COIN, COIN_SNIPPET, declare, returning

REJECTING = (
    "def reference(input):\n    if {}:\n        raise ValueError\n    return {{'variance': 1}}"
)


def said(checker, folder):
    report = checker.check(folder)
    assert report.status != "passed"
    return "\n".join(detail_lines(report))


def test_a_claim_catches_a_mistake_made_in_both_languages(checker, make):
    claim = '[[claims]]\nsays = "At most 1/4."\nholds = "atMost(result.variance, 0.25)"'
    reference = "def reference(input):\n    return {'variance': input.p ** 2}"
    [finding] = checker.check(
        make(COIN + claim, "return { variance: input.p ** 2 }", reference)
    ).findings
    assert (finding.kind, finding.input) == ("claim", {"p": 1})


@pytest.mark.parametrize(
    "holds",
    [
        "result.variance",
        "result.misspelt <= 1",
        "atMost(result.misspelt, 1)",
        "close(NaN, NaN)",
        "close(1, Infinity)",
        "(",
        "close([1], [1, 1])",
    ],
)
def test_a_claim_that_is_not_true_never_passes(checker, make, holds):
    assert "claims[0]" in said(checker, make(COIN + f'[[claims]]\nsays = "s"\nholds = "{holds}"'))


def test_a_claim_sees_the_input_as_it_was_given(checker, make):
    claim = '[[claims]]\nsays = "s"\nholds = "input.p <= 1 && close(0.1 + 0.2 - 0.3, 0)"'
    snippet = "const { p } = input; input.p = 9; return { variance: p * (1 - p) }"
    assert checker.check(make(COIN + claim, snippet)).findings == []


@pytest.mark.parametrize(
    ("case", "passes"),
    [
        ("expect.variance = 0.21", True),
        ("expect.variance = 0.2101", False),
        ("printed.variance = '0.2'", True),
        ("printed.variance = '0.2100'", True),
        ("printed.variance = '2.1e-1'", True),
        ("printed.variance = '0.20'", False),
        ("printed.variance = ['0.21']", False),
        ("input.p = 1e-44\nprinted.variance = '1.00e-44'", True),
        ("input.p = 0\nprinted.variance = '3.72e-44'", False),
        ("input.p = 0.5\nprinted.variance = '0.3'", True),
        ("input.p = 2\nrejected = true", True),
        ("rejected = true", False),
    ],
)
def test_cases(checker, make, case, passes):
    report = checker.check(make(COIN + f"[[cases]]\nname = 'A case'\n{case}"))
    assert [finding.kind for finding in report.findings] == ([] if passes else ["case"])


def test_rejections_are_counted_apart(checker, make):
    inputs = 'k = { type = "integer", min = 0, max = 9, default = 5 }'
    snippet = "if (input.k < 3) throw new Error('no'); return { variance: 1 }"
    report = checker.check(
        make(declare(inputs, 'variance = "number"'), snippet, REJECTING.format("input.k < 3"))
    )
    assert (report.status, report.compared, report.rejected, report.exhaustive) == (
        "passed",
        7,
        3,
        True,
    )


def test_a_check_that_compared_almost_nothing_fails(checker, make):
    snippet = "if (input.p !== 0.3) throw new Error('no'); return { variance: 1 }"
    assert "Only 1 of" in said(checker, make(COIN, snippet, REJECTING.format("input.p != 0.3")))


def test_a_slip_is_not_a_rejection(checker, make):
    snippet = "return { variance: input.p > 0.9 ? [][0].x : 1 }"
    assert "snippet.js:1: TypeError" in said(
        checker, make(COIN, snippet, REJECTING.format("input.p > 0.9"))
    )


def test_a_missing_reference_fails(checker, make):
    assert "reference.py: The file is missing" in said(checker, make(reference=None))


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"snippet": "while (input.p === 1);" + COIN_SNIPPET}, "time limit"),
        ({"reference": "import os\ndef reference(input):\n    os.abort()"}, "crashed"),
        ({"reference": "def reference(input):\n    while True: pass"}, "time limit"),
    ],
)
def test_a_hang_or_a_crash_is_reported_and_the_next_example_is_checked(make, files, message):
    with Checker(Settings(timeout_seconds=0.5, reference_timeout_seconds=1)) as checker:
        assert message in said(checker, make(**files))
        assert checker.check(make()).status == "passed"


def test_lint_reports_everything_at_once(checker, make):
    declaration = declare(
        'rate = { type = "number", max = 1, default = 1 }\nidle = { type = "number", default = 1 }',
        'y = { type = "number", symbol = \'\\nonsense\' }\nz = "number"',
        "formula = '\\frac{1}'\nsummary = 'So $x^{$.'\nrelated = ['nowhere']",
        """[[symbols]]\nsymbol = 'a'\nmeaning = 'b'\nname = 'rat'
        [[cases]]\nname = 'c'\ninput = { rate = 2 }\nexpect = { yy = 1 }\nprinted = { y = 0.5 }
        [[cases]]\nname = 'd'\ninput = { rat = 2 }\nrejected = true
        [[plots]]\nkind = 'line'\ny = 'y'""",
    )
    text = said(
        checker, make(declaration, "\nreturn { y: input.rate + (input.rat ?? 0) }", returning("1"))
    )
    for part in (
        "snippet.js:2: input.rat is read but not declared. Did you mean 'rate'?",
        "inputs.idle: The snippet never reads",
        "formula: This LaTeX does not parse",
        "summary: This LaTeX does not parse",
        "results.y.symbol: This LaTeX",
        "related[0]: The collection has no example 'nowhere'",
        "symbols[0].name: No input, variable or result",
        "cases[0].input.rate: Expected a number of at most 1",
        "cases[0].expect.yy: No such result",
        "cases[0].printed.y: 0.5 is not a printed figure",
        "cases[1].input.rat: No such input",
        "plots[0].y: y is a number",
        "z: It is declared but missing",
        "reference.py: It does not return z",
    ):
        assert part in text


@pytest.mark.parametrize(
    ("snippet", "message"),
    [
        ("function f(input) {\n  return { variance: input.p };\n}", "between the braces"),
        ("(input) => ({ variance: input.p })", "between the braces"),
        ("function (input) {\n  return { variance: input.p };\n}", "only a function's body"),
        ("export default function (input) { return {} }", "only a function's body"),
        ("module.exports = (input) => ({})", "only a function's body"),
    ],
)
def test_a_snippet_that_is_not_a_body_is_told_so(checker, make, snippet, message):
    [finding] = checker.check(make(snippet=snippet)).findings
    assert message in finding.message


def test_a_lesson_is_linted(checker, make):
    collection = make(id="coin").parent
    (collection / "notes.md").write_text(
        "# T\n\n$\\oops$\n\n```example con\n```\n\n```example coin\np = 2\n```\n"
    )
    [report] = checker.check_lessons(collection)
    assert sorted(finding.line for finding in report.findings) == [3, 5, 8]


@pytest.mark.parametrize(
    ("holds", "why"),
    [
        ("0 <= result.variance <= 1", "does not chain"),
        ("[1].every((x) => 0 < x < 2)", "does not chain"),
        ("result.variance = true", "single ="),
        ("result.variance > 9, true", "comma"),
        ("input.P > 0 ? false : true", "input.P is not declared"),
        ("!(result.varience < 0)", "Did you mean 'variance'?"),
    ],
)
def test_a_claim_that_cannot_fail_is_refused(checker, make, holds, why):
    assert why in said(checker, make(COIN + f'[[claims]]\nsays = "s"\nholds = "{holds}"'))


def test_rejected_defaults_fail(checker, make):
    snippet = "if (input.p === 0.3) throw new Error('no'); return { variance: 1 }"
    assert "defaults are rejected" in said(
        checker, make(COIN, snippet, REJECTING.format("input.p == 0.3"))
    )


def test_a_plot_of_unequal_lists_fails(checker, make):
    declaration = declare(
        "", 'x = "number[]"\ny = "number[]"', rest="[[plots]]\nkind = 'line'\nx = 'x'\ny = 'y'"
    )
    reference = "def reference(input):\n    return {'x': [1, 2], 'y': [1]}"
    assert "{x: 2, y: 1}" in said(
        checker, make(declaration, "return { x: [1, 2], y: [1] }", reference)
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "[a](coin) [b](notes.md#top) [c](#top) [d](https://example.org)\n\n::: question Q\nA\n:::",
            None,
        ),
        ("[a](nowhere.md)", "neither a lesson nor an example"),
        ("![a](figure.png)", "is not a file"),
        ("::: question Q\nA\n\n## Next", "not closed"),
        ("::: question Q\nA\n\n::: question R\nB\n:::", "not closed"),
    ],
)
def test_links_and_questions_in_a_lesson(checker, make, text, message):
    collection = make(id="coin").parent
    (collection / "notes.md").write_text(text)
    found = [f.message for report in checker.check_lessons(collection) for f in report.findings]
    assert [message in each for each in found] == ([True] if message else [])


@pytest.mark.parametrize(
    ("results", "ours", "theirs", "message"),
    [
        ('y = "number"', "y: NaN * input.x", "'y': nan", "y is NaN on every input"),
        ('y = "number[]"', "y: [NaN, NaN * input.x]", "'y': [nan, nan]", "y is NaN on every"),
        ('y = "number"\nz = "number"', "y: input.x, z: NaN", "'y': input.x, 'z': nan", "z is NaN on"),
        ('y = "number"', "y: input.x === 2 ? 1 : NaN", "'y': 1 if input.x == 2 else nan", "Only 1 of"),
        ('y = "number[]"', "y: [].slice(input.x)", "'y': []", "an empty list on every input"),
    ],
)  # fmt: skip
def test_agreeing_on_nothing_is_no_pass(checker, make, results, ours, theirs, message):
    declaration = declare('x = { type = "number", min = 1, max = 10, default = 2 }', results)
    reference = f"from math import nan\ndef reference(input):\n    return {{{theirs}}}"
    assert message in said(checker, make(declaration, f"return {{ {ours} }}", reference))


def test_nan_on_some_inputs_is_counted_apart(checker, make):
    declaration = declare('k = { type = "integer", min = -3, max = 6, default = 1 }')
    reference = returning("input.k ** 0.5 if input.k >= 0 else math.nan")
    report = checker.check(make(declaration, "return { y: Math.sqrt(input.k) }", reference))
    assert (report.status, report.compared, report.only_nan) == ("passed", 7, 3)


@pytest.mark.parametrize(
    ("runaway", "limit"),
    [("for (;;);", "time limit"), ("for (const a = [];;) a.push(Array(1e6).fill(0.5));", "limit")],
)
def test_a_runaway_claim_is_not_blamed_on_the_snippet(make, runaway, limit):
    claims = ["result.variance >= 0", f"(() => {{ if (input.p === 1) {runaway} return true }})()"]
    tables = "".join(f'[[claims]]\nsays = "s"\nholds = "{holds}"\n' for holds in claims)
    with Checker(Settings(timeout_seconds=0.5)) as checker:
        [finding] = checker.check(make(COIN + tables)).findings
    assert (finding.kind, finding.input) == ("claim", {"p": 1})
    assert finding.message.startswith('claims[1]: "s" cannot be decided. The claim ')
    assert limit in finding.message


@pytest.mark.parametrize("place", ["snippet", "claim"])
def test_oversized_code_is_refused_before_it_is_analysed(checker, make, place):
    huge = "1 + " * 1_200_000 + "1"
    claim = f'[[claims]]\nsays = "s"\nholds = "{huge}"'
    folder = make(snippet=f"return {huge}") if place == "snippet" else make(COIN + claim)
    with mock.patch("formulet.checking.checker.lint", side_effect=AssertionError):
        assert "code_kb" in said(checker, folder)


DEEP = "[" * 400 + "]" * 400


@pytest.mark.parametrize(
    "files",
    [
        {"declaration": COIN + f"[[cases]]\nname = 'a'\nexpect.variance = {DEEP}"},
        {"declaration": COIN + f"[[cases]]\nname = 'a'\ninput{'.p' * 2000} = 1"},
        {"declaration": COIN.replace("0.3", DEEP[:400] * 20)},
        {"snapshot_json": '{"format": 1, "entries": [{"input": {}, "result": {"variance": ' + DEEP + "}}]}"},
        {"reference": "import json\ndef reference(input):\n    return {'variance': json.loads('" + DEEP + "')}"},
    ],
    ids=range(5),
)  # fmt: skip
def test_deep_nesting_is_refused(checker, make, files):
    assert "nested over" in said(checker, make(**files))
