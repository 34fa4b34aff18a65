import sys

import pytest
from playwright.sync_api import expect
from widgets import Widget

from support import hosting, replace_in, run

PROJECTS = {
    "mkdocs": {
        "mkdocs.yml": "site_name: Course\ntheme: { name: mkdocs, highlightjs: false }\nplugins: [search, formulet]\nmarkdown_extensions: [admonition]\n",
        "docs/index.md": "# Home\n\n````\n```example only-shown\n```\n````\n",
        "docs/week/one.md": "# One\n\n```example coin\np = 0.5\n```\n\n!!! note\n\n    ```example coin\n    ```\n",
    },
    "sphinx": {
        "conf.py": "extensions = ['formulet_web.integrations.sphinx_extension']\nexclude_patterns = ['site']\n",
        "index.rst": "Home\n====\n\n.. toctree::\n\n   week/one/index\n",
        "week/one/index.rst": "One\n===\n\n.. formulet:: coin\n\n   p = 0.5\n\n.. note::\n\n   .. formulet:: coin\n",
    },
}
COMMANDS = {"mkdocs": ["mkdocs", "build", "--strict"], "sphinx": ["sphinx", "-W", ".", "site"]}


@pytest.fixture(params=PROJECTS)
def build(request, tmp_path, make):
    make(id="coin")
    for name, text in PROJECTS[request.param].items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    return lambda: run([sys.executable, "-m", *COMMANDS[request.param]], cwd=tmp_path)


def test_a_built_site_has_live_examples(build, tmp_path, new_page):
    for _ in range(2):
        done = build()
        assert done.returncode == 0, done.stderr
    with hosting(tmp_path) as url:
        page = new_page()
        page.goto(f"{url}/site/week/one/")
        widget = Widget(page)
        expect(widget.result("variance")).to_have_text("0.25")
        expect(widget.badge).to_contain_text("Agrees")
        widget.box("p").fill("1")
        expect(widget.result("variance")).to_have_text("0")
        widget.panel("code")
        widget.box("Code").clear()
        widget.box("Code").press_sequentially("np 1/2?s")
        expect(widget.box("Code")).to_have_value("np 1/2?s")
        assert page.url.endswith("/week/one/")
        plain = new_page(java_script_enabled=False)
        plain.goto(f"{url}/site/week/one/")
        expect(plain.locator(".results dd")).to_have_text(["0.25", "0.21"])


def test_a_failing_example_fails_the_build(build, tmp_path):
    replace_in(tmp_path / "examples/coin/snippet.js", "1 - ", "1 + ")
    done = build()
    assert done.returncode != 0
    assert "The snippet and the reference disagree" in done.stderr


def test_an_unknown_id_fails_the_build(build, tmp_path):
    (tmp_path / "examples/coin").rename(tmp_path / "examples/coins")
    done = build()
    assert done.returncode != 0
    assert "Did you mean 'coins'?" in done.stderr
