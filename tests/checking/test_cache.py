import json
import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

import formulet
from formulet.cache import Cache
from formulet.checking.checker import Checker, Options
from formulet.settings import Settings
from support import (
    COIN_REFERENCE,
    COIN_SNIPPET,
    ROOT,
    cli,
    declare,
    eventually,
    replace_in,
    run,
    serving,
    write_example,
)

DECLARATION = declare(
    'x = { type = "integer", min = 0, max = 20, default = 1 }',
    top='related = ["b"]\ndata.t = "t.csv"',
)
SNIPPET = 'import { k } from "../m.js";\nreturn { y: input.x * k + data.t[0].v };'
REFERENCE = """import json, os
from rates import K
OFFSET = json.load(open("offset.json")) + os.path.exists("flag")
def reference(input):
    return {"y": input.x * K + OFFSET}
"""
FILES = {
    "examples/m.js": "export const k = 2;",
    "examples/formulet.toml": 'paths = ["../backend"]',
    "backend/rates.py": "K = 2",
}
# Each makes the example fail.
CHANGES = {
    "examples/a/snippet.js": "return { y: input.x };",
    "examples/a/reference.py": REFERENCE.replace("+ OFFSET", ""),
    "examples/a/example.toml": DECLARATION.replace('"number"', '"string"'),
    "examples/a/t.csv": "v\n6\n",
    "examples/a/offset.json": "6",
    "examples/a/flag": "",
    "examples/a/rates.py": "K = 3",
    "examples/a/snapshot.json": "\0",
    "examples/m.js": "export const k = 3;",
    "examples/formulet.toml": "",
    "examples/b": None,
    "backend/rates.py": "K = 3",
}


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setenv("FORMULET_CACHE_DIR", str(tmp_path / "cache"))
    root = tmp_path / "first"
    write_example(
        root / "examples/a", DECLARATION, SNIPPET, REFERENCE, t_csv="v\n5\n", offset_json="5"
    )
    write_example(root / "examples/b")
    (root / "backend").mkdir()
    for name, text in FILES.items():
        (root / name).write_text(text)
    return root


@pytest.fixture(scope="module")
def caching():
    with Checker(options=Options(cases=50)) as checker:
        yield checker


@pytest.mark.parametrize("moved", [False, True], ids=["in place", "moved"])
@pytest.mark.parametrize("name", CHANGES)
def test_no_change_gives_a_false_pass(caching, project, name, moved):
    first = caching.check(project / "examples/a")
    if moved:
        project = shutil.copytree(project, project.parent / "elsewhere")
    again = caching.check(project / "examples/a")
    assert (first.status, first.cached, again.status, again.cached) == (
        "passed",
        False,
        "passed",
        True,
    )
    assert (again.compared, again.terms, again.profiles) == (
        first.compared,
        first.terms,
        first.profiles,
    )
    if CHANGES[name] is None:
        shutil.rmtree(project / name)
    else:
        (project / name).write_text(CHANGES[name])
    assert caching.check(project / "examples/a").status != "passed"


@pytest.mark.parametrize(
    "looks",
    [
        "glob.glob('extra.py')",
        "os.path.lexists('extra.py')",
        "os.access('extra.py', os.R_OK)",
        "importlib.util.find_spec('extra')",
        "open('extra.py', 'a').close() or open('extra.py').read()",
    ],
)
def test_each_way_of_looking_for_a_file_is_followed(caching, make, tmp_path, looks):
    before = f"import glob, importlib.util, os\nos.path.realpath(__file__)\nFOUND = bool({looks})\n"
    folder = make(reference=before + COIN_REFERENCE.replace("* input.p", "* input.p + FOUND"))
    assert caching.check(folder).status == "passed"
    moved = shutil.copytree(folder, tmp_path / "moved" / folder.name)
    assert caching.check(moved).cached
    (moved / "extra.py").write_text("# Here.")
    assert caching.check(moved).status == "failed"


def test_a_pass_belongs_to_the_snapshot_that_was_loaded(caching, make):
    wrong = '{"format": 1, "entries": [{"input": {"p": 0.5}, "result": {"variance": 9}}]}'
    folder = make(snapshot_json=wrong)
    example = formulet.load(folder)
    (folder / "snapshot.json").unlink()
    caching.check_example(example)
    (folder / "snapshot.json").write_text(wrong)
    assert caching.check(folder).status == "failed"


