import sys
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

import formulet
from formulet.program import Program
from formulet.sandbox.sandbox import Sandbox, recipe
from formulet.workers.pool import Pool
from support import alive, eventually


@pytest.fixture(scope="module")
def impatient():
    with formulet.Runner(timeout_seconds=0.4) as runner:
        yield runner


@pytest.fixture(scope="module")
def patient():
    with formulet.Runner(timeout_seconds=60, memory_mb=96) as runner:
        yield runner


@pytest.mark.parametrize(
    "code",
    [
        "while (true) {}",
        "for (;;) try { for (;;); } catch {}",
        "for (;;) console.log('again')",
        "return { get y() { for (;;); } }",
        "throw { get y() { for (;;); } }",
        "Promise.resolve().then(() => { for (;;); }); return 1",
        "(async () => { for (;;) await 0 })(); return 1",
        "Array['fromAs' + 'ync']([1], () => { for (;;); }); return 1",
        "return /^(a+)+$/.test('a'.repeat(60) + 'b')",
        "const a = []; a[2 ** 32 - 2] = 1; for (;;) a.lastIndexOf(2)",
        "return (7n ** 100000000n) % 5n",
    ],
)
def test_a_runaway_is_ended_and_its_worker_with_it(impatient, coin, code):
    assert impatient.run(coin, code="return 1").result == 1
    [worker] = impatient._edited._pool.pids
    outcome = impatient.run(coin, code=code)
    assert outcome.status == "timeout"
    assert "0.4 s" in outcome.error.message
    assert "timeout_seconds" in outcome.error.message
    assert not alive(worker)
    assert impatient.run(coin, code="return 2").result == 2


@pytest.mark.parametrize(
    "code",
    [
        "return new Float64Array(3e8).fill(2).length",
        "const all = []; for (;;) all.push(new Float64Array(1e5).fill(1))",
        "const all = []; for (;;) all.push([all.length])",
        "const all = new Map(); for (let i = 0; ; i++) all.set(i, i)",
        "return Array(3e8).fill(0.1).length",
        "return 'ab'.repeat(2 ** 27).split('').length",
        "let text = 'a'; for (;;) text += text",
        "new ArrayBuffer(1, { maxByteLength: 2e9 }).resize(2e9)",
    ],
)
def test_memory(patient, coin, code):
    outcome = patient.run(coin, code=code)
    assert outcome.status == "memory"
    assert "96 MB" in outcome.error.message
    assert patient.run(coin, code="return new Float64Array(5e6).fill(1).length").result == 5e6


def test_garbage_is_not_held_against_a_run(patient, coin):
    code = "let t = 0; for (let i = 0; i < 60; i++) t += Array(1e6).fill(0.5).length; return t"
    assert patient.run(coin, code=code).result == 6e7


def test_memory_is_limited_where_the_kernel_does_not_help():
    """As on macOS and Windows."""
    settings = formulet.Settings(timeout_seconds=60, memory_mb=64)
    pool = Pool(recipe(settings, confine=False), 1)
    try:
        code = "const all = []; while (all.length < 200) all.push(new Float64Array(1e6).fill(1)); for (;;);"
        assert Sandbox(pool, settings).run(Program(code), {}).status == "memory"
    finally:
        pool.close()


def test_memory_is_watched_in_a_confined_worker_too(monkeypatch):
    """As under gVisor, which confines a process but applies RLIMIT_DATA only to brk."""
    monkeypatch.syspath_prepend(Path(__file__).parent)
    settings = formulet.Settings(timeout_seconds=60, memory_mb=64)
    pool = Pool(replace(recipe(settings), module="uncapped_worker"), 1)
    try:
        code = "const all = []; while (all.length < 200) all.push(new Float64Array(1e6).fill(1)); for (;;);"
        assert Sandbox(pool, settings).run(Program(code), {}).status == "memory"
    finally:
        pool.close()


def test_why_confinement_failed_is_logged(tmp_path, monkeypatch, caplog):
    (tmp_path / "pyseccomp.py").write_text("raise RuntimeError('Unable to find libseccomp')")
    monkeypatch.syspath_prepend(tmp_path)
    with formulet.Runner() as runner:
        assert not runner.confined
    assert "libseccomp" in caplog.text or sys.platform != "linux"


def test_a_worker_that_a_run_left_large_is_replaced(coin):
    with formulet.Runner() as runner:
        assert runner.run(coin, code="return Array(1.2e7).fill(0.5).length").status == "ok"

        def small():
            try:
                return all(
                    psutil.Process(p).memory_info().rss < 120e6 for p in runner._edited._pool.pids
                )
            except psutil.NoSuchProcess:
                return False

        eventually(small)


def test_one_bad_input_costs_only_its_own_outcome(impatient, coin):
    code = """if (input.p === 0.5) for (;;);
    if (input.p === 0.6) new Float64Array(1e9);
    if (input.p === 0.7) Promise.resolve().then(() => { for (;;); });
    if (input.p === 0.8) throw new Error("no");
    return input.p"""
    inputs = [{"p": n / 100} for n in range(100)]
    inputs[3] = {"p": "high"}
    outcomes = impatient.run_many(coin, inputs, code=code)
    bad = {3: "invalid_input", 50: "timeout", 60: "memory", 70: "timeout", 80: "threw"}
    assert [o.status for o in outcomes] == [bad.get(n, "ok") for n in range(100)]
    assert [o.result for o in outcomes] == [None if n in bad else n / 100 for n in range(100)]


def test_each_input_of_a_batch_has_the_whole_time_limit(patient, coin):
    code = "let t = 0; for (let i = 0; i < 4e8 * input.p; i++) t = (t + i) % 7; return input.p"
    assert [
        o.result for o in patient.run_many(coin, [{"p": 0}, {"p": 0.5}, {"p": 0}], code=code)
    ] == [0, 0.5, 0]


def test_code_over_its_limit_is_refused(runner, coin):
    outcome = runner.run(coin, code="return 1" + " " * 65536)
    assert outcome.status == "invalid_input"
    assert "code_kb" in outcome.error.fields["code"]


def test_settings_come_from_the_environment(monkeypatch):
    monkeypatch.setenv("FORMULET_MEMORY_MB", "99")
    assert formulet.Runner().settings.memory_mb == 99
    assert formulet.Runner(memory_mb=77).settings.memory_mb == 77
    monkeypatch.setenv("FORMULET_TIMEOUT_SECONDS", "nan")
    with pytest.raises(ValueError, match="FORMULET_TIMEOUT_SECONDS"):
        formulet.Runner()
