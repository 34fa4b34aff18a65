import pytest

import formulet
from formulet_web import create_app
from required import FILES, UNDECIDED, UNDISTURBED, requiring
from support import COIN, COIN_SNIPPET, write_example


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    return formulet.load(write_example(tmp_path_factory.mktemp("examples") / "required", **FILES))


@pytest.fixture(scope="module")
def impatient():
    with formulet.Runner(timeout_seconds=0.4) as runner:
        yield runner


@pytest.mark.parametrize("code", [None, "for (;;);", "let b = ];"])
def test_an_input_that_breaks_one_is_refused_in_the_authors_words(runner, example, code):
    outcome = runner.run(example, {"x": 11}, code=code, verify=True, claims=True)
    says = "x is within the table."
    assert outcome.to_dict() == {
        "status": "invalid_input",
        "result": None,
        "logs": [],
        "error": {"message": says, "line": None, "column": None, "fields": {"requires[0]": says}},
    }
    assert not outcome.undecided


def test_they_leave_no_trace_on_the_snippet(runner, example):
    outcomes = [runner.run(example), *runner.run_many(example, [{}] * 3)]
    assert [(o.result, o.logs) for o in outcomes] == [({"y": UNDISTURBED}, ["ran"])] * 4


@pytest.mark.parametrize("code", [None, "return 1"])
@pytest.mark.parametrize("x", UNDECIDED)
def test_one_that_cannot_be_decided_is_not_blamed_on_the_snippet(impatient, example, x, code):
    outcome = impatient.run(example, {"x": x}, code=code)
    assert (outcome.status, outcome.undecided) == ("invalid_input", True)
    assert outcome.error.message.startswith(f"requires[1] cannot be decided. {UNDECIDED[x][1]}")
    assert outcome.error.fields == {"requires[1]": outcome.error.message}


def test_one_that_is_not_javascript_cannot_be_decided(runner, make):
    outcome = runner.run(formulet.load(make(COIN + requiring({"s": "input.p >"}))))
    assert outcome.error.message.startswith("requires[0] cannot be decided. SyntaxError")


def test_an_endless_snippet_is_still_blamed(impatient, example):
    assert impatient.run(example, code="for (;;);").status == "timeout"


def test_a_batch_gives_what_single_runs_give(impatient, example):
    inputs = [{"x": x} for x in (1, 11, 3, 6, 2, 7, 12, 0)]
    singly = [impatient.run(example, input, verify=True) for input in inputs]
    assert impatient.run_many(example, inputs, verify=True) == singly
    assert [i for i, o in enumerate(singly) if o.verdict and o.verdict.agrees] == [0, 4, 7]


def test_the_reference_never_sees_a_refused_input(runner, make, tmp_path):
    seen = tmp_path / "seen"
    reference = f"def reference(input):\n    with open({str(seen)!r}, 'a') as file:\n        print(input.p, file=file)\n    return {{'variance': 0}}"
    example = formulet.load(make(COIN + requiring({"s": "input.p < 0.5"}), COIN_SNIPPET, reference))
    runner.run_many(example, [{"p": p} for p in (0.9, 0.1, 0.8, 0.2)], verify=True)
    # The others are the nudges that look for rounding.
    assert seen.read_text().split()[:2] == ["0.1", "0.2"]
    runner.run(example, {"p": 0.4999999999999999}, verify=True)
    assert max(map(float, seen.read_text().split())) < 0.5


def test_screening_does_not_run_the_snippet(runner, make, coin):
    requires = requiring({"Small.": "input.p < 0.5", "Faulty at 0.": "input.p > 0 || null"})
    example = formulet.load(make(COIN + requires, "throw new Error('ran')"))
    met, broken, undecided = runner.screen(example, [{"p": 0.1}, {"p": 0.9}, {"p": 0}])
    assert (met, broken.error.message, broken.undecided) == (None, "Small.", False)
    assert undecided.undecided
    assert list(runner.screen(coin, [{"p": 0}, {"p": 1}])) == [None, None]


def test_over_http(example):
    app = create_app(example.folder.parent)
    try:
        body = {"input": {"x": 11}, "verify": True}
        reply = app.test_client().post("/api/examples/required/run", json=body)
    finally:
        app.extensions["formulet"].close()
    assert reply.status_code == 422
    assert reply.json["error"]["fields"] == {"requires[0]": "x is within the table."}
    assert "verdict" not in reply.json


@pytest.mark.parametrize(
    ("holds", "said"),
    [
        ("input.p < 0.9", None),
        ("input.p < 0.9 || nothing", "requires[0] cannot be decided"),
        ("true" + " " * 65536, "code_kb"),
    ],
    ids=["false", "undecided", "too long"],
)
def test_a_check_faults_only_a_requirement_that_is_wrong(checker, make, holds, said):
    findings = checker.check(make(COIN + requiring({"s": holds}))).findings
    assert [said in finding.message for finding in findings] == ([True] if said else [])
