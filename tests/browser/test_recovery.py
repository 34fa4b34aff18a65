"""Each failure gives its reason, and passes without a reload."""

import os
import shutil

import pytest
from playwright.sync_api import expect
from widgets import Widget, opened, tags

from support import COIN_SNIPPET, cli, hosting, replace_in, serving


def test_a_service_that_stops_and_starts_again(page, make, host):
    folder = make(id="coin")
    with serving(folder.parent) as server:
        page.goto(host(tags(server.url, "coin")))
        first, late = Widget(page), Widget(page, 1)
        expect(first.result("variance")).to_have_text("0.21")
    first.box("p").fill("0.5")
    expect(first.verdict).to_contain_text("cannot be reached")
    flow = first.panel("flow")
    expect(flow).to_contain_text("could not be loaded")
    page.evaluate(
        "document.body.insertAdjacentHTML('beforeend', '<formulet-example name=coin>Wait')"
    )
    late.element.scroll_into_view_if_needed()
    expect(late.element.get_by_role("alert")).to_contain_text("cannot be reached")
    with serving(folder.parent, port=server.port):
        expect(late.result("variance")).to_have_text("0.21")
        expect(late.root).to_have_css("border-top-width", "1px")
        expect(first.verdict).to_contain_text("agrees")
        expect(flow.locator("[data-step='input.p'] .value")).to_have_text("0.5")
        expect(flow).not_to_contain_text("could not be loaded")


@pytest.mark.parametrize(
    ("lost", "part", "why"),
    [
        ("**/sandbox.html*", "error", "could not be loaded"),
        ("**/checks/*", "badge", "cannot be reached"),
    ],
)
def test_a_file_that_is_lost_for_a_while(page, static, lost, part, why):
    page.route(lost, lambda route: route.abort())
    widget = opened(page, static)
    expect(getattr(widget, part)).to_contain_text(why)
    page.unroute(lost)
    expect(widget.result("variance")).to_have_text("0.21")
    expect(widget.badge).to_contain_text("Agrees")


def test_a_real_service_that_refuses_a_verdict(page, make):
    folder = make(id="coin")
    with serving(folder.parent, "--edits-per-minute", 1) as server:
        widget = opened(page, server.url, "coin")
        widget.run("return { variance: 0.21 }")
        expect(widget.verdict).to_contain_text("agrees")
        widget.run("return { variance: 1 }")
        expect(widget.verdict).to_have_text(
            "No verdict from the Python reference. "
            "The service has had too many requests from you. Trying again…"
        )
        widget.button("Reset").click()
        expect(widget.verdict).to_contain_text("agrees")


def test_a_busy_service_is_asked_again(page, served):
    widget = opened(page, served)
    page.route("**/run", lambda route: route.fulfill(status=503, body="<h1>From a proxy</h1>"))
    widget.box("Chance of heads").fill("0.5")
    expect(widget.verdict).to_contain_text("The service is busy.")
    page.unroute("**/run")
    expect(widget.verdict).to_contain_text("agrees")


def test_a_static_site_rebuilt_behind_a_cache(page, make, tmp_path):
    folder, out = make(id="coin"), tmp_path / "site"
    assert cli("build", folder.parent, "--out", out).returncode == 0
    check, old_check = out / "checks/coin.json", tmp_path / "old.json"
    shutil.copy(check, old_check)
    with hosting(out, {"Cache-Control": "max-age=86400"}) as url:
        widget = opened(page, url, "coin/index.html")
        expect(widget.badge).to_contain_text("Agrees")
        (folder / "snippet.js").write_text(COIN_SNIPPET.replace("input.p *", "2 * input.p *"))
        replace_in(folder / "reference.py", "* input.p", "* input.p * 2")
        assert cli("build", folder.parent, "--out", out).returncode == 0
        new_check = check.read_bytes()
        # As a CDN that still holds one of the two files would answer.
        shutil.copy(old_check, check)
        page.goto("about:blank")
        opened(page, url, "coin/index.html")
        expect(widget.result("variance")).to_have_text("0.42")
        expect(widget.badge).to_contain_text("another version")
        # Last-Modified counts whole seconds.
        later = check.stat().st_mtime + 5
        check.write_bytes(new_check)
        os.utime(check, (later, later))
        expect(widget.badge).to_contain_text("Agrees")


def test_with_the_script_blocked_the_flow_and_the_code_show(page, served):
    page.route("**/formulet.*js", lambda route: route.abort())
    page.goto(f"{served}/examples/bernoulli-variance")
    for part in (".listing", ".flow [data-step=mean]"):
        expect(page.locator(part)).to_be_visible()


def test_an_owners_mistakes_are_named(page, static, host):
    page.goto(host(tags(static, "nothing")))
    widget = Widget(page)
    expect(widget.element.get_by_role("alert")).to_contain_text("Check the example's name")
    change = "(e, [name, value]) => e.setAttribute(name, value)"
    widget.element.evaluate(change, ["name", "bernoulli-variance"])
    for given, why in [
        ("{p: 1}", "{p: 1}, is not a JSON object"),
        ("[1]", "[1], is not a JSON object"),
        ('{"q": 1}', "no input “q”. Its inputs are: p."),
    ]:
        widget.element.evaluate(change, ["input", given])
        expect(widget.notice).to_contain_text(why)
        expect(widget.result("variance")).to_have_text("0.21")
