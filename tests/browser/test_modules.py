import pytest
from playwright.sync_api import expect
from widgets import Widget, opened, tags

from support import cli, declare, hosting, replace_in, returning, serving

X = declare('x = { type = "number", min = 0, max = 100, default = 4 }')
MODULE = (
    "// <b>Shared</b>\nexport const twice = (x: number) =>\n  x > 200 ? (null as any).y : 2 * x;\n"
)
SNIPPET = 'import { twice } from "../../app/m.ts";\nreturn { y: twice(input.x) };'


@pytest.fixture
def collection_with_module(tmp_path, make):
    (tmp_path / "app").mkdir()
    (tmp_path / "app/m.ts").write_text(MODULE)
    for id in "ab":
        make(X, SNIPPET, returning("2 * input.x"), id=id)
    (tmp_path / "examples/formulet.toml").write_text('paths = ["../app"]')
    return tmp_path / "examples"


def test_a_shared_module_in_a_static_site(page, host, collection_with_module, tmp_path):
    assert cli("build", collection_with_module, "--out", tmp_path / "out").returncode == 0
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    with hosting(tmp_path / "out") as site:
        page.goto(host(tags(site, "a") + '<formulet-example name="b"></formulet-example>'))
        first, second = Widget(page), Widget(page, 1)
        second.element.scroll_into_view_if_needed()
        for widget in (first, second):
            expect(widget.result("y")).to_have_text("8")
        assert sum("/modules/" in url for url in asked) == 1
        expect(first.panel("code").locator(".module pre")).to_have_text(MODULE)
        first.run(SNIPPET.replace("input.x", "300"))
        expect(first.error).to_contain_text("../app/m.ts, line 3")
        outcome = first.outcome_of("console.log('so far'); for (;;);")
        assert (outcome["status"], outcome["logs"]) == ("timeout", ["so far"])


def test_a_change_to_a_module_reaches_the_workbench(page, collection_with_module, tmp_path):
    with serving(collection_with_module, "--watch") as server:
        widget = opened(page, server.url, "a")
        expect(widget.badge).to_contain_text("Agrees")
        replace_in(tmp_path / "app/m.ts", "2 * x", "3 * x")
        expect(widget.result("y")).to_have_text("12")
        expect(widget.badge).to_contain_text("fails")
