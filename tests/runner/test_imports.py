import json
import os

import pytest

import formulet
from formulet.checking.checker import Checker, Options
from support import ROOT, cli, declare, replace_in, returning

X = declare('x = { type = "number", min = 0, max = 100, default = 4 }')
INSTALLED = ROOT / "web" / "widget" / "node_modules"


@pytest.fixture
def project(tmp_path, make):
    """Writes files around a collection, and an example with this snippet in it."""

    def made(snippet, files, python="input.x", declaration=X):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text if isinstance(text, str) else json.dumps(text))
        return make(declaration, snippet, returning(python))

    return made


def problem_of(folder):
    with pytest.raises(formulet.LoadError) as raised:
        formulet.load(folder)
    [problem] = raised.value.problems
    return problem


def test_every_kind_of_module_and_statement(runner, project):
    files = {
        "examples/lib/a.ts": "import type { T } from './types';\nexport enum E { A = 2 }\nexport default (x: T) => x * E.A;",
        "examples/lib/b.cjs": "#!/usr/bin/env node\nmodule.exports = { three: require('./c.json').n };",
        "examples/lib/c.json": {"n": 3},
        "examples/lib/index.js": "export * from './d.js'; export { default as twice } from './a.js';",
        "examples/lib/d.js": "export const five = 5;",
    }
    snippet = """// A comment, with the word import.
    import { twice, /* and */ five as v, } from "../lib";
    import * as all from '../lib/d'
    import b, { three } from "../lib/b.cjs"; import "../lib/d.js";
    import c from "../lib/c.json" with { type: "json" };
    return { y: twice(input.x) + v + all.five + b.three + three + c.n };"""
    assert runner.run(formulet.load(project(snippet, files))).result == {"y": 27}


def test_a_cycle(runner, project):
    files = {
        "examples/even.js": "import { odd } from './odd.js'; export function even(n) { return !n || odd(n - 1) }",
        "examples/odd.js": "import { even } from './even.js'; const yes = even(0); export const odd = (n) => yes && n > 0 && even(n - 1);",
    }
    folder = project("import { even } from '../even.js'; return { y: +even(input.x) };", files)
    outcomes = runner.run_many(formulet.load(folder), [{"x": 4}, {"x": 5}])
    assert [each.result["y"] for each in outcomes] == [1, 0]


def test_packages_are_found_as_node_finds_them(runner, project):
    exports = {
        ".": {"types": "./no.d.ts", "import": "./esm.js", "require": "./cjs.js"},
        "./parts/*": "./deep/*.js",
        "./parts/secret": None,
    }
    files = {
        "node_modules/@a/b/package.json": {"exports": exports, "imports": {"#n": "./n.js"}},
        "node_modules/@a/b/esm.js": "export { default } from '#n';",
        "node_modules/@a/b/n.js": "export default 1;",
        "node_modules/@a/b/cjs.js": "module.exports = 20;",
        "node_modules/@a/b/deep/one.js": "export default 300;",
        "node_modules/@a/b/deep/secret.js": "",
        "node_modules/old/package.json": {"main": "lib"},
        "node_modules/old/lib/index.js": "try { require('fs') } catch {} this.n = require('@a/b');",
    }
    snippet = "import a from '@a/b'; import b from '@a/b/parts/one'; import { n } from 'old'; return { y: a + b + n };"
    assert runner.run(formulet.load(project(snippet, files))).result == {"y": 321}
    assert '"exports"' in problem_of(project("import '@a/b/parts/secret';", {})).message


@pytest.mark.parametrize(
    ("specifier", "words"),
    [
        ("./missing.js", "leads to no file"),
        ("left-pad", "npm install left-pad"),
        ("node:fs", "part of Node.js"),
        ("path", "part of Node.js"),
        ("../../app/secret.js", "Add its folder to paths"),
        ("../link.js", "Add its folder to paths"),
        ("linked", "Add its folder to paths"),
        ("escaping", "Add its folder to paths"),
        ("../.private.json", "hidden"),
        ("./reference.py", "not JavaScript"),
        ("/etc/hostname", "neither a package nor"),
    ],
)
def test_what_cannot_be_imported(project, tmp_path, specifier, words):
    files = {"app/secret.js": "", "app/index.js": "", "examples/.private.json": {}}
    files["node_modules/escaping/package.json"] = {"main": "../../app/secret.js"}
    folder = project(f"\nimport '{specifier}';\nreturn {{ y: 1 }};", files)
    (tmp_path / "examples/link.js").symlink_to(tmp_path / "app/secret.js")
    (tmp_path / "node_modules/linked").symlink_to(tmp_path / "app")
    problem = problem_of(folder)
    assert (problem.file.name, problem.line) == ("snippet.js", 2)
    assert words in problem.message


