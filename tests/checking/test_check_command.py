import json
import os
import shlex
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from support import (
    COIN,
    COIN_SNIPPET,
    FORMULET,
    cli,
    copy_from_gallery,
    declare,
    replace_in,
    returning,
    run,
)

WRONG = "return { variance: input.p === 1 ? 1 : input.p * (1 - input.p) }"


def test_dropping_the_factor_two_is_caught(tmp_path):
    folder = copy_from_gallery("excess-risk-decomposition", tmp_path)
    assert "exhaustive" in cli("check", folder).stdout
    replace_in(folder / "snippet.js", "2 * generalization", "generalization")
    done = cli("check", folder)
    assert done.returncode == 1
    assert "bound: The snippet gives 0.75, the reference gives 1.25: an error of 0.5" in done.stdout


def test_a_failure_can_be_repeated_and_kept(make, tmp_path):
    inputs = 'word = { type = "string", choices = ["a", "it\'s $HOME"], default = "a" }'
    folder = make(
        declare(inputs), "return { y: input.word.length }", returning("1"), id="two words"
    )
    [finding] = json.loads(cli("check", "--json", cwd=tmp_path).stdout)["examples"][0]["findings"]
    assert cli(*shlex.split(finding["command"])[1:], cwd=tmp_path).returncode == 1
    with (folder / "example.toml").open("a") as file:
        file.write(finding["case"])
    assert "does not come out" in cli("check", cwd=tmp_path).stdout


def test_a_broken_example_stops_nothing_and_never_passes(make, tmp_path):
    make(id="good"), make(snippet=WRONG, id="wrong"), make("title = ", id="broken")
    done = cli(
        "check",
        "--junit",
        "out/report.xml",
        cwd=tmp_path,
        env={"GITHUB_ACTIONS": "true", "GITHUB_WORKSPACE": str(tmp_path)},
    )
    assert done.returncode == 2
    assert done.stdout.endswith("1 passed, 1 failed, 1 could not be loaded\n")
    assert "::error file=examples/wrong/snippet.js,line=1,title=wrong::" in done.stdout
    suite = ElementTree.parse(tmp_path / "out/report.xml").find("testsuite")
    assert [(case.get("name"), case[0].tag) for case in suite] == [
        ("broken", "error"),
        ("good", "system-out"),
        ("wrong", "failure"),
    ]


def test_finding_no_example_is_an_error(tmp_path):
    assert cli("check", cwd=tmp_path).returncode == 2
    assert cli("check", tmp_path).returncode == 2


def test_nothing_is_littered_and_prints_stay_out_of_the_json(make, tmp_path):
    make(
        reference="import helper\ndef reference(input):\n    print('noise')\n    return {'variance': input.p * (1 - input.p)}",
        helper_py="",
    )
    before = sorted(tmp_path.rglob("*"))
    report = json.loads(cli("check", "--json", "--cases", "50", cwd=tmp_path).stdout)
    assert report["passed"]
    assert 50 <= report["examples"][0]["compared"] <= 51
    assert sorted(tmp_path.rglob("*")) == before


def test_mutation_lists_what_goes_unnoticed(make):
    snippet = (
        "const p = input.p;\nif (p > 5) return { variance: p };\nreturn { variance: p * (1 - p) };"
    )
    done = cli("check", make(COIN, snippet), "--mutate", "--json")
    mutation = json.loads(done.stdout)["examples"][0]["mutation"]
    assert mutation["tried"] == 6
    assert [(m["line"], m["after"][:11]) for m in mutation["survivors"]] == [
        (2, "if (p >= 5)"),
        (2, "if (p > 6) "),
    ]


def pytest_in(folder, *arguments):
    return run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *arguments], cwd=folder
    )


def test_each_example_is_a_pytest_item(make, tmp_path):
    make(id="good"), make(snippet=WRONG, id="wrong"), make(None, id="nameless")
    done = pytest_in(tmp_path, "examples", "-n", "2")
    assert "2 failed, 1 passed" in done.stdout
    assert "formulet run" in done.stdout
    assert "1 passed, 2 deselected" in pytest_in(tmp_path, "-k", "good").stdout


def test_the_plugin_leaves_other_projects_alone(tmp_path):
    (tmp_path / "example.toml").write_text("[server]\nport = 1\n")
    (tmp_path / "test_own.py").write_text(
        "import sys\ndef test():\n"
        "    assert sorted(m for m in sys.modules if 'formulet' in m) == ['formulet', 'formulet.pytest_plugin']"
    )
    assert pytest_in(tmp_path).stdout.splitlines()[-1].startswith("1 passed")


