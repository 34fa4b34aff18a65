import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed
from unittest import mock

import psutil
import pytest
import requests

from formulet.outcome import failure
from formulet.runner import Runner
from formulet_web import create_app
from formulet_web.service.settings import ServerSettings
from support import GALLERY, alive, busy_children, cli, eventually, free_port, serving, started

RUN = "/api/examples/bernoulli-variance/run"
posix = pytest.mark.skipif(os.name != "posix", reason="needs fork and signals")


def test_runaway_edits_fill_only_their_own_queue():
    with (
        serving(GALLERY, "--workers", 1, "--queue-size", 1, "--timeout-seconds", 3) as server,
        ThreadPoolExecutor(6) as threads,
    ):
        runaways = [
            threads.submit(requests.post, server.url + RUN, json={"code": "for (;;);"})
            for _ in range(6)
        ]
        first = next(as_completed(runaways)).result()
        assert (first.status_code, first.json()["status"], first.headers["Retry-After"]) == (
            503,
            "busy",
            "1",
        )
        assert requests.post(server.url + RUN).json()["status"] == "ok"
        assert not all(runaway.done() for runaway in runaways)
        assert (
            sorted(r.result().json()["status"] for r in runaways) == ["busy"] * 4 + ["timeout"] * 2
        )


@pytest.mark.parametrize(("proxies", "last"), [("0", 429), ("1", 200)])
def test_the_rate_limit_believes_only_a_trusted_proxy(proxies, last):
    settings = {"FORMULET_EDITS_PER_MINUTE": "2", "FORMULET_TRUSTED_PROXIES": proxies}
    with serving(GALLERY, env=os.environ | settings) as server:

        def edit(forwarded):
            return requests.post(
                server.url + RUN, json={"code": "return 1"}, headers={"X-Forwarded-For": forwarded}
            )

        replies = [edit(f"made-up-{n}, reader-a") for n in range(3)]
        assert [reply.status_code for reply in replies] == [200, 200, 429]
        assert int(replies[-1].headers["Retry-After"]) >= 1
        assert edit("reader-b").status_code == last
        assert requests.post(server.url + RUN).status_code == 200


@pytest.mark.parametrize(
    ("settings", "confined", "code"),
    [
        ({"host": "127.0.0.1"}, False, 200),
        ({"host": "0.0.0.0"}, False, 403),
        ({"host": "0.0.0.0"}, True, 200),
        ({"host": "127.0.0.1", "edited_code": False}, True, 403),
    ],
)
def test_where_edited_code_is_accepted(settings, confined, code):
    app = create_app(GALLERY, ServerSettings(**settings))
    with mock.patch.object(Runner, "confined", confined):
        assert app.test_client().post(RUN, json={"code": "return 1"}).status_code == code
    app.extensions["formulet"].close()


def test_a_broken_example_is_named_and_the_rest_are_served(make):
    collection = make(id="good").parent
    make("titel = 'x'", id="bad")
    with serving(collection, stderr=subprocess.PIPE) as server:
        assert (
            b"titel"
            in server.stderr.readline() + server.stderr.readline() + server.stderr.readline()
        )
        assert requests.post(f"{server.url}/api/examples/good/run").ok
        page = requests.get(f"{server.url}/examples/bad")
        assert page.status_code == 404
        assert "bad/example.toml:1: titel" in page.text
        assert str(collection) not in page.text


def test_a_page_is_not_kept_if_its_worker_was_lost():
    app = create_app(GALLERY)
    client, page = app.test_client(), "/examples/bernoulli-variance"
    try:
        with mock.patch.object(Runner, "run", return_value=failure("internal", "Try again.")):
            reply = client.get(page)
        assert (reply.status_code, reply.headers["Retry-After"]) == (503, "1")
        assert str(GALLERY) not in reply.text
        assert '"value">0.21<' in client.get(page).text
    finally:
        app.extensions["formulet"].close()


def test_a_port_in_use_is_refused(url):
    done = cli("serve", GALLERY, "--port", url.rpartition(":")[2])
    assert done.returncode == 2
    assert "Choose another --port" in done.stderr


