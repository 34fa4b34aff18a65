"""Clicks land, edits are kept, and numbers and messages can be read."""

import pytest
from playwright.sync_api import expect
from widgets import opened

from support import declare, returning, serving, write_example

CUT_SHORT = "(boxes) => boxes.filter((b) => b.scrollWidth > b.clientWidth).map((b) => b.value)"
SUMS = """const terms = [];
for (const x of input.v) {
  terms.push(
    x * 2,
  );
}
return { y: terms.length };"""


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("examples")
    inputs = """n = { type = "integer", min = 1, max = 1000, step = 10, default = 1 }
big = { type = "number", min = 0, max = 1e9, default = 0 }
on = { type = "boolean", default = true }
v = { type = "number[]", max = 1e6, default = [4.98765, 417123.5] }"""
    claim = '[[claims]]\nsays = "It is small."\nholds = "result.y.valueOf() < 99"'
    write_example(folder / "sums", declare(inputs, rest=claim), SUMS, returning("len(input.v)"))
    many = declare(results='y = "number[]"')
    write_example(folder / "many", many, "return { y: [] }", returning("[1 / 3] * 30"))
    with serving(folder) as server:
        yield server.url


def press(page, target):
    """A click as slow as a hand's. Playwright's own would wait for things to stop moving."""
    target.scroll_into_view_if_needed()
    before = target.bounding_box()
    page.mouse.move(before["x"] + 5, before["y"] + 5)
    page.mouse.down()
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done, 100)))")
    assert target.bounding_box() == pytest.approx(before, abs=0.5)
    page.mouse.up()


def test_the_first_tap_on_run_counts(new_page, served):
    page = new_page(viewport={"width": 360, "height": 2000}, has_touch=True, is_mobile=True)
    widget = opened(page, served)
    widget.panel("code")
    widget.box("Code").fill("// A line.\n" * 20 + "return { mean: 7 }")
    widget.button("Run").tap()
    expect(widget.result("mean")).to_have_text("7")


@pytest.mark.parametrize("typed", ["0.4", "-"])
def test_leaving_a_box_moves_nothing_under_the_pointer(new_page, served, typed):
    page = new_page(viewport={"width": 500, "height": 2000})
    widget = opened(page, served)
    widget.run("return { mean: 5, variance: 6 }")
    widget.box("Chance of heads").fill(typed)
    expect(widget.verdict).to_contain_text("differs")
    press(page, widget.button("Copy link"))
    expect(widget.root.locator(".shared")).to_have_text("Copied.")


def test_an_edit_outlasts_reset_and_a_reload(page, served):
    widget, edit = opened(page, served), "return { mean: 7 }"
    widget.run(edit)
    widget.button("Reset").click()
    expect(widget.result("mean")).to_have_text("0.3")
    widget.button("Restore my edit").click()
    expect(widget.box("Code")).to_have_value(edit)
    page.reload()
    widget.button("Restore it").click()
    expect(widget.box("Code")).to_have_value(edit)
    expect(widget.notice).to_have_count(0)
    expect(widget.result("mean")).to_have_text("0.3")


def test_boxes_sliders_and_switches(page, url):
    widget = opened(page, url, "sums")
    slider = widget.root.get_by_role("slider", name="big")
    before = slider.bounding_box()
    slider.press("End")
    assert slider.bounding_box() == before
    widget.root.get_by_role("slider", name="n", exact=True).press("End")
    expect(widget.box("n")).to_have_value("1000")
    widget.box("v, item 1").fill("1234567.891")
    expect(widget.root.locator("[aria-invalid=true]")).to_have_count(1)
    assert widget.root.locator("input.number").evaluate_all(CUT_SHORT) == []
    widget.box("big").fill("1,000,000")
    assert widget.element.evaluate("(e) => e.input.big") == 1e6
    page.emulate_media(media="print")
    expect(widget.root.get_by_role("switch")).to_have_css("appearance", "auto")


def test_a_result_leads_to_its_step_and_a_step_to_all_its_lines(new_page, url):
    widget = opened(new_page(viewport={"width": 360, "height": 500}), url, "sums")
    widget.button("y: show in the data flow").click()
    lines = widget.root.locator(".flow .excerpt > div")
    expect(lines).to_have_text(["7return { y: terms.length };"])
    expect(lines).to_be_in_viewport()
    widget.button("terms").click()
    expect(lines.locator("span")).to_have_text(["1", "3", "4", "5"])
    expect(widget.root.locator("[data-step=terms] code")).to_have_text("starts as []")


def test_a_symbol_leads_to_its_step(page, served):
    widget = opened(page, served, "excess-risk-decomposition")
    widget.panel("symbols").get_by_role("button").last.click()
    expect(widget.root.locator(".flow > .chosen")).to_be_in_viewport()


def test_a_claim_that_cannot_be_decided(page, url):
    widget = opened(page, url, "sums")
    widget.run("return { other: 1 }")
    expect(widget.root.locator(".claims b")).to_have_text("Cannot tell")


def test_a_verdict_lists_a_few_differences_in_few_digits(page, url):
    widget = opened(page, url, "many")
    widget.run("return { y: Array(30).fill(2 / 3) }")
    expect(widget.verdict.locator("p")).to_have_text(
        [
            "y[0] The snippet gives 0.666667, the reference gives 0.333333.",
            "y[1] The snippet gives 0.666667, the reference gives 0.333333.",
            "y[2] The snippet gives 0.666667, the reference gives 0.333333.",
            "More values differ.",
        ]
    )
    widget.run("return { y: [0.3333334, ...Array(29).fill(1 / 3)] }")
    expect(widget.verdict.locator("p")).to_have_text(
        ["y[0] The snippet gives 0.3333334, the reference gives 0.3333333333333333."]
    )


def test_rounding_is_named(page, served):
    widget = opened(page, served)
    verdict = {"agrees": True, "rounding": True, "differences": []}
    page.route("**/run", lambda route: route.fulfill(json={"verdict": verdict}))
    widget.box("Chance of heads").fill("0.5")
    expect(widget.verdict).to_contain_text("agrees, within rounding.")


def test_the_badge_opens_to_its_facts(page, static):
    def with_facts(route):
        route.fulfill(json=route.fetch().json() | {"facts": [["Not compared", "<b>surface"]]})

    page.route("**/checks/*", with_facts)
    widget = opened(page, static)
    expect(widget.badge).to_contain_text("Agrees")
    facts = widget.root.locator(".facts")
    expect(facts).to_be_hidden()
    widget.badge.scroll_into_view_if_needed()
    before = widget.badge.bounding_box()
    widget.badge.click()
    expect(facts.locator("dt:visible, dd:visible")).to_have_text(["Not compared", "<b>surface"])
    assert widget.badge.bounding_box() == before
