import pytest

import formulet
from formulet.analysis.flow import flow
from support import declare

INPUTS = "\n".join(
    f'{name} = {{ type = "integer", default = 1 }}' for name in ("a", "b", "c", "seed")
)


def steps(make, code):
    return {step.name: step for step in flow(formulet.load(make(declare(INPUTS), code)))}


def inputs_feeding(found, name):
    reached = [name]
    for each in reached:
        reached += [used for used in found[each].uses if used not in reached]
    return " ".join(sorted(each[6:] for each in reached if each.startswith("input.")))


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("const s = [input.a]; const f = (k) => s.map((x) => x * k); const y = f(2)", "a"),
        ("const y = f(input.b); function f(k) { return k + input['a'] }", "a b"),
        ("const f = (k) => k; const other = f(input.a); const y = f(input.b)", "b"),
        ("const a = input.a; const y = [input.b].map((a) => a)", "b"),
        ("const x = input.a; let y; { const x = input.b; y = x }", "b"),
        ("const f = (input) => input.a; const y = f({ a: input.c })", "c"),
        ("const { a, b: y, c } = input", "b"),
        ("const { a: y = input.c } = input", "a c"),
        ("const [x, y] = [input.a, input.b]", "b"),
        ("let x = input.a, y = 0; [x, y] = [input.b, x]", "a b"),
        ("let y = 0; for (let i = 0; i < input.a; i++) y += input.b", "a b"),
        ("let y = 0; for (const x of [input.a]) y++", "a"),
        ("let y = 0; while (true) { y++; if (y > input.c) break }", "c"),
        ("let y = 0; if (input.a) y = 1; else y = input.b", "a b"),
        ("if (input.a) { var y = input.b }", "a b"),
        ("const y = []; y.push(input.a)", "a"),
        ("const y = []; [input.a].forEach((x) => y.push(x))", "a"),
        ("const y = [[0]]; for (const row of y) row[0] = input.b", "b"),
        ("const y = [[0]]; y.forEach((row) => { row[input.a] = 1 })", "a"),
        ("const y = []; const add = (list, x) => list.push(x); add(y, input.c)", "c"),
        ("let y = 0; const bump = () => y++; if (input.a) bump()", "a"),
        ("const y = {}; Object.assign(y, { k: input.b })", "b"),
        ("const y = Math.random()", "seed"),
        ("const y = Object.values(input)", "a b c seed"),
        ("const y = { a: 1 }.a // input.a", ""),
        ("if (input.a) return { y: input.b }; const y = 1", "a b"),
        ("const y = 1; const out = { y: input.c }; return { ...out }", "c"),
    ],
)
def test_what_feeds_a_result(make, code, expected):
    assert inputs_feeding(steps(make, code + "\nreturn { y };"), "result.y") == expected


def test_kinds_and_lines(make):
    found = steps(
        make,
        "const k = 2;\nconst f = (x) => k * x;\nlet t = 0;\nt += f(input.a);\nreturn { y: t };",
    )
    assert [(s.name, s.kind, s.uses, s.lines) for s in found.values()][4:] == [
        ("k", "constant", [], [1]),
        ("f", "function", ["k"], [2]),
        ("t", "calculated", ["f", "input.a"], [3, 4]),
        ("result.y", "result", ["t"], [5]),
    ]


@pytest.mark.parametrize(
    "code",
    ["", "const = ;", "return (", "return ()", "return { y: " + "1 + " * 8000 + "1 }"],
    ids=len,
)
def test_any_text_has_a_flow(make, code):
    assert "result.y" in steps(make, code)
