import os
import re

import pytest
from playwright.sync_api import expect
from widgets import Widget, opened, tags

from support import ROOT


def documented_policy(origin):
    text = (ROOT / "docs/embedding.md").read_text(encoding="utf-8")
    policy = re.search(r"Content-Security-Policy: (.*?)```", text, re.DOTALL)[1]
    return " ".join(policy.split()).replace("https://your.site", origin)


def test_under_the_documented_policy_with_nothing_leaking(page, site, host):
    origin = re.match("http://[^/]+", site)[0]
    page.goto(host(""))
    before = page.evaluate("Object.getOwnPropertyNames(window)")
    page.add_init_script(
        "addEventListener('securitypolicyviolation', (e) => { throw new Error(e.violatedDirective) })"
    )
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    address = host(
        tags(site, "excess-risk-decomposition") + "<h2>Mine</h2>", documented_policy(origin)
    )
    page.goto(address + "/?again")
    widget = Widget(page)
    expect(widget.result("bound")).to_have_text("1.25")
    assert page.evaluate("Object.getOwnPropertyNames(window)") == before
    expect(widget.panel("sweep").get_by_role("img")).to_be_visible()
    widget.run("return { bound: 3 }")
    expect(widget.result("bound")).to_have_text("3")
    expect(widget.root.locator(".backdrop")).to_be_visible()
    assert page.evaluate("document.styleSheets.length + document.adoptedStyleSheets.length") == 0
    assert [url for url in asked if not url.startswith((origin, address, "blob:"))] == []


def test_the_service_runs_the_snippet_where_frames_are_forbidden(page, served, host):
    page.goto(host(tags(served), f"default-src {served}; frame-src 'none'"))
    widget = Widget(page)
    expect(widget.result("variance")).to_have_text("0.21")
    widget.run("return { mean: 1 / 0 }")
    expect(widget.result("mean")).to_have_text("∞")


def test_a_static_site_says_so_where_frames_are_forbidden(page, static, host):
    page.goto(host(tags(static), "frame-src 'none'"))
    expect(Widget(page).error).to_contain_text("forbids")


def test_in_a_single_page_app(page, served, host):
    page.goto(host(f'<script type="module" src="{served}/formulet.js"></script>'))
    page.evaluate(
        """document.body.innerHTML = `<formulet-example name="bernoulli-variance" input='{"p": 0.5}'>`"""
    )
    widget = Widget(page)
    expect(widget.result("variance")).to_have_text("0.25")
    widget.element.evaluate("(e) => { e.remove(); document.body.append(e); e.input = { p: 1 } }")
    expect(widget.result("mean")).to_have_text("1")
    widget.element.evaluate(
        "(e) => { e.removeAttribute('input'); e.setAttribute('name', 'controls') }"
    )
    expect(widget.result("y")).to_have_text("1")
    widget.element.evaluate("(e) => e.setAttribute('name', 'control')")
    expect(widget.element.get_by_role("alert")).to_contain_text("Did you mean 'controls'?")


def test_fifty_widgets_start_on_scroll(page, served, host):
    page.goto(
        host(tags(served) + '<formulet-example name="bernoulli-variance"></formulet-example>' * 49)
    )
    expect(Widget(page).result("variance")).to_have_text("0.21")
    assert page.locator(".footer").count() < 6
    for index in range(50):
        widget = Widget(page, index)
        widget.element.evaluate("(e) => e.scrollIntoView()")
        expect(widget.result("variance")).to_have_text("0.21")
    assert len(page.frames) == 2


def test_the_snippets_on_an_examples_page_work_when_pasted(page, site, host):
    opened(page, site)
    element, frame = (page.locator(f"#{kind}").input_value() for kind in ("element", "frame"))
    page.goto(host(element + frame))
    expect(Widget(page).result("variance")).to_have_text("0.21")
    iframe = page.locator("iframe[data-formulet]")
    iframe.scroll_into_view_if_needed()
    inner = Widget(page.frame_locator("iframe[data-formulet]"))
    inner.panel("flow")
    needed = inner.root.evaluate("(e) => e.offsetHeight")
    assert needed > 600
    page.wait_for_function(
        "([e, h]) => Math.abs(e.clientHeight - h) < 60 && e.clientHeight >= h",
        arg=[iframe.element_handle(), needed],
    )


def test_colours_follow_the_host_and_its_variables(page, served, host):
    style = "<style>body { color: rgb(250, 250, 250); --formulet-accent: rgb(1, 2, 3) } p { display: none }</style>"
    page.goto(host(style + tags(served, "hoeffding-bound")))
    widget = Widget(page)
    expect(widget.result("bound")).to_have_css("color", "rgb(250, 250, 250)")
    expect(widget.root.locator("> p")).to_be_visible()
    expect(widget.panel("flow").get_by_role("button").first).to_have_css("color", "rgb(1, 2, 3)")


@pytest.fixture(scope="module")
def axe():
    path = ROOT / "web/widget/node_modules/axe-core/axe.min.js"
    if not path.exists() and not os.environ.get("CI"):
        pytest.skip("axe-core is not installed. Run `npm ci` in web/widget.")
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
@pytest.mark.parametrize(
    "path",
    [
        "",
        "lessons/notes",
        "examples/controls",
        "examples/hoeffding-bound",
        "embed/excess-risk-decomposition",
    ],
)
def test_axe_finds_no_violation(new_page, served, axe, scheme, width, path):
    page = new_page(color_scheme=scheme, viewport={"width": width, "height": 900})
    page.goto(f"{served}/{path}")
    if path:
        widget = Widget(page)
        for name in ("sweep", "flow"):
            widget.panel(name)
        expect(widget.root.locator("[data-panel=flow] > p")).not_to_be_empty()
        widget.root.locator(".flow button").last.click()
        expect(widget.root.locator(".backdrop .chosen")).to_be_visible()
    page.evaluate(axe)
    violations = page.evaluate("axe.run({ iframes: false, preload: false })")["violations"]
    assert [
        (v["id"], v["nodes"][0]["html"], v["nodes"][0]["failureSummary"]) for v in violations
    ] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_by_keyboard_alone(page, served):
    widget = opened(page, served)

    def tab_to(target):
        for _ in range(20):
            page.keyboard.press("Tab")
            if target.evaluate("(e) => e.matches(':focus')"):
                return
        pytest.fail("Tab never reached it.")

    tab_to(widget.root.get_by_role("slider"))
    page.keyboard.press("ArrowRight")
    expect(widget.result("mean")).to_have_text("0.31")
    tab_to(widget.root.locator("[data-panel=code] > summary"))
    page.keyboard.press("Enter")
    expect(widget.root.locator(".backdrop")).to_be_visible()
    tab_to(widget.box("Code"))
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("  const mean = 9\nreturn { mean }")
    expect(widget.box("Code")).to_have_value("  const mean = 9\n  return { mean }")
    tab_to(widget.button("Run"))
    page.keyboard.press("Enter")
    expect(widget.result("mean")).to_have_text("9")
