import asyncio
import functools
import json
import os
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from ctypes.util import find_library
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

import formulet
from formulet.sandbox.sandbox import recipe
from formulet.workers.pool import Pool
from support import FORMULET, alive, busy_children, eventually, run

posix = pytest.mark.skipif(os.name != "posix", reason="needs fork and signals")


@pytest.mark.skipif(
    not (find_library("seccomp") or os.environ.get("CI")), reason="needs libseccomp"
)
@pytest.mark.parametrize("confine", [True, False])
def test_the_kernel_confines_a_worker(tmp_path, monkeypatch, confine):
    monkeypatch.syspath_prepend(Path(__file__).parent)
    monkeypatch.setenv("API_TOKEN", "a-secret")
    (tmp_path / "private").write_text("private")
    pool = Pool(replace(recipe(formulet.Settings(), confine=confine), module="probe_worker"), 1)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        request = json.dumps({"file": str(tmp_path / "private"), "port": listener.getsockname()[1]})
        try:
            found = json.loads(pool.use(lambda worker: worker.ask(request.encode(), 30)))
            threads = Path(f"/proc/{pool.pids[0]}/task").iterdir()
            filtered = ["Seccomp:\t2" in (thread / "status").read_text() for thread in threads]
        finally:
            pool.close()
    # Unconfined, every attempt works, which shows that each is a fair test.
    assert found["allowed"] == (
        [] if confine else ["read", "write", "delete", "connect", "spawn", "signal"]
    )
    assert all(filtered) or not confine
    assert "a-secret" not in str(found["environment"])


def test_edited_code_has_workers_of_its_own(runner, coin):
    runner.run(coin)
    runner.run(coin, code="return 1")
    stored, edited = set(runner._stored._pool.pids), set(runner._edited._pool.pids)
    assert stored
    assert edited
    assert not stored & edited


def test_threads_get_their_own_answers(coin):
    with formulet.Runner() as runner, ThreadPoolExecutor(16) as threads:
        chances = [n / 2000 for n in range(2000)]
        outcomes = threads.map(lambda p: runner.run(coin, {"p": p}), chances)
        assert [o.result["variance"] for o in outcomes] == [p * (1 - p) for p in chances]


def test_inside_an_event_loop(runner, coin):
    async def main():
        return runner.run(coin, {"p": 0.5})

    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(asyncio.run, main()).result().result == {"variance": 0.25}


def test_a_worker_that_dies_while_idle_fails_no_run(coin):
    with formulet.Runner() as runner:
        for _ in range(3):
            assert runner.run(coin).status == "ok"
            for pid in runner._stored._pool.pids:
                psutil.Process(pid).kill()


def test_a_worker_that_dies_fails_only_its_own_run(coin):
    with formulet.Runner(timeout_seconds=60) as runner, ThreadPoolExecutor(1) as thread:
        doomed = thread.submit(runner.run, coin, code="for (;;);")
        [pid] = eventually(lambda: runner._edited._pool.pids)
        eventually(lambda: psutil.Process(pid).cpu_times().user > 0.6)
        assert runner.run(coin, code="return 1").result == 1
        psutil.Process(pid).kill()
        assert doomed.result().status == "internal"
        assert runner.run(coin, code="return 2").result == 2


def test_closing_ends_the_workers(coin):
    before = {child.pid for child in psutil.Process().children(recursive=True)}
    with formulet.Runner() as runner:
        runner.run(coin, verify=True)
        pids = {child.pid for child in psutil.Process().children(recursive=True)} - before
    assert len(pids) >= 2
    assert not any(map(alive, pids))
    with pytest.raises(RuntimeError, match="closed"):
        runner.run(coin)


def test_many_examples_share_a_worker(runner, make):
    examples = [formulet.load(make(snippet=f"return {{ variance: {n} }}")) for n in range(70)]
    assert [runner.run(e).result["variance"] for e in examples * 2] == [*range(70)] * 2


def test_a_short_script_needs_no_guard_and_no_close(coin, tmp_path):
    script = (
        f"import formulet\nprint(formulet.Runner().run(formulet.load({str(coin.folder)!r})).status)"
    )
    (tmp_path / "short.py").write_text(script)
    done = run([sys.executable, "-X", "dev", tmp_path / "short.py"])
    assert (done.returncode, done.stdout, done.stderr) == (0, "ok\n", "")


@posix
def test_after_a_fork(coin):
    script = f"""
import formulet, os, sys
runner, coin = formulet.Runner(timeout_seconds=0.3), formulet.load({str(coin.folder)!r})
runner.run(coin)
before = runner._stored._pool.pids
child = os.fork()
p = 0.5 if child else 1
assert all(runner.run(coin, {{"p": p}}).result["variance"] == p * (1 - p) for _ in range(300))
assert runner.run(coin, code="for (;;);").status == "timeout"
if not child:
    sys.exit()
assert os.waitpid(child, 0)[1] == 0
assert runner.run(coin).status == "ok" and runner._stored._pool.pids == before
"""
    done = run([sys.executable, "-W", "ignore::DeprecationWarning", "-c", script])
    assert (done.returncode, done.stderr) == (0, "")


@posix
@pytest.mark.parametrize(("sent", "code"), [(signal.SIGINT, 130), (9, -9)])
def test_a_busy_worker_ends_with_its_parent(make, sent, code):
    command = [*FORMULET, "run", make(snippet="for (;;);"), "--timeout-seconds", "600"]
    # A shell's background job inherits SIGINT ignored, as a terminal's command does not.
    as_in_a_terminal = functools.partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=as_in_a_terminal) as parent:
        [worker] = eventually(lambda: busy_children(parent.pid, 0.6))
        parent.send_signal(sent)
        assert parent.wait(30) == code
        eventually(lambda: not alive(worker.pid))
        assert parent.stderr.read() == b""
