"""A verdict depends on its example alone, and a reference leaves nothing running."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import formulet
from support import FORMULET, alive, cli, declare, eventually, returning, run


@pytest.fixture(params=["fork", "no fork"])
def new_runner(request, monkeypatch):
    if request.param == "no fork":
        monkeypatch.delattr(os, "fork", raising=False)
    return formulet.Runner


def example(make, ours, theirs, before="", type="number", **files):
    declaration = declare(results=f'y = "{type}"')
    return formulet.load(
        make(declaration, f"return {{ y: {ours} }}", returning(theirs, before), **files)
    )


def said(runner, example):
    return " ".join(map(str, runner.run(example, verify=True).verdict.differences))


# What one reference does, and an expression that is true in a process where it was not done.
LEAKS = [
    ("import decimal; decimal.getcontext().prec = 3", "__import__('decimal').getcontext().prec == 28"),
    ("import numpy; numpy.seterr(all='raise')", "numpy.geterr()['divide'] == 'warn'"),
    ("import numpy; numpy.pi = 3", "numpy.pi > 3"),
    ("math.tau = 6", "math.tau > 6"),
    ("import os; os.environ['LEFT'] = '1'", "'LEFT' not in __import__('os').environ"),
    ("import xml.dom", "not hasattr(__import__('xml'), 'dom')"),
    ("import scipy.constants", "'scipy' not in __import__('sys').modules"),
]  # fmt: skip


def test_no_reference_sees_what_another_did(new_runner, make):
    with new_runner(workers=1) as runner:
        for change, _ in LEAKS:
            assert said(runner, example(make, "1", "1", change)) == ""
        untouched = f"[{', '.join(check for _, check in LEAKS)}]"
        all_true = str([True] * len(LEAKS)).lower()
        assert said(runner, example(make, all_true, untouched, "import numpy", "boolean[]")) == ""


@pytest.mark.parametrize("name", ["statistics", "fractions", "json", "numpy"])
def test_a_module_beside_a_reference_comes_before_a_library(new_runner, make, name):
    with new_runner(workers=1) as runner:
        assert said(runner, example(make, "1", "1", f"import {name}")) == ""
        own = example(make, "7", f"{name}.N", f"import {name}", **{f"{name}_py": "N = 7"})
        assert said(runner, own) == ""


def test_helpers_of_one_name_on_different_paths(runner, make, tmp_path):
    for n in (1, 2):
        (tmp_path / f"lib{n}").mkdir()
        (tmp_path / f"lib{n}/common.py").write_text(f"N = {n}")
        before = f"import sys; sys.path.insert(0, '../../lib{n}'); import common"
        assert said(runner, example(make, n, "common.N", before)) == ""


def test_the_order_of_a_set_is_the_same_everywhere(new_runner, make):
    command = [sys.executable, "-c", "print(''.join(set('abcdefghijkl')))"]
    order = run(command, env={"PYTHONHASHSEED": "0"}).stdout.strip()
    with new_runner() as runner:
        joined = example(make, repr(order), "''.join(set('abcdefghijkl'))", type="string")
        assert said(runner, joined) == ""


@pytest.mark.parametrize("workers", [1, 2, 8])
def test_neighbours_do_not_change_a_check(make, tmp_path, workers):
    inputs = declare('x = { type = "number", min = 0, max = 10, default = 1 }')
    careless = "import decimal, statistics; decimal.getcontext().prec = 3"
    for n in range(3):
        make(inputs, "return { y: input.x }", returning("input.x", careless), id=f"a{n}")
    doubling = "def mean(xs): return 2 * sum(xs) / len(xs)"
    mean = returning("statistics.mean([input.x])", "import statistics")
    make(inputs, "return { y: input.x }", mean, id="b-wrong", statistics_py=doubling)
    exact = returning("Decimal(input.x) * 2", "from decimal import Decimal")
    make(inputs, "return { y: input.x * 2 }", exact, id="c")
    done = cli("check", "--workers", workers, "--cases", 50, cwd=tmp_path)
    assert "FAIL  b-wrong" in done.stdout
    assert done.stdout.endswith("4 passed, 1 failed\n")


SPINNING = """import os, subprocess, sys, time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

