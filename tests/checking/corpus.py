"""Realistic faults. Each is invisible at its default input, and has a corrected twin."""

from typing import NamedTuple

from support import declare, returning


class Fault(NamedTuple):
    inputs: str
    wrong: str
    right: str
    python: str
    type: str = '"number"'

    def files(self, expression):
        sizes = "sizes.n = { min = 1, max = 20 }"
        names = ", ".join(line.partition(" ")[0] for line in self.inputs.splitlines())
        snippet = f"const {{ {names} }} = input;\n{HELPERS}\nreturn {{ y: {expression} }};"
        scope = f"(lambda {names}: {self.python})(*input.model_dump().values())"
        return declare(self.inputs, f"y = {self.type}", sizes), snippet, returning(scope, IMPORTS)


HELPERS = """const sum = (xs) => xs.reduce((s, t) => s + t);
const mean = (xs) => sum(xs) / xs.length;
const range = (count) => Array.from({ length: count }, (_, i) => i);"""
IMPORTS = "import statistics\nfrom fractions import Fraction as F"
NEAR_ZERO = '{ type = "number", tolerance = { atol = 1e-12 } }'


def spec(name, type, default, low=None, high=None, more=""):
    bounds = "" if low is None else f", min = {low}, max = {high}"
    shape = ', shape = ["n"]' if "[]" in type else ""
    return f'{name} = {{ type = "{type}", default = {default}{bounds}{shape}{more} }}\n'


def number(*arguments, **more):
    return spec(arguments[0], "number", *arguments[1:], **more)


def integer(*arguments):
    return spec(arguments[0], "integer", *arguments[1:])


def numbers(default, low, high, more=""):
    return spec("v", "number[]", default, low, high, more)


def median(order, even):
    return f"((s, k) => (s.length % 2 ? s[k] : {even}))(v.toSorted({order}), v.length >> 1)"


ASCENDING, MIDDLE = "(a, b) => a - b", "(s[k - 1] + s[k]) / 2"

