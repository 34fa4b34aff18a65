import sys
from textwrap import indent
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect
from widgets import Widget

from support import hosting, replace_in, run

TASK = "ask = 'variance'\nsays = 'What if $p = \\val{p}$?'"
PROJECTS = {
    "mkdocs": {
        "mkdocs.yml": "site_name: Course\ntheme: { name: mkdocs, highlightjs: false }\nplugins: [search, formulet]\nmarkdown_extensions: [admonition]\n",
        "docs/index.md": "# Home\n\n````\n```example only-shown\n```\n````\n\nOr:\n\n    ```example only-shown\n    ```\n",
        "docs/week/two.md": f"---\ntitle: Two\n---\n\n```example coin {{view=compact}}\n```\n\n```exercise coin\n{TASK}\n```\n",
        "docs/week/one.md": "# One\n\nText\n```example coin\np = 0.5\n```\n\n!!! note\n\n    ```example coin\n    ```\n",
    },
    "sphinx": {
        "conf.py": "extensions = ['formulet_web.integrations.sphinx_extension']\nexclude_patterns = ['site']\n",
        "index.rst": "Home\n====\n\n.. toctree::\n\n   week/one/index\n   week/two/index\n",
        "week/two/index.rst": f"Two\n===\n\n\n.. formulet:: coin\n   :view: compact\n\n.. formulet-exercise:: coin\n\n{indent(TASK, '   ')}\n",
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
    return lambda *more: run([sys.executable, "-m", *COMMANDS[request.param], *more], cwd=tmp_path)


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
        expect(page.locator(".results dd:visible")).to_have_count(2)
        page.goto(f"{url}/site/week/two/")
        expect(Widget(page).result("variance")).to_have_text("0.21")
        expect(Widget(page).root.locator("h2")).to_have_css("height", "1px")
        page.get_by_label("Your answer").fill("21/100")
        page.get_by_role("button", name="Check").click()
        expect(page.get_by_text("Right.")).to_be_visible()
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
    assert "Traceback" not in done.stderr


def test_a_mistake_has_its_line_in_the_page(build, tmp_path):
    [page] = [*tmp_path.glob("docs/week/two.md"), *tmp_path.glob("week/two/index.rst")]
    replace_in(page, "compact", "small")
    done = build()
    assert done.returncode != 0
    assert f"{page.name}:5" in done.stderr


@pytest.mark.parametrize("build", ["mkdocs"], indirect=True)
def test_an_included_block_on_a_page_called_formulet(build, tmp_path):
    replace_in(tmp_path / "mkdocs.yml", "admonition", "admonition, pymdownx.snippets")
    (tmp_path / "block.txt").write_text("```example coin\n```\n")
    (tmp_path / "docs/formulet.md").write_text('--8<-- "block.txt"\n')
    done = build()
    assert done.returncode == 0, done.stderr
    page = (tmp_path / "site/formulet/index.html").read_text(encoding="utf-8")
    assert 'src="../formulet-examples/formulet.js"' in page
    assert (tmp_path / "site/formulet-examples/formulet.js").exists()


@pytest.mark.parametrize("build", ["sphinx"], indirect=True)
def test_an_epub_is_well_formed(build, tmp_path):
    with (tmp_path / "conf.py").open("a") as settings:
        settings.write("version = copyright = '1'\nsuppress_warnings = ['epub']\n")
    done = build("-b", "epub")
    assert done.returncode == 0, done.stderr
    text = "".join(ElementTree.parse(tmp_path / "site/week/two/index.xhtml").getroot().itertext())
    assert "input.p" in text
    assert "Answer: 0.21." in text