def spin():
    Path(f"{{os.getpid()}}.pid").touch()
    while True: pass

def detached():
    subprocess.Popen([sys.executable, "-c", "import reference; reference.spin()"], start_new_session=True)
    while not list(Path().glob("*.pid")): time.sleep(0.01)

def reference(input):
    {}
"""
IN_A_POOL = "with ProcessPoolExecutor(1) as pool: pool.submit(spin).result()"


def spinners(folder):
    return [int(path.stem) for path in folder.glob("*.pid")]


@pytest.mark.parametrize("body", [IN_A_POOL, "detached(); time.sleep(600)"])
def test_a_deadline_ends_the_whole_process_tree(new_runner, make, body):
    folder = make(reference=SPINNING.format(body))
    with new_runner(reference_timeout_seconds=2) as runner:
        assert "time limit" in said(runner, formulet.load(folder))
        [pid] = spinners(folder)
        eventually(lambda: not alive(pid))


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux hands orphans to a keeper.")
def test_a_crash_leaves_no_orphan(runner, make):
    folder = make(reference=SPINNING.format("detached(); os._exit(3)"))
    assert "exit code 3" in said(runner, formulet.load(folder))
    [pid] = spinners(folder)
    assert not alive(pid)


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_the_tree_ends_when_formulet_is_killed(make):
    folder = make(reference=SPINNING.format(IN_A_POOL))
    with subprocess.Popen([*FORMULET, "run", folder, "--verify"]) as parent:
        [pid] = eventually(lambda: spinners(folder))
        parent.send_signal(signal.SIGKILL)
    eventually(lambda: not alive(pid))


def test_a_reference_may_use_a_process_pool(new_runner, make):
    before = "from concurrent.futures import ProcessPoolExecutor\ndef two(): return 2"
    with new_runner() as runner:
        pooled = example(make, "2", "ProcessPoolExecutor(1).submit(two).result()", before)
        assert said(runner, pooled) == ""


@pytest.mark.parametrize("call", ["hoard()", "ProcessPoolExecutor(1).submit(hoard).result()"])
def test_memory_is_capped(new_runner, make, coin, call):
    before = """import time
from concurrent.futures import ProcessPoolExecutor
def hoard():
    kept = b'x' * 300_000_000
    time.sleep(600)"""
    with new_runner(reference_memory_mb=100, reference_timeout_seconds=60) as runner:
        assert "reference_memory_mb" in said(runner, example(make, "1", call, before))
        assert said(runner, coin) == ""


def test_a_slow_reference_holds_up_only_itself(make, coin):
    body = (
        "Path('started').touch() or [time.sleep(0.01) for _ in iter(Path('go').exists, True)] and 1"
    )
    slow = example(make, "1", body, "import time\nfrom pathlib import Path")
    with (
        formulet.Runner(workers=1, queue_size=0, reference_timeout_seconds=60) as runner,
        ThreadPoolExecutor(1) as thread,
    ):
        waiting = thread.submit(said, runner, slow)
        eventually((slow.folder / "started").exists)
        assert runner.run(slow, verify=True).status == "busy"
        assert said(runner, coin) == ""
        (slow.folder / "go").touch()
        assert waiting.result() == ""


def test_a_reference_that_died_while_idle_is_started_again(runner, make):
    noting = example(make, "1", "open('pid', 'w').write(str(os.getpid())) and 1", "import os")
    for _ in range(2):
        assert said(runner, noting) == ""
        os.kill(int((noting.folder / "pid").read_text()), signal.SIGTERM)


def test_only_so_many_references_stay_warm(make):
    before = "import os; open('pid', 'w').write(str(os.getpid()))"
    examples = [example(make, "1", "1", before) for _ in range(40)]
    with formulet.Runner() as runner:
        assert [said(runner, each) for each in examples] == [""] * 40
        assert sum(alive(int((each.folder / "pid").read_text())) for each in examples) == 32