FAULTS = {
    "sorts as text": Fault(
        numbers([3, 1, 2], 0, 100),
        median("", MIDDLE),
        median(ASCENDING, MIDDLE),
        "statistics.median(v)",
    ),
    "median of an even count": Fault(
        numbers([3, 1, 2], 0, 100),
        median(ASCENDING, "s[k]"),
        median(ASCENDING, MIDDLE),
        "statistics.median(v)",
    ),
    "sorts its input in place": Fault(
        numbers([1, 2, 3], 0, 9),
        f"v.sort({ASCENDING}).at(-1) - v[0]",
        "Math.max(...v) - v[0]",
        "max(v) - v[0]",
    ),
    "remainder of a negative": Fault(
        integer("a", 9, -100, 100), "a % 7", "((a % 7) + 7) % 7", "a % 7"
    ),
    "odd test on a negative": Fault(
        integer("a", 3), "a % 2 === 1", "a % 2 !== 0", "a % 2 == 1", '"boolean"'
    ),
    "truncates for floor": Fault(
        integer("a", 9), "Math.trunc(a / 4)", "Math.floor(a / 4)", "a // 4"
    ),
    "rounds halves up": Fault(
        number("x", 1.2, 0, 50),
        "Math.round(x)",
        "x % 1 === 0.5 ? 2 * Math.round(x / 2) : Math.round(x)",
        "round(x)",
    ),
    "rounds negative halves up": Fault(
        number("x", 1.2, -50, 50),
        "Math.round(x)",
        "Math.sign(x) * Math.round(Math.abs(x))",
        "math.copysign(math.floor(abs(F(x)) + F(1, 2)), x)",
    ),
    "adds a half to round": Fault(
        number("x", 1.2, 0, 50),
        "Math.floor(x + 0.5)",
        "Math.round(x)",
        "math.floor(F(x) + F(1, 2))",
    ),
    "floors with a 32-bit or": Fault(
        number("x", 2.5, 0, 1e10), "x | 0", "Math.floor(x)", "math.floor(x)"
    ),
    "shifts for a power of two": Fault(
        integer("k", 3, 0, 50), "1 << k", "2 ** k", "2**k", '"integer"'
    ),
    "halves with a shift": Fault(
        integer("a", 9, 0, 10**10), "a >> 1", "Math.floor(a / 2)", "a // 2"
    ),
    "caret for a power": Fault(
        integer("a", 1, 0, 9) + integer("k", 0, 0, 9), "a ^ k", "a ** k", "a**k"
    ),
    "product past 2^53": Fault(
        integer("a", 3, 0, 10**10),
        "(a * a) % 1000003",
        "Number(BigInt(a) ** 2n % 1000003n)",
        "a * a % 1000003",
        '"integer"',
    ),
    "factorial past 2^53": Fault(
        integer("k", 5, 0, 30),
        "range(k).reduce((p, i) => p * (i + 1), 1)",
        "range(k).reduce((p, i) => p * BigInt(i + 1), 1n)",
        "math.factorial(k)",
        '"integer"',
    ),
    "parseInt of a tiny number": Fault(
        number("x", 2.5, 0, 100), "parseInt(x)", "Math.trunc(x)", "int(x)"
    ),
    "softmax overflows": Fault(
        numbers([1, 2], -1000, 1000),
        "Math.log(sum(v.map(Math.exp)))",
        "Math.max(...v) + Math.log(sum(v.map((x) => Math.exp(x - Math.max(...v)))))",
        "__import__('numpy').logaddexp.reduce(v)",
        NEAR_ZERO,
    ),
    "one-pass variance": Fault(
        numbers([1, 2, 4], 0, 1e6),
        "mean(v.map((x) => x * x)) - mean(v) ** 2",
        "mean(v.map((x) => (x - mean(v)) ** 2))",
        "statistics.pvariance(v)",
        NEAR_ZERO,
    ),
    "n for n - 1": Fault(
        numbers([2, 2], 0, 10),
        "mean(v.map((x) => (x - mean(v)) ** 2))",
        "sum(v.map((x) => (x - mean(v)) ** 2)) / Math.max(v.length - 1, 1)",
        "statistics.variance(v) if v[1:] else 0",
        NEAR_ZERO,
    ),
    "log of one plus": Fault(
        number("x", 0.5, 0, 1), "Math.log(1 + x)", "Math.log1p(x)", "math.log1p(x)"
    ),
    "exp less one": Fault(
        number("x", 0.5, -5, 5), "Math.exp(x) - 1", "Math.expm1(x)", "math.expm1(x)"
    ),
    "one less cosine": Fault(
        number("x", 1, -3, 3),
        "1 - Math.cos(x)",
        "2 * Math.sin(x / 2) ** 2",
        "2 * math.sin(x / 2) ** 2",
    ),
    "cancelling root": Fault(
        number("b", 3, 2, 1e7),
        "(b - Math.sqrt(b * b - 4)) / 2",
        "2 / (b + Math.sqrt((b - 2) * (b + 2)))",
        "math.exp(-math.acosh(b / 2))",
    ),
    "zero times log zero": Fault(
        numbers([0.5, 0.5], 0, 1, ", sums_to = 1"),
        "-sum(v.map((p) => p * Math.log(p)))",
        "-sum(v.map((p) => p && p * Math.log(p)))",
        "-math.fsum(p * math.log(p) for p in v if p)",
    ),
    "strict at a constant": Fault(
        number("x", 1, 0, 100), "x < 37.25 ? 0 : 1", "x <= 37.25 ? 0 : 1", "int(x > 37.25)"
    ),
    "strict between inputs": Fault(
        number("x", 0.2, 0, 9) + number("t", 0.7, 0, 9), "x < t", "x <= t", "x <= t", '"boolean"'
    ),
    "strict within a list": Fault(
        numbers([1, 3], 0.001, 99) + number("t", 2, 0.002, 98),
        "v.filter((x) => x < t).length",
        "v.filter((x) => x <= t).length",
        "sum(x <= t for x in v)",
    ),
    "last of equal maxima": Fault(
        numbers([1, 3, 2], -9, 9),
        "v.lastIndexOf(Math.max(...v))",
        "v.indexOf(Math.max(...v))",
        "v.index(max(v))",
    ),
    "maximum starts from zero": Fault(
        numbers([1, 3], -9, 9), "v.reduce((a, b) => Math.max(a, b), 0)", "Math.max(...v)", "max(v)"
    ),
    "zero taken for missing": Fault(number("x", 2, -5, 5), "x || 1", "x ?? 1", "x"),
    "rate of zero": Fault(
        number("r", 0.05, -0.5, 1),
        "Math.expm1(10 * Math.log1p(r)) / r",
        "r ? Math.expm1(10 * Math.log1p(r)) / r : 10",
        "sum((1 + F(r)) ** i for i in range(10))",
    ),
    "cube root of a negative": Fault(
        number("x", 8), "x ** (1 / 3)", "Math.cbrt(x)", "math.cbrt(x)"
    ),
    "log base ten by division": Fault(
        integer("a", 50, 1, 10**9),
        "Math.floor(Math.log(a) / Math.LN10)",
        "String(a).length - 1",
        "len(str(a)) - 1",
    ),
    "only the longest list": Fault(
        numbers([1], 0, 9), "sum(v.slice(0, 19))", "sum(v)", "math.fsum(v)"
    ),
    "counts UTF-16 units": Fault(
        spec("s", "string", '"abc"'), "s.length", "[...s].length", "len(s)"
    ),
}