@posix
def test_sigterm_finishes_the_requests_under_way():
    with serving(GALLERY, "--timeout-seconds", 3) as server, ThreadPoolExecutor(1) as thread:
        reply = thread.submit(requests.post, server.url + RUN, json={"code": "for (;;);"})
        eventually(lambda: busy_children(server.pid, 0.4, "v8_worker"))
        server.send_signal(signal.SIGTERM)
        assert reply.result().json()["status"] == "timeout"
        assert server.wait(60) == 0


@posix
@pytest.mark.parametrize("sent", [signal.SIGINT, 9])
def test_nothing_outlives_the_server(sent):
    with serving(GALLERY, stderr=subprocess.PIPE) as server, requests.Session() as kept_alive:
        assert kept_alive.post(server.url + RUN, json={"verify": True}).ok
        family = psutil.Process(server.pid).children(recursive=True)
        server.send_signal(sent)
        eventually(lambda: not any(alive(member.pid) for member in family))
        assert server.stderr.read() == b""


@posix
def test_under_gunicorn_with_preload(tmp_path):
    (tmp_path / "site_app.py").write_text(
        "from formulet_web import create_app\n"
        f"app = create_app({str(GALLERY)!r})\n"
        f"assert app.test_client().post({RUN!r}).status_code == 200\n"
    )
    address = f"127.0.0.1:{free_port()}"
    command = [
        sys.executable,
        "-m",
        "gunicorn",
        "--preload",
        "-w2",
        "--threads=4",
        "-b",
        address,
        "site_app:app",
    ]
    with (
        started(command, f"http://{address}/healthz", cwd=tmp_path),
        ThreadPoolExecutor(8) as threads,
    ):
        chances = [n / 200 for n in range(200)]
        replies = threads.map(
            lambda p: requests.post(f"http://{address}{RUN}", json={"input": {"p": p}}), chances
        )
        assert [reply.json()["result"]["mean"] for reply in replies] == chances


OWN = [
    {},
    {"Host": "127.0.0.1:8000", "Origin": "http://127.0.0.1:8000"},
    {"Host": "[::1]:8000"},
    {"Host": "devbox:8000", "Origin": "http://devbox:8000"},
    {"Origin": "https://devbox", "X-Forwarded-For": "somebody"},
]
FOREIGN = [
    {"Origin": "https://example.org"},
    {"Origin": "null"},
    {"Host": "localhost:8000", "Origin": "http://localhost:3000"},
    {"Host": "example.org:8000"},
    {"Host": "localhost.example.org", "Origin": "http://localhost.example.org"},
    {"X-Forwarded-For": "somebody"},
]


def test_other_sites_get_no_findings_and_no_unconfined_edits(make):
    folder = make(snippet="return { variance: 7 }", id="coin")
    app = create_app(folder.parent, ServerSettings(own_hosts="devbox"), watch=True)
    client, run = app.test_client(), "/api/examples/coin/run"

    def gets(headers):
        return [
            "findings" in client.get("/checks/coin.json", headers=headers).json,
            client.get("/widgets/coin.json", headers=headers).json["service"]["edits"],
            client.post(run, json={"code": "return 1"}, headers=headers).status_code,
            client.post(run, json={"verify": True}, headers=headers).status_code,
        ]

    try:
        eventually(lambda: client.get("/checks/coin.json").status_code == 200)
        with mock.patch.object(Runner, "confined", False):
            assert list(map(gets, OWN)) == [[True, True, 200, 200]] * len(OWN)
            assert list(map(gets, FOREIGN)) == [[False, False, 403, 200]] * len(FOREIGN)
    finally:
        app.extensions["formulet"].close()


def test_slow_references_hold_up_no_other_badge(make):
    hanging = "import time\ndef reference(input):\n    time.sleep(600)"
    slow = [make(reference=hanging).name for _ in range(4)]
    collection = make(id="coin").parent
    with serving(collection, "--workers", 1, "--reference-timeout-seconds", 600) as server:

        def codes(ids):
            return [requests.get(f"{server.url}/checks/{id}.json").status_code for id in ids]

        eventually(lambda: codes([*slow, "coin"]) == [202] * 4 + [200])


def test_a_run_is_refused_for_another_version(url):
    fingerprint = requests.get(url + RUN.removesuffix("/run")).json()["fingerprint"]
    assert requests.post(url + RUN, json={"fingerprint": fingerprint}).ok
    assert requests.post(url + RUN, json={"fingerprint": "earlier"}).status_code == 409