def test_an_error_has_its_own_file_and_line(runner, checker, project):
    module = "type T = number;\nexport function f(x: T): T {\n  if (x > 50) throw new RangeError('Too far.');\n  return x > 9 ? (null as any).x : x;\n}"
    folder = project(
        "import { f } from '../m.ts';\nreturn { y: f(input.x) };", {"examples/m.ts": module}
    )
    slip, rejection = runner.run_many(formulet.load(folder), [{"x": 10}, {"x": 60}])
    assert (slip.error.file, slip.error.line, slip.rejected) == ("m.ts", 4, False)
    assert (rejection.error.file, rejection.error.line, rejection.rejected) == ("m.ts", 3, True)
    assert {(each.file.name, each.line) for each in checker.check(folder).findings} == {
        ("m.ts", 3),
        ("m.ts", 4),
    }
    replace_in(folder.parent / "m.ts", "  return", "  return ) ")
    assert (problem_of(folder).file.name, problem_of(folder).line) == ("m.ts", 4)
    (folder.parent / "m.ts").write_text("export const f = 1;\nlet a;\nlet a;")
    error = runner.run(formulet.load(folder)).error
    assert (error.file, error.line) == ("m.ts", 3)


def test_nothing_in_a_module_lasts(runner, project):
    files = {
        "examples/m.js": "let n = 0; export const next = () => ++n;",
        "node_modules/p/index.js": "var self = arguments.callee; self.n = (self.n || 0) + 1; exports.list = [self.n];",
    }
    snippet = "import { next } from '../m.js'; import p from 'p'; return { y: next() + p.list.push(0) + (p.list[0] > 1) };"
    example = formulet.load(project(snippet, files))
    outcomes = [*runner.run_many(example, [{}] * 3), runner.run(example)]
    assert [each.result for each in outcomes] == [{"y": 3}] * 4


def test_an_edit_keeps_its_imports_and_reaches_no_other_file(runner, project):
    files = {
        "examples/m.js": "export const a = 1, b = 2; export let n = 0; export const add = () => n++;",
        "examples/other.js": "",
    }
    example = formulet.load(project("import { a } from '../m.js'; return { y: a };", files))

    def run(code):
        return runner.run(example, code=code)

    assert run("import { b } from '../m.js'; return b").result == 2
    assert "cannot be imported" in run("import '../other.js'; return 1").error.message
    assert "no export named 'c'" in run("import { c } from '../m.js'; return 1").error.message
    assert (
        "changed during" in run("import { n, add } from '../m.js'; add(); return n").error.message
    )
    assert run("import * as m from '../m.js'; m.add(); return m.n").result == 1


def test_a_polyfill_lasts_for_its_own_run(runner, project):
    files = {
        "examples/m.js": "Math.calls = (Math.calls || 0) + 1; Math.twice = function (x) { return 2 * x };"
    }
    example = formulet.load(
        project("import '../m.js'; return { y: Math.twice(Math.calls) };", files)
    )
    assert [each.result for each in runner.run_many(example, [{}] * 3)] == [{"y": 2}] * 3
    assert runner.run(example, code="return typeof Math.twice").result == "undefined"


def test_a_run_that_rewrites_the_harness_harms_no_other(runner, coin):
    code = """JSON.stringify = () => '1}],"outcomes":[],"a":[{"b":1'; return [1]"""
    assert runner.run(coin, code=code).status == "internal"
    assert runner.run(coin, code="Math.a = 1; return Math.a").result == 1


def test_lines_logged_before_a_timeout_are_kept(coin):
    with formulet.Runner(timeout_seconds=1) as runner:
        outcome = runner.run(coin, code="console.log('é', [1]); console.log(2); for (;;);")
        assert (outcome.status, outcome.logs) == ("timeout", ["é [1]", "2"])
        assert runner.run(coin, code="for (;;);").logs == []


def test_the_hunt_lint_and_mutants_follow_the_authors_modules(project):
    module = """export function used({ x }) {
      if (x > 500) return 0;
      return x * x > 70.5 && x * x < 70.501 ? -1 : x;
    }
    export function unused(x) {
      return x > 1 ? 2 : 3;
    }"""
    snippet = "import { used } from '../m.js'; return { y: used(input) };"
    folder = project(snippet, {"examples/m.js": module})
    with Checker(options=Options(mutate=True)) as checker:
        [finding] = checker.check(folder).findings
        assert 70.5 < finding.input["x"] ** 2 < 70.501
        replace_in(folder.parent / "m.js", "-1", "x")
        report = checker.check(folder)
        assert list(map(str, report.reach.unreached)) == ["m.js:2: x > 500 was never true"]
        assert {(m.file, m.line) for m in report.mutation.survivors} == {("m.js", 2), ("m.js", 3)}
        replace_in(
            folder / "example.toml", "[results]", 'z = { type = "number", default = 1 }\n[results]'
        )
        assert "read input.z" in checker.check(folder).findings[0].message


