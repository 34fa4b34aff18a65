import pytest
from thin_faults import THIN_FAULTS

import formulet
from formulet.checking.checker import Checker, Options
from support import declare, returning

X = 'x = { type = "number", min = 0, max = 100, default = 1 }'


@pytest.mark.parametrize("name", THIN_FAULTS)
def test_a_thin_fault_is_caught_and_its_twin_passes(runner, checker, make, name):
    fault = THIN_FAULTS[name]
    wrong = make(*fault.files(fault.wrong))
    finding = checker.check(wrong).findings[0]
    assert not runner.run(formulet.load(wrong), finding.input, verify=True).verdict.agrees
    assert checker.check(make(*fault.files(fault.right))).findings == []


def test_the_hunt_repeats_exactly_for_a_seed(make):
    fault = THIN_FAULTS["a gap between two brackets"]
    folder = make(*fault.files(fault.right))

    def facts(seed):
        with Checker(options=Options(seed=seed)) as checker:
            report = checker.check(folder)
        return report.hunt, report.compared, report.profiles

    assert facts(3) == facts(3) != facts(4)


def test_a_heavy_snippet_gets_fewer_runs(checker, make):
    def runs(turns):
        loop = f"let y = 0; for (let i = 0; i < {turns}; i++) y += Math.abs(input.x - i % 7);"
        report = checker.check(
            make(declare(X), f"{loop} return {{ y: input.x }};", returning("input.x"))
        )
        assert report.status == "passed"
        return report.hunt.runs

    assert 0 < runs(20_000) < runs(2) / 50


def test_what_no_input_reached_is_listed(checker, make):
    snippet = """if (input.x > 900) {
      return { y: 0 };
    }
    const unused = (a) => a + 1;
    if (input.x * input.x === 30.25) return { y: 5.5 };
    function never() {
      return 2;
    }
    return { y: input.x };"""
    report = checker.check(make(declare(X), snippet, returning("input.x")))
    assert report.status == "passed"
    assert list(map(str, report.reach.unreached)) == [
        "line 1: input.x > 900 was never true",
        "line 2: not run",
        "line 4: part of it was not run",
        "line 7: not run",
    ]
    assert (report.reach.reached, report.reach.branches) == (3, 4)


def test_instrumented_code_is_never_the_evidence(checker, make):
    snippet = "const f = () => input.x > 3; return { y: `${f}`.length === 17 ? input.x : NaN };"
    assert checker.check(make(declare(X), snippet, returning("input.x"))).status == "passed"


def test_an_endless_loop_in_a_thin_band_is_found(checker, make):
    snippet = "while (input.x * 3 > 41.3 && input.x * 3 < 41.3001); return { y: input.x };"
    [finding] = checker.check(make(declare(X), snippet, returning("input.x"))).findings
    assert "time limit" in finding.message
    assert 41.3 < finding.input["x"] * 3 < 41.3001


@pytest.mark.parametrize(
    "body",
    [
        "let y = input.x; a: for (const i of [1, 2]) for (;;) { if (i) continue a; } return { y }",
        "switch (input.x > 5) { case true: default: } return{y:input.x}// end",
        "let y = input.x\nif (y < 0) y = 1\nelse y\ndo y /= 1; while (0)\nreturn { y }",
        "class A { #v = 2 ** 0; get v() { return this.#v } } return { y: new A().v * input.x }",
        "console.log(`${input.x > 1 ? 'é' : '∑'}`); return { y: (1n % 2n && input.x) ?? 0 }",
    ],
)
def test_any_syntax_can_be_hunted(checker, make, body):
    report = checker.check(make(declare(X), body, returning("input.x")))
    assert (report.status, report.hunt.failure) == ("passed", None)
    assert report.hunt.runs > 100