def test_examples_sorted_into_chapters_are_not_passed_over(make, tmp_path):
    make(), make(snippet=WRONG, id="chapter-2/wrong")
    assert cli("check", cwd=tmp_path).stdout.endswith("1 passed, 1 failed\n")


def snapshot(outcome, input='{"p": 0.5}'):
    return {"snapshot_json": f'{{"format": 1, "entries": [{{"input": {input}, {outcome}}}]}}'}


STATEFUL = "calls = []\ndef reference(input):\n    calls.append(1)\n    return {'variance': input.p * (1 - input.p) + (len(calls) > 9)}"
# Files, options for the check, and what the command that repeats the finding must print.
REPEATED = {
    "a snapshot": (snapshot('"result": {"variance": 7}'), [], "the snapshot has 7"),
    "a recorded rejection": (snapshot('"rejected": true'), [], "was rejected, and is now accepted"),
    "a narrowed domain": (snapshot('"rejected": true', '{"p": 2}'), [], "from 0 to 1"),
    "a case": ({"declaration": COIN + "[[cases]]\nname = 'c'\nexpect.variance = 7"}, [], "the case expects 7"),
    "a printed figure": ({"declaration": COIN + "[[cases]]\nname = 'c'\nprinted.variance = '0.3'"}, [], "does not round to"),
    "a case to reject": ({"declaration": COIN + "[[cases]]\nname = 'c'\nrejected = true"}, [], "should be rejected"),
    "a claim": ({"declaration": COIN + "[[claims]]\nsays = 's'\nholds = 'input.p < 1'"}, [], "Does not hold"),
    "a lowered limit": ({"snippet": "new Float64Array(1e7).fill(1);" + COIN_SNIPPET}, ["--memory-mb", 40], "40 MB"),
    "a reference with state": ({"reference": STATEFUL}, ["--seed", 3], "keeps state"),
    "a name like an option": (
        {"declaration": declare('"-x" = { type = "number", default = 1 }'), "snippet": "return { y: input['-x'] }", "reference": returning("1")},
        [], "disagree",
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", REPEATED)
def test_the_command_that_repeats_a_finding_shows_it(make, tmp_path, name):
    files, options, shown = REPEATED[name]
    make(**files)
    [report] = json.loads(cli("check", "--json", *options, cwd=tmp_path).stdout)["examples"]
    [finding] = report["findings"]
    done = cli(*shlex.split(finding["command"])[1:], cwd=tmp_path)
    assert done.returncode != 0
    assert shown in done.stdout + done.stderr


def test_a_run_that_is_as_expected(make):
    folder = make(**snapshot('"result": {"variance": 0.25}'))
    assert cli("run", folder, "p=0.5", "--expected").returncode == 0
    assert "No case or snapshot entry" in cli("run", folder, "p=1", "--expected").stdout
    (folder / "example.toml").write_text(
        f"{COIN}[[cases]]\nname = 'Fair'\ninput.p = 0.5\nexpect.variance = 0.25"
    )
    (edit := folder / "edit.js").write_text("return 5")
    done = cli("run", folder, "p=0.5", "--expected", "--code", edit)
    assert (done.returncode, done.stderr) == (1, "")
    assert "gives no object of results" in done.stdout


@pytest.mark.parametrize("name", ["::warning::x", " ::error::x", "a ##[warning]x"])
@pytest.mark.parametrize("options", [[], ["--json"], ["no-such-folder"]])
def test_a_folders_name_is_no_command_to_github_actions(make, tmp_path, name, options):
    folder = make(snippet=WRONG, id=name)
    path = name + "".join(option for option in options if option != "--json")
    json_flag = [option for option in options if option == "--json"]
    done = cli("check", path, *json_flag, cwd=folder.parent, env={"GITHUB_ACTIONS": "true"})
    lines = (done.stdout + done.stderr).splitlines()
    commands = [line for line in lines if line.lstrip().startswith("::") or "##[" in line]
    assert done.returncode
    assert [line for line in commands if not line.startswith("::error file=")] == []


@pytest.mark.skipif(sys.platform == "win32", reason="It has no pseudo-terminals.")
def test_a_terminal_gets_a_progress_bar_that_leaves_no_trace(make):
    make(id="a")
    collection = make(id="b").parent
    ours, theirs = os.openpty()
    command = [*FORMULET, "check", collection, "--cases", "20"]
    subprocess.run(command, stdout=theirs, env=os.environ | {"NO_COLOR": "1"}, check=True)
    written = os.read(ours, 2**16).decode()
    for end in (ours, theirs):
        os.close(end)
    assert "] 1/2" in written
    left = [line.rpartition("\r")[2] for line in written.split("\r\n")]
    assert [line[:8] for line in left] == ["pass  a ", "pass  b ", "2 passed", ""]