def test_other_terms_are_checked_afresh(caching, project):
    caching.check(project / "examples/b")
    others = [
        (None, Options(cases=50, seed=1)),
        (None, Options(cases=51)),
        (None, Options(cases=50, cache=False)),
        (Settings(result_kb=9), Options(cases=50)),
    ]
    for settings, options in others:
        with Checker(settings, options) as checker:
            assert not checker.check(project / "examples/b").cached


def test_a_file_outside_the_collection_is_not_taken_along(caching, project):
    (project / "offset.json").write_text("5")
    replace_in(project / "examples/a/reference.py", '"offset', '"../../offset')
    assert caching.check(project / "examples/a").status == "passed"
    moved = shutil.copytree(project, project.parent / "elsewhere")
    (moved / "offset.json").write_text("6")
    assert caching.check(moved / "examples/a").status == "failed"


@pytest.mark.parametrize(
    "untracked",
    [
        "os.system('true')",
        "import sqlite3; sqlite3.connect('file:t.csv?mode=ro', uri=True).close()",
        "from time import localtime",
        "from datetime import date; year = lambda: date.today().year",
        "import numpy; numpy.datetime64('now')",
    ],
)
def test_a_reference_that_reads_what_cannot_be_tracked_is_not_cached(caching, project, untracked):
    replace_in(project / "examples/a/reference.py", "json, os", f"json, os; {untracked}")
    reports = [caching.check(project / "examples/a") for _ in range(2)]
    assert [(each.status, each.cached) for each in reports] == [("passed", False)] * 2


def test_dates_and_libraries_that_know_the_clock_are_cached(caching, project):
    imports = "json, os, scipy.stats, datetime; datetime.date(2024, 1, 31)"
    replace_in(project / "examples/a/reference.py", "json, os", imports)
    assert [caching.check(project / "examples/a").cached for _ in range(2)] == [False, True]


def test_a_pass_whose_hunt_failed_is_not_cached(caching, make):
    # Only the hunt's copy of a snippet has its comparisons rewritten.
    probe = "const f = (a) => a < 1;\nif (`${f}`.length > 20) new Array(2e8).fill(0.5);\n"
    folder = make(snippet=probe + COIN_SNIPPET)
    reports = [caching.check(folder) for _ in range(2)]
    assert all(each.status == "passed" and each.hunt.failure for each in reports)
    assert not reports[1].cached


@pytest.mark.parametrize("upgraded", ["nothing", "Formulet", "V8", "Python", "a package"])
def test_an_upgrade_is_checked_afresh(project, upgraded):
    site = project.parent / "site-packages"
    shutil.copytree(ROOT / "runner/formulet", site / "formulet")
    (site / "tables.py").write_text("A = 1")
    (site / "tables-1.dist-info").mkdir()
    (site / "tables-1.dist-info/RECORD").write_text("tables.py,first,5")
    replace_in(project / "examples/b/reference.py", "def", "import tables\ndef")

    def is_cached():
        done = cli("check", "examples/b", "--cases", 20, cwd=project, env={"PYTHONPATH": str(site)})
        assert done.returncode == 0
        return "(cached)" in done.stdout

    assert not is_cached()
    name, text = {
        "nothing": ("notes.txt", ""),
        "Formulet": ("formulet/terminal.py", "# Another release.\n"),
        "V8": ("mini_racer-9.dist-info/METADATA", "Name: mini-racer\nVersion: 9\n"),
        "Python": ("sitecustomize.py", "import sys; sys.version += ' '"),
        "a package": ("tables-1.dist-info/RECORD", "\ntables.pyi,second,5"),
    }[upgraded]
    (site / name).parent.mkdir(exist_ok=True)
    with (site / name).open("a") as file:
        file.write(text)
    assert is_cached() == (upgraded == "nothing")


def test_an_edited_snippet_reuses_the_answers(caching, project):
    folder, calls = project / "examples/a", project.parent / "calls"
    count = f"    open({str(calls)!r}, 'a').write('.')\n    return"
    replace_in(folder / "reference.py", "    return", count)
    caching.check(folder)
    replace_in(folder / "snippet.js", "input.x * k", "k * input.x")
    report = caching.check(folder)
    assert (report.status, report.cached, calls.read_text()) == ("passed", False, "." * 21)
    (folder / "offset.json").write_text("6")
    assert caching.check(folder).status == "failed"


