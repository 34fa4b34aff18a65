"""No object that outlasts a run may reach a snippet unfrozen."""

import json
import re
from pathlib import Path

import pytest

import formulet
from formulet.sandbox.harness_source import harness_source
from snippets import ERRORS, RESULTS

NAMES = sorted({*re.findall(r"[a-zA-Z_]\w*", harness_source()), "has", "set", "get"})
MARKING = (
    Path(__file__).with_name("marking.js").read_text().replace("NAMES.", f"{json.dumps(NAMES)}.")
)
FURTHER = [
    "throw rearming(new TypeError('x'))",
    "try { nothing } catch (error) { throw rearming(error) }",
    "console.log('%s', [1], new Map([[1, {}]]), new Set([2])); console.assert(false); return 1",
    "return ['x' in Date, 'x' in Intl.Collator, Date(), new Date(1, 2).toLocaleString()]",
    "return [...new Intl.Segmenter().segment('ab')].length",
]


@pytest.fixture(scope="module")
def narrow():
    with formulet.Runner(workers=1, timeout_seconds=20) as runner:
        yield runner


def marked_before(runner, coin, code):
    outcomes = [runner.run(coin, {"p": p}, code=f"{MARKING}\n{code}", claims=True) for p in (0, 1)]
    assert {outcome.status for outcome in outcomes}.isdisjoint({"syntax_error", "internal"})
    return [line for outcome in outcomes for line in outcome.logs if "marked before" in line]


def test_nothing_that_a_run_marks_comes_back(narrow, coin):
    codes = [case[0] for case in RESULTS] + [
        c[0] for c in ERRORS if c[1] in ("threw", "invalid_result")
    ]
    assert [code for code in codes + FURTHER if marked_before(narrow, coin, code)] == []


def test_marking_does_not_cost_the_worker(narrow, coin):
    narrow.run(coin, code="return 1")
    before = narrow._edited._pool.pids
    marked_before(narrow, coin, FURTHER[0])
    assert narrow._edited._pool.pids == before


def test_a_mark_from_another_run_would_be_seen(narrow, coin):
    code = "const old = []; old[MARK] = 'another run'; old.map(String); return 1"
    assert marked_before(narrow, coin, code)
