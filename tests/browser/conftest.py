import os

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from kinds import KINDS, KINDS_REFERENCE, KINDS_SNIPPET
from support import (
    cli,
    copy_from_gallery,
    declare,
    hosting,
    launch_chromium,
    returning,
    serving,
    write_example,
)

expect.set_options(timeout=20_000)

HOSTILE = "<img src=x onerror=\"document.title='broken in'\"></script>"
CONTROLS = """
x = { type = "number", min = -5, max = 5, default = 1 }
on = { type = "boolean", default = true }
word = { type = "string", default = "a" }
pick = { type = "string", choices = ["one", "two"], default = "one" }
p = { type = "number[]", shape = ["n"], sums_to = 1, default = [0.5, 0.5] }
m = { type = "integer[][]", shape = ["n", "k"], min = 0, max = 9, default = [[1], [2]] }
"""


@pytest.fixture(scope="session")
def collection(tmp_path_factory):
    folder = tmp_path_factory.mktemp("collection")
    for id in (
        "excess-risk-decomposition",
        "bernoulli-variance",
        "surrogate-vs-target",
        "hoeffding-bound",
        "loan-payment",
    ):
        copy_from_gallery(id, folder)
    write_example(
        folder / "controls",
        declare(CONTROLS, 'y = "number"', "sizes = { n = { min = 1, max = 3 }, k = { max = 2 } }"),
        "console.log(JSON.stringify(input));\nreturn { y: input.x };",
        returning("input.x"),
    )
    write_example(folder / "kinds", KINDS, KINDS_SNIPPET, KINDS_REFERENCE)
    tiny = 'x = { type = "number", min = 1e-12, max = 1, default = 0.5 }'
    write_example(folder / "tiny", declare(tiny), "return { y: input.x }", returning("input.x"))
    values = "[0.1 + 0.2, 0.9999999, 1200, 100000.75, 1e-20, 1e30, -2.5e-10, NaN, -Infinity]"
    write_example(
        folder / "numbers",
        declare(
            'x = { type = "number", default = -0.0000123456789 }', 'y = "number[]"\nz = "integer"'
        ),
        f"console.log(input.x); return {{ y: {values}, z: -(3n ** 40n) }}",
        f"from math import inf as Infinity, nan as NaN\ndef reference(input):\n    return {{'y': {values}, 'z': -(3**40)}}",
    )
    text = f"'''{HOSTILE}'''"
    prose = f"'''{HOSTILE} [link](javascript:alert(1)) ![picture](https://example.org/a.png) $\\text{{<img src=x>}}$'''"
    write_example(
        folder / "a <b> & 'c' é",
        f"title = {text}\nsummary = {prose}\nkind = {text}\ntags = [{text}]\nsource.title = {text}\n"
        f"inputs.s = {{ type = 'string', choices = [{text}], default = {text}, label = {text} }}\n"
        f"results.y = {{ type = 'string', label = {text} }}\n[[cases]]\nname = {text}",
        f"// {HOSTILE}\nreturn {{ y: input.s }};",
        returning("input.s"),
    )
    (folder / "notes.md").write_text(
        "# Notes\n\nMaths \\(a^2\\) and $b_1$, for $5 or $6.\n\n```example bernoulli-variance\np = 0.5\n```\n\n"
        f"::: question Why $x$?\nBecause.\n:::\n\n{HOSTILE}\n\n[More](controls)\n"
    )
    return folder


@pytest.fixture(scope="session")
def served(collection):
    with serving(collection) as server:
        yield server.url


@pytest.fixture(scope="session")
def static(collection, tmp_path_factory):
    root = tmp_path_factory.mktemp("host")
    done = cli("build", collection, "--out", root / "some/sub path")
    assert done.returncode == 0, done.stdout
    with hosting(root) as url:
        yield f"{url}/some/sub%20path"


@pytest.fixture(params=["served", "static"])
def site(request):
    return request.getfixturevalue(request.param)


# For each module, because Playwright keeps an event loop running in the thread that uses it.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        try:
            chromium = launch_chromium(playwright)
        except Error:
            if os.environ.get("CI"):
                raise
            pytest.skip("Chromium is not installed. See docs/architecture.md.")
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser):
    contexts, errors = [], []

    def made(**options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        return page

    yield made
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def host(tmp_path):
    """Publishes a page on another origin, and gives its address."""
    with hosting(tmp_path) as url:

        def publish(body, policy=None):
            meta = (
                f'<meta http-equiv="Content-Security-Policy" content="{policy}">' if policy else ""
            )
            html = f'<!doctype html><meta charset="utf-8">{meta}<title>Host</title><body>{body}'
            (tmp_path / "index.html").write_text(html, encoding="utf-8")
            return url.replace("127.0.0.1", "localhost")

        yield publish
