import json

import pytest

from support import cli, declare

INPUTS = """
x = { type = "number", default = 1 }
on = { type = "boolean", default = true }
word = { type = "string", default = "a" }
v = { type = "number[]", default = [1] }
"""


def test_the_gallery_is_found_from_anywhere(tmp_path):
    done = cli("run", "excess-risk-decomposition", "first=0", cwd=tmp_path)
    lines = done.stdout.splitlines()
    assert (done.returncode, len(lines), lines[-1].split()) == (0, 11, ["bound", "1.25"])


def test_a_wrong_input_is_refused_with_the_allowed_values():
    done = cli("run", "excess-risk-decomposition", "first=2")
    assert done.returncode == 2
    assert "one of 0, 1" in done.stderr


def test_values_are_read_by_their_declared_type(make, tmp_path):
    (tmp_path / "echo.js").write_text("return input")
    (tmp_path / "input.json").write_text('\ufeff{"x": 7, "on": true}', encoding="utf-8")
    arguments = [
        "on=False",
        "word=007",
        "v=.5,-2",
        "--input",
        "input.json",
        "--code",
        "echo.js",
        "--json",
    ]
    done = cli("run", make(declare(INPUTS)).name, *arguments, cwd=tmp_path)
    result = {"x": 7, "on": False, "word": "007", "v": [0.5, -2]}
    assert json.loads(done.stdout) == {"status": "ok", "result": result, "logs": [], "error": None}


def test_an_error_has_the_one_shape(make):
    done = cli("run", make(snippet='console.log("here");\n  throw new Error("No.")'), "--json")
    error = {"message": "No.", "line": 2, "column": 9}
    assert done.returncode == 1
    assert json.loads(done.stdout) == {
        "status": "threw",
        "result": None,
        "logs": ["here"],
        "error": error,
    }


def test_verify_fails_on_a_difference(make):
    assert cli("run", make(), "--verify").returncode == 0
    done = cli("run", make(snippet="return { variance: 1 }"), "--verify")
    assert done.returncode == 1
    assert "variance: The snippet gives 1, the reference gives 0.21" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["two-benchmark"], "Did you mean 'two-benchmarks'?"),
        (["two-benchmarks", "a"], "name=value"),
        (["two-benchmarks", "a=0,5"], 'got "0,5"'),
        (["two-benchmarks", "--input", "none.json"], "none.json: The file is missing"),
        (["two-benchmarks", "--memory-mb", "1"], "FORMULET_MEMORY_MB"),
    ],
)
def test_wrong_use(arguments, message):
    done = cli("run", *arguments)
    assert done.returncode == 2
    assert message in done.stderr


def test_a_snippet_cannot_control_the_terminal(make):
    done = cli(
        "run",
        make(snippet='console.log("\\x1b[2J\\r"); throw new Error("\\x1b]0;x\\x07")'),
        env={"FORCE_COLOR": "1"},
    )
    assert r"\x1b[2J\r" in done.stderr
    assert "\x07" not in done.stderr


def test_a_locale_that_is_not_utf8(make):
    folder = make(
        declare(results='"ε" = "string"'),
        "return { ε: 'é' }",
        "def reference(input):\n    return {'ε': 'é'}",
        id="é à",
    )
    plain = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    assert cli("check", folder.parent, env=plain).returncode == 0
    assert cli("run", folder, "--verify", env=plain).returncode == 0
    assert json.loads(cli("run", folder, "--json", env=plain).stdout)["result"] == {"ε": "é"}


def test_a_deeply_nested_input_is_refused():
    done = cli("run", "two-benchmarks", "a=" + "[" * 900 + "]" * 900)
    assert (done.returncode, "Expected a number" in done.stderr) == (2, True)
