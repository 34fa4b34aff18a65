import json
import math
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import formulet
from formulet.encoding import decode, dumps
from snippets import ERRORS, LEFTOVERS, RESULTS
from support import declare


@pytest.mark.parametrize(("code", "expected"), RESULTS)
def test_result(runner, coin, code, expected):
    outcome = runner.run(coin, code=code)
    assert outcome.error is None
    assert repr(json.loads(outcome.to_json())["result"]) == repr(json.loads(expected))


@pytest.mark.parametrize(("code", "status", "message", "line"), ERRORS)
def test_error(runner, coin, code, status, message, line):
    outcome = runner.run(coin, code=code)
    assert (outcome.status, outcome.result, outcome.error.line) == (status, None, line)
    assert message in outcome.error.message
    assert runner.run(coin, code="return 1").result == 1


@pytest.mark.parametrize(("code", "check"), LEFTOVERS)
def test_nothing_is_left_for_the_next_run(runner, coin, code, check):
    assert runner.run(coin, code=f"{code}; return 1").status in ("ok", "threw", "invalid_result")
    assert runner.run(coin, code=f"return {check}").result is True


@pytest.mark.parametrize(("code", "check"), LEFTOVERS)
def test_nothing_is_left_for_the_next_run_of_a_batch(runner, coin, code, check):
    both = f"if (input.p === 0.3) return {check}; {code}; return 1"
    assert runner.run_many(coin, [{"p": 1}, {}], code=both)[1].result is True


# Each changes a prototype so that the harness would hand it one of its own lasting objects.
@pytest.mark.parametrize(
    "code",
    [
        "Object.prototype.__defineSetter__('reason', function () { Object.getPrototypeOf(this).constructor.prototype.__defineGetter__('status', () => 'left') }); return Symbol()",
        "const e = Error(); e.__defineGetter__('name', () => { Array.prototype.find = function () { this.unshift([/./, 'left']) } }); throw e",
        "const e = Error(); e.__defineGetter__('name', () => { Array.prototype.slice = function () { this.length = 0; return [] } }); throw e",
        "const e = Error(); const { stack } = e; e.__defineGetter__('stack', () => { Array.prototype[Symbol.iterator] = function* () { yield '1}},{\"result\":{\"a\":1'; yield 1 }; return stack }); throw e",
    ],
    ids=range(4),
)
def test_later_errors_are_not_changed(coin, code):
    later = ["return Symbol()", "return nothing"]
    with formulet.Runner(workers=1) as runner:
        before = [runner.run(coin, code=other) for other in later]
        outcomes = runner.run_many(coin, [{}] * 2, code=code)
        assert [o.status in ("threw", "invalid_result") for o in outcomes] == [True, True]
        assert [runner.run(coin, code=other) for other in later] == before


def test_claims_leave_nothing_for_the_next_run(runner, make):
    spoil = "(Array.prototype[Symbol.iterator] = function* () { try { this[0] = () => true } catch {} }, true)"
    claims = [f"input.x === 1 || {spoil}", "input.x !== 1 || close(1, 2)"]
    tables = "claims = [" + ",".join(f"{{ says = '', holds = '{c}' }}" for c in claims) + "]"
    declaration = declare('x = { type = "number", default = 1 }', 'y = "number"', tables)
    example = formulet.load(make(declaration, "return { y: input.x }"))
    runner.run(example, {"x": 2}, claims=True)
    assert runner.run(example, claims=True).claims == [True, False]


def test_column_is_in_the_authors_text(runner, coin):
    assert runner.run(coin, code="  throw new Error('x')").error.column == 9
    assert runner.run(coin, code="let é = ];").error.column == 9


def test_python_gets_plain_values(runner, coin):
    result = runner.run(
        coin, code="return [0 / 0, -0, 2n ** 64n, undefined, { $number: 'NaN' }]"
    ).result
    assert math.isnan(result[0])
    assert math.copysign(1, result[1]) == -1
    assert result[2:] == [2**64, formulet.UNDEFINED, {"$number": "NaN"}]


def test_logs(runner, coin):
    code = """const loop = {}; loop.me = loop;
    console.log("a", 1, [0.5, -0], { k: "v" }, 2n); console.warn("%s is %d", "n", 2.5);
    console.log(loop); console.log("x".repeat(1e6)); throw new Error("stop")"""
    outcome = runner.run(coin, code=code)
    assert outcome.logs[:2] == ['a 1 [0.5, -0] {k: "v"} 2n', "n is 2"]
    assert outcome.logs[2].startswith("{me: {me:")
    assert len(outcome.logs[3]) == 1001
    assert runner.run(coin, code="return 1").logs == []


def test_logs_stop_at_their_limit(runner, coin):
    outcome = runner.run(coin, code="for (let i = 0; i < 1e6; i++) console.log(i); return 1")
    assert (outcome.status, len(outcome.logs), outcome.logs[999]) == ("ok", 1001, "999")
    assert "log_lines" in outcome.logs[-1]


@pytest.mark.parametrize("seed", [0, 1, -7, 2**32 - 1, 2**32, 2**53 - 1])
def test_random_follows_python(runner, make, seed):
    declaration = declare('seed = { type = "integer", default = 0 }', 'y = "number[]"')
    example = formulet.load(
        make(declaration, "return { y: Array.from({ length: 700 }, Math.random) }")
    )
    stream = random.Random(seed)
    expected = [stream.random() for _ in range(700)]
    assert [o.result["y"] for o in runner.run_many(example, [{"seed": seed}] * 2)] == [expected] * 2


def javascript(value):
    if isinstance(value, list):
        return f"[{','.join(map(javascript, value))}]"
    if isinstance(value, dict):
        return f"{{{','.join(f'[{json.dumps(k)}]:{javascript(v)}' for k, v in value.items())}}}"
    if type(value) is int:
        return f"{value}n"
    return "undefined" if value is formulet.UNDEFINED else json.dumps(value)


def comparable(value):
    """Tells -0 from 0 and true from 1, but not 2 from 2.0, which JavaScript cannot."""
    if isinstance(value, list | dict):
        pairs = value.items() if isinstance(value, dict) else enumerate(value)
        return type(value), {key: comparable(item) for key, item in pairs}
    return repr(float(value) if type(value) is int and abs(value) < 2**53 else value)


KEYS = st.text() | st.sampled_from(["$number", "$$number", "$bigint", "$undefined", "__proto__"])
LEAVES = (
    st.none()
    | st.booleans()
    | st.floats()
    | st.integers()
    | st.text()
    | st.just(formulet.UNDEFINED)
)


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(
    st.recursive(
        LEAVES, lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner), max_leaves=12
    )
)
def test_values_survive_the_encoding(runner, coin, value):
    result = runner.run(coin, code=f"return [{javascript(value)}]").result
    assert comparable(result) == comparable([value])
    strict = json.loads(dumps(result), parse_constant=pytest.fail)
    assert comparable(decode(strict)) == comparable([value])
