"""An example with every kind of value in it, on both sides."""

KINDS = """title = "Kinds"
sizes.m = { min = 1, max = 3 }

[inputs]
amount = { type = "decimal", places = 2, min = 0, max = 2e6, default = 250000, unit = "$" }
start = { type = "date", min = 1990-01-01, max = 2060-12-31, default = 2024-01-31 }
rate = { type = "number", min = 1e-5, max = 1, default = 0.01, scale = "log", display = ".2%" }
n = { type = "integer", min = 1, max = 9, default = 5 }
k = { type = "integer", min = 1, max = "n", default = 2 }
A = { type = "number[][]", shape = ["m", "m"], min = -9, max = 9, symmetric = true, default = [[2, 1], [1, 2]] }
z = { type = "complex", min = -5, max = 5, default = { re = 3, im = 4 } }
cap = { type = "number", min = 0, max = 9, nullable = true }
knots = { type = "integer[]", min = 0, max = 9, sorted = true, distinct = true, default = [1, 3] }
words = { type = "string[]", sorted = true, default = [] }
who = { type = "record", fields = { age = { type = "integer", min = 0, max = 120 }, lambda = "boolean" }, default = { age = 30, lambda = true } }

[inputs.points]
type = "record[]"
shape = ["k"]
default = [{ x = 1, kind = "a" }, { x = 3, kind = "b", due = 2024-03-01 }]

[inputs.points.fields]
x = { type = "number", min = -5, max = 5, label = "Across", symbol = 'x_i', unit = "m" }
kind = { type = "string", choices = ["a", "b"] }
due = { type = "date", nullable = true }

[[requires]]
says = 'The first $x$ is not 4.'
holds = "input.points[0].x !== 4"

[results]
total = { type = "decimal", places = 2 }
next = "date"
share = { type = "number", nullable = true, display = ".1%" }
square = "complex"
counts = { type = "integer[][]", names = [["a", "b"], ["left", "right"]] }
pair = { type = "integer[]", names = ["knots", "words"] }
person = { type = "record", fields = { age = "integer", lambda = "boolean" } }
rows = { type = "record[]", shape = ["k"], fields = { due = { type = "date", nullable = true }, x = { type = "number", unit = "m" }, kind = "string" } }
trace = "number"
"""
KINDS_SNIPPET = """const { z, points } = input;
console.log(JSON.stringify(input));
const count = (kind, right) => points.filter((p) => p.kind === kind && p.x > 0 === right).length;
return {
  total: Math.round(100 * input.amount * input.n) / 100,
  next: new Date(Date.parse(input.start) + 864e5).toISOString().slice(0, 10),
  share: input.cap === null ? null : input.cap * input.rate,
  square: { re: z.re * z.re - z.im * z.im, im: 2 * z.re * z.im },
  counts: ["a", "b"].map((kind) => [count(kind, false), count(kind, true)]),
  pair: [input.knots.length, input.words.length],
  person: input.who,
  rows: points,
  trace: input.A.reduce((sum, row, i) => sum + Math.abs(row[i]), 0),
};
"""
KINDS_REFERENCE = """from dataclasses import dataclass
from datetime import timedelta


@dataclass
class Person:
    age: int
    lambda_: bool


def reference(input):
    assert all(row == list(column) for row, column in zip(input.A, zip(*input.A)))
    assert input.knots == sorted(set(input.knots)) and len(input.points) == input.k <= input.n
    assert input.points[0].x != 4
    return {
        "total": input.amount * input.n,
        "next": input.start + timedelta(days=1),
        "share": None if input.cap is None else input.cap * input.rate,
        "square": input.z**2,
        "counts": [
            [sum(p.kind == kind and (p["x"] > 0) == right for p in input.points) for right in (0, 1)]
            for kind in "ab"
        ],
        "pair": (len(input.knots), len(input.words)),
        "person": Person(input.who.age, input.who.lambda_),
        "rows": input.points,
        "trace": sum(abs(row[i]) for i, row in enumerate(input.A)),
    }
"""
