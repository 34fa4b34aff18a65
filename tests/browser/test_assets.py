import json
import os
import re
from urllib.parse import quote

import pytest
import requests
from playwright.sync_api import expect
from widgets import Widget, opened, tags

from support import COIN, cli, hosting, replace_in

TALL = r"\left( \begin{matrix} 1 \\ 2 \\ 3 \\ 4 \end{matrix} \right)"
LOADED_PARTS = """async () => {
  await new Promise(requestAnimationFrame);
  await document.fonts.ready;
  return [...document.fonts].filter((part) => part.status === "loaded").length;
}"""


def fetched_by(page):
    addresses = []
    page.on("request", lambda request: addresses.append(request.url))
    return addresses


def test_what_a_page_loads_may_be_kept_for_ever(page, served):
    addresses = fetched_by(page)
    widget = opened(page, served, "hoeffding-bound")
    expect(widget.root.locator(".chart > svg:not(.still)").first).to_be_visible()
    assets = [each for each in addresses if re.search(r"/assets/|/formulet\.", each)]
    assert {re.search(r"\.(\w+)(\?.*)?$", each)[1] for each in assets} == {
        "js",
        "css",
        "html",
        "woff2",
    }
    assert all("immutable" in requests.get(each).headers["Cache-Control"] for each in assets)


@pytest.mark.parametrize("path", ["formulet.js", "assets/resize.js", "assets/sandbox.html"])
def test_a_documented_address_stays_and_is_asked_about_again(served, static, path):
    assert requests.get(f"{served}/{path}").headers["Cache-Control"] == "no-cache"
    assert requests.get(f"{static}/{path}").content == requests.get(f"{served}/{path}").content


def test_a_kept_script_does_not_run_a_later_release(page, host, make, tmp_path):
    out = tmp_path / "site"
    assert cli("build", make(id="coin").parent, "--out", out).returncode == 0
    with hosting(out, {"Cache-Control": "max-age=86400"}) as site:
        page.goto(address := host(tags(site, "coin")))
        expect(Widget(page).result("variance")).to_have_text("0.21")
        release = json.loads((out / "widgets/coin.json").read_bytes())["release"]
        for file in (out / "widgets/coin.json", out / "formulet.js"):
            file.write_bytes(file.read_bytes().replace(release.encode(), b"0123456789"))
            # The host tells times in whole seconds.
            os.utime(file, (later := file.stat().st_mtime + 5, later))
        page.goto("about:blank")
        page.goto(address)
        expect(page.get_by_role("alert")).to_contain_text("has been updated. Reload this page.")
        page.goto("about:blank")
        page.goto(address)
        expect(Widget(page).result("variance")).to_have_text("0.21")


@pytest.mark.parametrize("embedded", [False, True])
def test_a_page_fetches_only_the_parts_of_the_font_that_it_uses(
    page, host, make, tmp_path, embedded
):
    usual = rf"\sum_i \log \sigma_i \, \hat\theta \le \mathbb{{E}} {TALL}"
    for id, formula in {"usual": usual, "rare": rf"\mathfrak{{R}} {usual}"}.items():
        folder = make(id=id, declaration=f"formula = '{formula}'\n{COIN}")
    assert cli("build", folder.parent, "--out", tmp_path / "site").returncode == 0
    with hosting(tmp_path / "site") as site:
        for id, parts in {"usual": 1, "rare": 2}.items():
            page.goto("about:blank")
            page.goto(f"{host(tags(site, id))}?{id}" if embedded else f"{site}/examples/{id}/")
            root = Widget(page).root
            expect(root).to_be_visible()
            assert page.evaluate(LOADED_PARTS) == parts
            bracket, column = (root.locator(each) for each in ("mo:text-is('(')", "mtable"))
            assert bracket.bounding_box()["height"] >= 0.9 * column.bounding_box()["height"]


def test_a_figure_stays_in_view_until_its_code_has_come(page, served):
    held = []
    page.route("**/assets/plots.*", lambda route: held.append(route))
    widget = opened(page, served, "hoeffding-bound")
    drawings = widget.root.locator("figure").first.locator(".chart > svg")
    expect(drawings).to_have_class(re.compile("still"))
    held[0].continue_()
    expect(drawings).not_to_have_class(re.compile("still"))
    expect(drawings).to_have_count(1)


def test_a_lesson_shows_even_if_its_font_never_comes(page, served):
    page.route("**/*.woff2", lambda route: None)
    page.goto(f"{served}/lessons/notes", wait_until="commit")
    expect(page.get_by_role("heading", name="Notes")).to_be_visible()


def test_a_part_that_a_later_release_removed_asks_for_a_reload(page, served):
    page.route("**/assets/flow.*", lambda route: route.fulfill(status=404))
    expect(opened(page, served).panel("flow")).to_contain_text("Reload this page.")


def test_a_kept_page_gives_a_link_its_inputs_in_the_new_version(page, make, tmp_path):
    folder, out = make(id="coin"), tmp_path / "site"
    assert cli("build", folder.parent, "--out", out).returncode == 0
    old_page = (out / "examples/coin/index.html").read_bytes()
    replace_in(folder / "example.toml", "default = 0.3", "default = 0.5\nlabel = 'Chance'")
    assert cli("build", folder.parent, "--out", out).returncode == 0
    (out / "examples/coin/index.html").write_bytes(old_page)
    with hosting(out) as site:
        link = quote(json.dumps({"id": "coin", "input": {"p": 0.3}}))
        widget = opened(page, site, f"coin/#formulet={link}")
        expect(widget.box("Chance")).to_have_value("0.3")


def test_a_figure_for_other_inputs_is_not_borrowed(page, host, served):
    page.route("**/assets/plots.*", lambda route: None)
    still = '<figure data-figure="1"><div class="chart"><svg></svg></div></figure>'
    element = tags(served, "hoeffding-bound").replace("></formulet", f">{still}</formulet")
    page.goto(host(f'<div style="height: 300vh"></div>{element * 2}'))
    page.locator("formulet-example").last.evaluate("e => e.setAttribute('input', '{\"n\": 7}')")
    for index, borrowed in enumerate((1, 0)):
        widget = Widget(page, index)
        widget.element.scroll_into_view_if_needed()
        expect(widget.root.locator(".results dd").first).not_to_be_empty()
        expect(widget.root.locator(".still")).to_have_count(borrowed)
