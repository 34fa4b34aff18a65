import json
import tomllib

import jsonschema_rs
import pytest

import formulet
from formulet.authoring.scaffold import files_around
from support import GALLERY, cli


def test_a_new_example_passes_at_once_and_is_never_overwritten(tmp_path):
    folder = tmp_path / "examples/my first"
    assert cli("new", folder).returncode == 0
    assert cli("check", cwd=tmp_path).returncode == 0
    (folder / "snippet.js").write_text("mine")
    (folder / "example.toml").unlink()
    assert cli("new", folder).returncode == 2
    assert (folder / "snippet.js").read_text() == "mine"
    assert not (folder / "example.toml").exists()


def test_the_linked_schema_describes_the_format(tmp_path):
    cli("new", tmp_path / "a")
    link = (tmp_path / "a/example.toml").read_text().splitlines()[0].removeprefix("#:schema ")
    schema = json.loads((tmp_path / "a" / link).read_text())
    for table in (schema, *schema["$defs"].values()):
        assert all("description" in key for key in table["properties"].values())
    validator = jsonschema_rs.validator_for(schema)
    for path in (tmp_path / "a/example.toml", *GALLERY.glob("*/example.toml")):
        parsed = tomllib.loads(path.read_text(encoding="utf-8").replace("= inf", "= 1"))
        # Editors hold a TOML date to the schema as a string.
        validator.validate(json.loads(json.dumps(parsed, default=str)))
    assert not validator.is_valid({"title": "a", "results": {"y": "number"}, "titel": "b"})


def test_from_a_snippet_runs_at_once_and_fails_until_the_reference_is_written(tmp_path):
    code = 'const xs = [input.first, 0];\nif (!xs.every((y) => y === 0 || y === 1)) throw new Error("No.");\nreturn { xs, ok: true };'
    (tmp_path / "pasted.js").write_text(code)
    assert cli("new", "examples/p", "--from", "pasted.js", cwd=tmp_path).returncode == 0
    assert formulet.load(tmp_path / "examples/p").code == code
    assert json.loads(cli("run", "p", "--json", cwd=tmp_path).stdout)["result"] == {
        "xs": [1, 0],
        "ok": True,
    }
    done = cli("check", cwd=tmp_path)
    assert done.returncode == 1
    assert "reference.py:5: The reference is not written yet" in done.stdout


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("return { y: input.x * 2 }", {"type": "number", "default": 1}),
        ("return { y: Math.log(1 - input.x) }", {"type": "number", "default": 0.5}),
        ("const { x = 3 } = input; return { y: x }", {"type": "number", "default": 3}),
        ("const { x } = input; return { y: x ? 1 : 2 }", {"type": "boolean"}),
        ("let y = 0; for (let i = 0; i < input.x; i++) y++; return { y }", {"type": "integer"}),
        ("return { y: input.x === 'a' ? 1 : +(input.x === 'b') }", {"choices": ["a", "b"]}),
        ("return { y: input.x.trim() }", {"type": "string"}),
        ("return { y: Math.max(...input.x) }", {"type": "number[]"}),
        ("const [a, b] = input.x; return { y: a + b }", {"type": "number[]"}),
        (
            "const total = (v) => v.reduce((a, b) => a + b); return { y: total(input.x) }",
            {"type": "number[]"},
        ),
        ("const m = input.x; return { y: m[0][1] }", {"type": "number[][]"}),
        ("const [[a, b]] = input.x; return { y: a + b }", {"type": "number[][]"}),
        ("return { y: input.x.map((row) => row.length) }", {"type": "number[][]"}),
    ],
)
def test_inputs_are_inferred(runner, tmp_path, code, expected):
    (tmp_path / "s.js").write_text(code)
    spec = tomllib.loads(files_around(tmp_path / "s.js", "s", runner)["example.toml"])["inputs"][
        "x"
    ]
    assert {key: spec[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("\nreturn (", "s.js:2: SyntaxError"),
        ("return 5", "an object of named results"),
        ("return { y: [1, 'a'] }", "result.y"),
        ("export const rate = 5;", "exports no function"),
        ("return { y: data.rows.length }", "Put rows.csv beside it"),
    ],
)
def test_a_snippet_that_cannot_be_used_writes_nothing(tmp_path, code, message):
    (tmp_path / "s.js").write_text(code)
    done = cli("new", "p", "--from", "s.js", cwd=tmp_path)
    assert done.returncode == 2
    assert message in done.stderr
    assert not (tmp_path / "p").exists()


def test_data_beside_the_snippet_is_copied_in(tmp_path):
    (tmp_path / "s.js").write_text("return { y: data.rain[0].mm * input.k }")
    (tmp_path / "rain.csv").write_text("day;mm\nMon;1,5\n")
    assert cli("new", "p", "--from", "s.js", cwd=tmp_path).returncode == 0
    assert cli("run", "p", "k=2", cwd=tmp_path).stdout == "y  3\n"
    assert "def reference(input, data):" in (tmp_path / "p/reference.py").read_text()


def test_tables_dates_and_complex_results_are_inferred(tmp_path):
    rows = "[{ on: '2024-01-31', x: 1 }, { on: '2024-02-29', x: null }]"
    (tmp_path / "s.js").write_text(f"return {{ rows: {rows}, z: {{ re: input.a, im: 1 }} }}")
    assert cli("new", "p", "--from", "s.js", cwd=tmp_path).returncode == 0
    assert tomllib.loads((tmp_path / "p/example.toml").read_text())["results"] == {
        "rows": {
            "type": "record[]",
            "fields": {"on": "date", "x": {"type": "number", "nullable": True}},
        },
        "z": "complex",
    }
    assert cli("run", "p", cwd=tmp_path).returncode == 0