def test_damage_and_two_checks_at_once(project):
    with ThreadPoolExecutor() as threads:
        both = threads.map(lambda _: cli("check", "--cases", 20, cwd=project), range(2))
        assert [done.returncode for done in both] == [0, 0]
    assert cli("check", "--cases", 20, cwd=project).stdout.count("(cached)") == 2
    for entry in (project.parent / "cache/entries").iterdir():
        entry.write_bytes(entry.read_bytes()[:-3] + b"bad")
    done = cli("check", "--cases", 20, cwd=project)
    assert (done.returncode, "(cached)" in done.stdout) == (0, False)


def test_it_is_bounded_and_keeps_what_was_used_last(project):
    cache, keys = Cache(), [digit * 64 for digit in "123"]
    for key in keys:
        cache.put(key, 1)
    for age, entry in enumerate(sorted((project.parent / "cache/entries").iterdir())):
        os.utime(entry, (age, age))
    cache.get(keys[0])
    cache.trim(2 * entry.stat().st_size + 2)
    assert list(map(cache.get, keys)) == [1, None, 1]


@pytest.mark.parametrize(
    ("file", "checked"),
    [
        ("examples/b/snippet.js", ["b"]),
        ("examples/m.js", ["a"]),
        ("backend/rates.py", ["a", "b"]),
        ("installed.py", ["a", "b"]),
        ("README.md", []),
    ],
)
def test_a_file_selects_what_may_depend_on_it(project, file, checked):
    (project / file).touch()
    done = cli("check", file, "--json", "--cases", 20, cwd=project)
    assert (done.returncode, [e["id"] for e in json.loads(done.stdout)["examples"]]) == (0, checked)


def test_a_shared_file_finds_a_collection_of_any_name(project):
    (project / "examples").rename(project / "course")
    (project / "backend/rates.py").write_text("K = 3")
    assert "Failed: a" in cli("check", "backend/rates.py", "--cases", 20, cwd=project).stdout
    assert "1 failed" in run([sys.executable, "-m", "pytest", "backend/rates.py"], project).stdout


def test_a_check_of_files_says_what_it_took(project):
    for name in ("README.md", "examples/notes.md"):
        (project / name).write_text("# Notes")
    assert "No example or lesson depends" in cli("check", "README.md", cwd=project).stdout
    assert "pass  notes.md  a lesson" in cli("check", "examples/notes.md", cwd=project).stdout


def test_quiet_and_fail_fast(project):
    (project / "backend/rates.py").write_text("K = 3")
    quiet = cli("check", "--quiet", "--cases", 20, cwd=project).stdout
    assert ("pass  b" in quiet, quiet.splitlines()[-2:]) == (
        False,
        ["Failed: a", "1 passed, 1 failed"],
    )
    assert cli("check", "--fail-fast", cwd=project).stdout.endswith("0 passed, 1 failed\n")


def test_pytest_takes_any_file_too(project):
    (project / "README.md").touch()
    done = run(
        [
            sys.executable,
            "-m",
            "pytest",
            "-v",
            "README.md",
            "examples/m.js",
            "examples/a/reference.py",
        ],
        project,
    )
    assert (done.returncode, done.stdout.count("PASSED"), "a/example.toml" in done.stdout) == (
        0,
        1,
        True,
    )


def test_pytest_still_runs_a_module_of_tests_that_is_named_to_it(project):
    (project / "examples/b/smoke.py").write_text("def test_it():\n    assert 1 == 2\n")
    done = run([sys.executable, "-m", "pytest", "examples/b/smoke.py"], project)
    assert (done.returncode, "smoke.py::test_it" in done.stdout) == (1, True)


def test_a_build_a_badge_and_mkdocs_check_nothing_again(make, tmp_path):
    log = tmp_path / "loads.log"
    make(id="coin", reference=f"print(file=open({str(log)!r}, 'a'))\n{COIN_REFERENCE}")
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/index.md").write_text("```example coin\n```\n")
    (tmp_path / "mkdocs.yml").write_text("site_name: Coins\nplugins: [formulet]\n")
    assert cli("check", cwd=tmp_path).returncode == 0
    loads = log.read_text()
    assert loads
    assert cli("build", "--out", "out", cwd=tmp_path).returncode == 0
    assert run([sys.executable, "-m", "mkdocs", "build"], tmp_path).returncode == 0
    with serving(cwd=tmp_path) as server:
        eventually(lambda: requests.get(f"{server.url}/checks/coin.json").json().get("passed"))
    assert log.read_text() == loads
