"""The check on tables, dates, money and constraints."""

import json
import shlex

import pytest

from formulet.checking.checker import Checker, Options
from kinds import KINDS, KINDS_REFERENCE, KINDS_SNIPPET
from support import COIN, cli, declare, replace_in, returning


def test_every_kind_passes_and_is_kept_in_a_snapshot(checker, make):
    folder = make(KINDS, KINDS_SNIPPET, KINDS_REFERENCE)
    with Checker(options=Options(update=True)) as updater:
        report = updater.check(folder)
    assert (report.findings, report.rejected, report.compared >= 1000) == ([], 0, True)
    assert checker.check(folder).findings == []
    replace_in(folder / "snapshot.json", '"2024-02-01"', '"2024-02-02"')
    assert [finding.kind for finding in checker.check(folder).findings] == ["snapshot"]


@pytest.mark.parametrize(
    ("condition", "smallest"),
    [
        ("input.start.endsWith('02-29')", {"start": "2000-02-29"}),
        ("input.amount % 1 > 0", {"amount": 0.1}),
        ("input.z.im < 0", {"z": {"re": 0, "im": -1}}),
        ("input.cap === null", {"cap": None}),
        ("points.length > 2", {"n": 3, "k": 3}),
        ("points.some((p) => p.kind === 'b' && p.x < 0)", {"k": 1}),
        ("input.A[0][1] < 0", {"A": [[0, -1], [-1, 0]]}),
    ],
)
def test_a_fault_is_shrunk_repeated_and_kept(make, tmp_path, condition, smallest):
    snippet = KINDS_SNIPPET.replace("0),\n};", f"0) + ({condition} ? 1 : 0),\n}};")
    folder = make(KINDS, snippet, KINDS_REFERENCE)
    [finding] = json.loads(cli("check", "--json", cwd=tmp_path).stdout)["examples"][0]["findings"]
    assert {name: finding["input"][name] for name in smallest} == smallest
    assert "trace: The snippet" in cli(*shlex.split(finding["command"])[1:], cwd=tmp_path).stdout
    (folder / "example.toml").write_text(f"{KINDS}\n{finding['case']}")
    assert "does not come out" in cli("check", "--cases", 1, cwd=tmp_path).stdout


URN = """N = { type = "integer", min = 1, max = 500, default = 52 }
K = { type = "integer", min = 0, max = "N", default = 13 }
n = { type = "integer", min = 0, max = "N", default = 5 }
k = { type = "integer", min = 0, max = "n", default = 2 }"""


def requiring(holds, inputs=URN):
    return declare(inputs, rest=f'[[requires]]\nsays = "So many can be drawn."\nholds = "{holds}"')


def test_requirements_need_no_guard_and_waste_no_input(checker, make):
    snippet = """const { N, K, n, k } = input;
    const ways = (a, b) => Array.from({ length: b }).reduce((c, _, i) => (c * (a - i)) / (i + 1), 1);
    return { y: (ways(K, k) * ways(N - K, n - k)) / ways(N, n) };"""
    exact = "math.comb(input.K, input.k) * math.comb(input.N - input.K, input.n - input.k) / math.comb(input.N, input.n)"
    holds = "input.k <= input.K && input.n - input.k <= input.N - input.K"
    report = checker.check(make(requiring(holds), snippet, returning(exact)))
    assert (report.findings, report.rejected, report.compared >= 1000) == ([], 0, True)


@pytest.mark.parametrize(
    ("holds", "message"),
    [
        ("input.k > 2", "The defaults do not meet a requirement"),
        ("input.k > 5 ? input.k : true", "requires[0] cannot be decided"),
        ("input.N * input.n === 260 && input.K * input.k === 26", "met the requirements"),
        ("0 < input.k < 9", "does not chain"),
        ("true || result.y > 0", "Make it a claim"),
    ],
)
def test_a_faulty_requirement_is_named_at_its_line(checker, make, holds, message):
    folder = make(requiring(holds), "return { y: Object.values(input).length }", returning("4"))
    [finding] = checker.check(folder).findings
    assert message in finding.message
    assert finding.line in (10, 12)


def test_a_case_that_breaks_a_requirement(checker, make):
    cases = "[[cases]]\nname = 'meant'\ninput.k = 0\nrejected = true\n[[cases]]\nname = 'not meant'\ninput.k = 0"
    snippet = "return { y: Object.values(input).length }"
    [finding] = checker.check(
        make(requiring("input.k > 0") + cases, snippet, returning("4"))
    ).findings
    assert finding.message == 'The case "not meant" gives no result. So many can be drawn.'


def test_every_finding_about_a_declaration_has_its_line(checker, make):
    more = "[[claims]]\nsays = '$\\oops$'\nholds = 'true'\n[[claims]]\nsays = 's'\nholds = 'input.p < 1'\n[[cases]]\nname = 'c'\nexpect.variance = 1\nexpect.other = 1"
    report = checker.check(make(COIN.replace("max = 1", "max = 1\nstep = 1") + more))
    assert sorted((finding.line, finding.kind) for finding in report.findings) == [
        (14, "lint"),
        (16, "claim"),
        (19, "case"),
        (22, "lint"),
    ]


def test_a_key_that_format_1_once_ignored_still_opens_but_fails_the_check(checker, make):
    declaration = declare('s = { type = "string", step = 1, default = "" }', 'y = "string"')
    folder = make(declaration, "return { y: input.s }", returning("input.s"))
    assert cli("run", folder).returncode == 0
    [finding] = checker.check(folder).findings
    assert (finding.line, "step does not apply to a string" in finding.message) == (4, True)
