import contextlib
import http.client
import json
import sys
import time

import pytest
import requests

from support import eventually, run

RUN = "/api/examples/bernoulli-variance/run"


def test_a_run(url):
    reply = requests.post(url + RUN, json={"input": {"p": 0.5}})
    assert (
        reply.text == '{"status":"ok","result":{"mean":0.5,"variance":0.25},"logs":[],"error":null}'
    )
    assert requests.post(url + RUN).json()["result"]["mean"] == 0.3
    assert reply.headers["Access-Control-Allow-Origin"] == "*"
    assert "Set-Cookie" not in reply.headers


def test_edited_code_with_a_verdict(url):
    body = requests.post(
        url + RUN, json={"code": "return { mean: 0.3, variance: 1 / 0 }", "verify": True}
    ).json()
    [difference] = body["verdict"]["differences"]
    assert (difference["path"], difference["javascript"]) == ("variance", {"$number": "Infinity"})


@pytest.mark.parametrize(
    ("body", "code", "field"),
    [
        (b'{"input": {"p": 2}}', 422, "p"),
        (b'{"input": {"p": NaN}}', 422, "p"),
        (b'{"input": {"p": 1e999}}', 422, "p"),
        (b'{"input": []}', 422, "input"),
        (b'{"p": 0.5}', 422, "p"),
        (b'{"verify": "yes"}', 422, "verify"),
        (b'{"code": "' + b" " * 70000 + b'"}', 422, "code"),
        (b"[]", 422, "body"),
        (b"{", 400, "body"),
        (b"\xff", 400, "body"),
        (b'{"code": "\\ud800"}', 400, "body"),
        (b"[" * 100000, 400, "body"),
    ],
    ids=range(12),
)
def test_a_bad_request(url, body, code, field):
    reply = requests.post(url + RUN, data=body)
    assert (reply.status_code, reply.json()["status"]) == (code, "invalid_input")
    assert list(reply.json()["error"]["fields"]) == [field]


def test_a_body_that_arrives_in_pieces(url):
    pieces = [b" " * 100_000, b'{"input":', b'{"p": 1}}']

    def slowly():
        for piece in pieces:
            time.sleep(0.05)
            yield piece

    with contextlib.closing(http.client.HTTPConnection(url.removeprefix("http://"))) as connection:
        connection.request("POST", RUN, slowly(), {"Content-Length": sum(map(len, pieces))})
        assert json.load(connection.getresponse())["result"]["mean"] == 1


def test_a_body_of_unstated_length(url):
    assert (
        requests.post(url + RUN, data=iter([b'{"input":', b'{"p": 1}}'])).json()["result"]["mean"]
        == 1
    )


@pytest.mark.parametrize("wrap", [bytes, lambda body: iter([body])])
def test_a_body_over_the_limit(url, wrap):
    reply = requests.post(url + RUN, data=wrap(b"{}" + b" " * 2**20))
    assert reply.status_code == 413
    assert "request_kb" in reply.json()["error"]["message"]


def test_errors_are_json(url):
    assert (
        "'two-benchmarks'"
        in requests.post(f"{url}/api/examples/two-benchmark/run").json()["error"]["message"]
    )
    for reply, code in ((requests.get(url + RUN), 405), (requests.get(f"{url}/api/nothing"), 404)):
        assert (reply.status_code, list(reply.json())) == (code, ["error"])


def test_listing_and_detail(url):
    assert "penguin-softmax" in [
        entry["id"] for entry in requests.get(f"{url}/api/examples").json()
    ]
    detail = requests.get(f"{url}/api/examples/bernoulli-variance").json()
    assert detail["input_schema"]["properties"]["p"]["maximum"] == 1
    assert detail["result_schema"]["required"] == ["mean", "variance"]
    assert [(s["name"], s["kind"], s["uses"]) for s in detail["flow"]][:2] == [
        ("input.p", "input", []),
        ("mean", "calculated", ["input.p"]),
    ]
    assert "const mean" in detail["code"]


def test_a_preflight(url):
    asked = {"Origin": "https://example.org", "Access-Control-Request-Method": "POST"}
    assert (
        requests.options(url + RUN, headers=asked).headers["Access-Control-Allow-Headers"]
        == "Content-Type"
    )


@pytest.mark.parametrize(
    "path",
    ["/", "/formulet.js", "/api/examples", "/examples/projectile", "/widgets/projectile.json"],
)
def test_what_is_static_is_compressed_and_tagged(url, path):
    first = requests.get(url + path)
    assert first.headers["Content-Encoding"] == "gzip"
    assert (
        requests.get(url + path, headers={"If-None-Match": first.headers["ETag"]}).status_code
        == 304
    )
    assert (
        requests.get(url + path, headers={"Accept-Encoding": "identity"}).content == first.content
    )


@pytest.mark.parametrize(
    "path",
    [
        "/examples/projectile/reference.py",
        "/examples/..%2Fpyproject.toml",
        "/assets/../../__init__.py",
        "/assets/%2e%2e/%2e%2e/__init__.py",
        "/data/penguins.csv",
        "/lessons/..%2FREADME",
        "/examples/%00",
        "/examples/%ff",
    ],
)
def test_no_path_reaches_another_file(url, path):
    connection = http.client.HTTPConnection(url.removeprefix("http://"))
    connection.request("GET", path)
    with connection.getresponse() as reply:
        assert reply.status == 404
    connection.close()


def test_the_badge_comes_from_a_real_check(url):
    address = f"{url}/checks/excess-risk-decomposition.json"
    eventually(lambda: requests.get(address).status_code == 200)
    fingerprint = requests.get(f"{url}/widgets/excess-risk-decomposition.json").json()[
        "fingerprint"
    ]
    badge = requests.get(address).json()
    assert badge.pop("facts")[0] == ["Agreed on", "2 inputs, the whole domain"]
    assert badge == {
        "fingerprint": fingerprint,
        "passed": True,
        "compared": 2,
        "exhaustive": True,
    }


def test_schemathesis_finds_nothing(url, tmp_path):
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    command = [
        sys.executable,
        "-m",
        "schemathesis.cli",
        "run",
        f"{url}/openapi.json",
        "--checks",
        checks,
    ]
    done = run(
        [*command, "--max-examples", "15", "--seed", "1", "--phases", "examples,coverage,fuzzing"],
        cwd=tmp_path,
    )
    assert done.returncode == 0, done.stdout
    assert "Tested:" in done.stdout


@pytest.mark.parametrize(
    ("path", "page"),
    [
        ("/examples/projectile/", "/examples/projectile"),
        ("/examples/projectile/index.html", "/examples/projectile"),
        ("/embed/projectile/?theme=dark", "/embed/projectile?theme=dark"),
        ("/lessons/", "/"),
        ("/examples", "/"),
        ("/index.html", "/"),
    ],
)
def test_addresses_near_a_pages_lead_to_it(url, path, page):
    reply = requests.get(url + path)
    assert (reply.status_code, reply.url) == (200, url + page)
    assert reply.history[0].headers["Location"].startswith(".")


def test_a_browser_gets_a_page_for_any_other_address(url):
    reply = requests.get(f"{url}/no/such/page", headers={"Accept": "text/html,*/*;q=0.8"})
    assert reply.status_code == 404
    assert 'href="../../assets/site.' in reply.text
