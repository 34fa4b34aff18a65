from unittest import mock

import pytest

import formulet
from formulet.workers.worker import Worker
from support import declare

# By the input's last digit. Most batches then hold several kinds of outcome.
MIXED = """const kind = input.n % 10;
if (kind === 1) console.log("saw", input.n);
if (kind === 2) return { y: "text" };
if (kind === 3) return { y: -Infinity };
if (kind === 4) throw new Error("four");
if (input.n === 305 || input.n === 705)
  throw "no stack";
if (input.n === 506) delete Array.prototype.sort;
return { y: [input.n].sort?.()[0] ?? -1 };"""


@pytest.fixture(scope="module")
def narrow():
    """With one worker, a batch that waited for another would wait for ever."""
    with formulet.Runner(workers=1) as runner:
        yield runner


def test_a_batch_gives_what_single_runs_give(narrow, make):
    declaration = declare('n = { type = "integer", min = 0, default = 0 }')
    example = formulet.load(make(declaration, MIXED))
    inputs = [{"n": -1 if n % 97 == 50 else n} for n in range(900)]
    outcomes = narrow.run_many(example, iter(inputs))
    assert outcomes == [narrow.run(example, input) for input in inputs]
    assert [outcomes[n].result for n in (506, 507, 899)] == [{"y": -1}, {"y": 507}, {"y": 899}]
    assert (outcomes[705].error.line, outcomes[871].logs) == (7, ["saw 871"])
    assert [outcomes[n].status for n in (50, 892)] == ["invalid_input", "invalid_result"]


def test_a_syntax_error_is_placed_for_every_input(narrow, coin):
    outcomes = narrow.run_many(coin, [{}] * 400, code="let a;\nlet b = ];")
    assert [(o.status, o.error.line) for o in outcomes] == [("syntax_error", 2)] * 400


def test_large_inputs_are_not_sent_all_at_once(narrow, make):
    declaration = declare('s = { type = "string", default = "" }', 'y = "string"')
    example = formulet.load(make(declaration, "return { y: input.s.repeat(3) }"))
    with mock.patch.object(Worker, "ask", autospec=True, side_effect=Worker.ask) as ask:
        outcomes = narrow.run_many(example, [{"s": "a" * 200_000}] * 40)
    assert [len(outcome.result["y"]) for outcome in outcomes] == [600_000] * 40
    assert max(len(call.args[1]) for call in ask.call_args_list) < 500_000


def test_no_inputs_give_no_outcomes(narrow, coin):
    assert narrow.run_many(coin, []) == []


@pytest.mark.parametrize("repeats", [1, 5000])
def test_short_and_long_requests_carry_any_text(narrow, make, repeats):
    declaration = declare('s = { type = "string", default = "" }', 'y = "string"')
    example = formulet.load(make(declaration, "return { y: input.s }"))
    text = "\"'\\\0\n\u2028`${é}𝛿" * repeats
    assert narrow.run(example, {"s": text}).result == {"y": text}