def test_a_date_built_in_local_time_fails_in_another_zone(checker, project):
    declaration = declare(
        'day = { type = "integer", min = 1, max = 28, default = 5 }', 'y = "date"'
    )
    snippet = "return { y: new Date(2024, 0, input.day).toISOString().slice(0, 10) };"
    python = "f'2024-01-{input.day:02}'"
    assert checker.check(project(snippet, {}, python, declaration)).status == "passed"
    files = {"examples/formulet.toml": 'time_zones = ["America/Lima", "Europe/Berlin"]'}
    [finding] = checker.check(project(snippet, files, python, declaration)).findings
    assert finding.message.startswith("In the time zone Europe/Berlin")
    assert cli(*finding.command.split()[1:]).returncode == 1


@pytest.mark.parametrize(
    ("name", "module", "last_line"),
    [
        (
            "m.js",
            "export const half = (x) => x / 2;\nexport function area(w, h = 3) { return half(w) * h }",
            "return { area: area(input.w, input.h) };",
        ),
        (
            "m.cjs",
            "function f({ w }) { return { w2: 2 * w } }\nmodule.exports = { f };",
            "return f(input);",
        ),
        (
            "m.ts",
            "export default function (box: any) { return { v: box.w * box.h } }",
            "return calculate(input);",
        ),
        (
            "m.js",
            "export const f = (w, { rate = 2, fee } = {}, [a, b]) => ({ v: w * rate + fee + a * b })",
            "return f(input.w, { rate: input.rate, fee: input.fee }, [input.a, input.b]);",
        ),
    ],
)
def test_new_imports_a_module_and_allows_its_folder(tmp_path, name, module, last_line):
    (tmp_path / "app").mkdir()
    (tmp_path / "app" / name).write_text(module)
    (tmp_path / "examples").mkdir()
    (tmp_path / "examples/formulet.toml").write_text('# Ours\npaths = ["."]\n')
    assert cli("new", "examples/a", "--from", f"app/{name}", cwd=tmp_path).returncode == 0
    assert (tmp_path / "examples/formulet.toml").read_text() == '# Ours\npaths = ["../app", "."]\n'
    assert (tmp_path / "examples/a/snippet.js").read_text().splitlines()[-1] == last_line
    assert cli("run", "examples/a", "w=2", cwd=tmp_path).returncode == 0


@pytest.mark.skipif(
    not (INSTALLED / "mathjs").exists() and "CI" not in os.environ,
    reason="Run npm ci in web/widget.",
)
@pytest.mark.parametrize(
    ("statement", "expression", "expected"),
    [
        ("import jStat from 'jstat'", "jStat.gammafn(input.x)", 6),
        ("import { det } from 'mathjs'", "det([[input.x, 1], [2, 3]])", 10),
        (
            "import Decimal from 'decimal.js'",
            "new Decimal(0.1).plus(0.2).times(input.x).toNumber()",
            1.2,
        ),
        ("import * as ss from 'simple-statistics'", "ss.median([1, input.x, 9])", 4),
        ("import { Matrix } from 'ml-matrix'", "new Matrix([[input.x, 1]]).sum()", 5),
        (
            "import { getDaysInMonth } from 'date-fns'",
            "getDaysInMonth(new Date(2020 + input.x, 1))",
            29,
        ),
    ],
)
def test_real_packages(runner, project, tmp_path, statement, expression, expected):
    (tmp_path / "node_modules").symlink_to(INSTALLED)
    example = formulet.load(project(f"{statement};\nreturn {{ y: {expression} }};", {}))
    outcome = runner.run(example)
    assert outcome.error is None
    assert outcome.result["y"] == pytest.approx(expected)


@pytest.mark.parametrize(("specifier", "y"), [("../lib", 2), ("../lib/", 3), ("../lib/.", 3)])
def test_a_path_that_ends_as_a_folder_is_no_file(runner, project, specifier, y):
    files = {"examples/lib.js": "exports.y = 2;", "examples/lib/index.js": "exports.y = 3;"}
    folder = project(f'import {{ y }} from "{specifier}";\nreturn {{ y }};', files)
    assert runner.run(formulet.load(folder)).result == {"y": y}


@pytest.mark.parametrize("clause", ["data", "* as data", "{ default as data }"])
def test_an_import_may_be_called_data(checker, project, clause):
    snippet = f'import {clause} from "../r.js";\nreturn {{ y: data.rate * input.x }};'
    files = {"examples/r.js": "export const rate = 1; export default { rate };"}
    assert checker.check(project(snippet, files)).findings == []


def test_a_damaged_package_that_is_reached_by_a_path(project):
    files = {"examples/node_modules/p/a.js": "", "examples/node_modules/p/package.json": "{"}
    folder = project('import "../node_modules/p/a.js";\nreturn { y: input.x };', files)
    assert "package.json that cannot be read" in problem_of(folder).message
