"""A reference is known by what it really loaded."""

import compileall
import json
import os
from importlib.metadata import version

import pytest

import formulet
from support import cli, declare, returning

SHARED = "import sys; sys.path.insert(0, '../../lib')\n"
# The reference's first lines, its result, and files that make that 1 and then 2.
CHANGES = {
    "a JSON file": ("import json; N = json.load(open('n.json'))", "N", {"n.json": "1"}, {"n.json": "2"}),
    "a file of any name, on each call": ("", "int(open('n').read())", {"n": "1"}, {"n": "2"}),
    "a table, through NumPy": ("import numpy; N = numpy.loadtxt('n.dat')", "N", {"n.dat": "1"}, {"n.dat": "2"}),
    "a helper two folders down": ("from a.b.c import N", "N", {"a/b/c.py": "N = 1"}, {"a/b/c.py": "N = 2"}),
    "a module outside the collection": (SHARED + "from far import N", "N", {"../../lib/far.py": "N = 1"}, {"../../lib/far.py": "N = 2"}),
    "a module that comes to hide a library": ("import fractions", "getattr(fractions, 'N', 1)", {}, {"fractions.py": "N = 2"}),
    "a module that was missing": ("try: from a.late import N\nexcept ImportError: N = 1", "N", {"a/other.py": ""}, {"a/late.py": "N = 2"}),
    "a file that was missing": ("import os; N = 1 + os.path.exists('flag')", "N", {}, {"flag": ""}),
    "a folder's names": ("import glob; N = len(glob.glob('parts/*'))", "N", {"parts/a": ""}, {"parts/b": ""}),
}  # fmt: skip


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def gives(runner, example):
    differences = runner.run(example, verify=True).verdict.differences
    return differences[0].python if differences else 1


@pytest.mark.parametrize("name", CHANGES)
def test_a_change_reaches_the_verdict_and_the_report(runner, checker, make, name):
    before, result, first, second = CHANGES[name]
    folder = make(declare(), "return { y: 1 }", returning(result, before))
    write(folder, first)
    example, report = formulet.load(folder), checker.check(folder)
    assert (gives(runner, example), report.status, report.holds_for(example)) == (1, "passed", True)
    write(folder, second)
    assert (gives(runner, example), report.holds_for(example)) == (2, False)


def test_what_it_did_not_load_or_wrote_itself_changes_nothing(checker, make):
    logging = "open('log', 'a').write('x'); open('own', 'w').write('x'); open('own').read()"
    folder = make(declare(), "return { y: 1 }", returning("1", logging), unused_py="")
    report = checker.check(folder)
    write(folder, {"unused.py": "N = 2", "log": "more", "new.py": "", "../other/a.py": ""})
    write(folder, {"own": "other"})
    assert report.holds_for(formulet.load(folder))


def test_stale_bytecode_is_not_believed(runner, make):
    folder = make(
        declare(), "return { y: 1 }", returning("N", "from helper import N"), helper_py="N = 1"
    )
    compileall.compile_file(folder / "helper.py", quiet=1)
    saved = (folder / "helper.py").stat()
    write(folder, {"helper.py": "N = 2"})
    os.utime(folder / "helper.py", ns=(saved.st_atime_ns, saved.st_mtime_ns))
    assert gives(runner, formulet.load(folder)) == 2


@pytest.mark.parametrize("package", ["rates", "sympy"], ids=["any", "preloaded"])
def test_an_upgrade_is_noticed(make, tmp_path, monkeypatch, package):
    site = tmp_path / "site-packages"

    def install(number):
        for old in site.glob("*.dist-info/RECORD"):
            old.unlink()
        write(site, {f"{package}/__init__.py": f"N = {number}", f"{package}/sub.py": ""})
        write(site, {f"Other_Name-{number}.0.dist-info/RECORD": f"{package}/__init__.py,,\n"})

    install(1)
    monkeypatch.syspath_prepend(site)
    source = returning(f"{package}.N", f"import {package}.sub")
    example = formulet.load(make(declare(), "return { y: 1 }", source))
    with formulet.Runner(workers=1) as runner:
        assert gives(runner, example) == 1
        install(2)
        assert gives(runner, example) == 2


def test_the_report_names_files_and_versions(make, tmp_path):
    before = "import numpy, helper, json; json.load(open('n.json'))"
    make(declare(), "return { y: 1 }", returning("1", before), helper_py="", n_json="1", id="a")
    make(declare(), "return { y: 1 }", returning("1", "import os; os.system('')"), id="b")
    plain, shelling = json.loads(cli("check", "--json", cwd=tmp_path).stdout)["examples"]
    assert plain["dependencies"] == {
        "files": ["helper.py", "n.json"],
        "packages": {"numpy": version("numpy")},
        "complete": True,
    }
    assert shelling["dependencies"]["complete"] is False
