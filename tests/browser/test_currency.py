"""Nothing that came from other inputs or other code looks current."""

import re

from playwright.sync_api import expect
from widgets import Widget, opened

STRUCK = ("text-decoration-line", "line-through")


def test_while_an_input_is_invalid(page, served):
    widget = opened(page, served, "hoeffding-bound")
    flow, sweep = widget.panel("flow"), widget.panel("sweep")
    tosses = flow.locator("[data-step='input.n'] .value")
    widget.box("Tosses").fill("40")
    expect(tosses).to_have_text("40")
    expect(sweep.get_by_role("img")).to_be_visible()
    widget.box("Tosses").fill("-3")
    widget.root.get_by_label("All digits").check()
    expect(widget.progress).to_have_text("These results are for earlier inputs.")
    expect(tosses).to_have_text("40")
    for value in (tosses, widget.result("bound")):
        expect(value).to_have_css(*STRUCK)
    for chart in (widget.root.locator(".plots .chart").first, sweep.locator(".chart")):
        expect(chart).to_have_css("opacity", "0.3")
    widget.box("Tosses").fill("41")
    expect(sweep.locator(".chart")).to_have_css("opacity", "1")
    expect(widget.result("bound")).not_to_have_css(*STRUCK)


def test_an_edits_results_do_not_stay_under_the_badge(page, served):
    widget = opened(page, served, "loan-payment")
    chart = widget.root.locator(".plots .chart").first
    widget.panel("code")
    widget.run("console.log('mine');\n" + widget.box("Code").input_value())
    expect(widget.root.locator(".logs")).to_be_visible()
    widget.box("Years").fill("500")
    widget.button("Reset").click()
    expect(widget.badge).not_to_contain_text("Edited")
    for part in (chart, widget.result("schedule"), widget.root.locator(".logs")):
        expect(part).to_be_hidden()
    widget.box("Years").fill("5")
    expect(chart).to_be_visible()


def test_a_closed_flow_prints_no_earlier_values(page, served):
    widget = opened(page, served)
    flow = widget.panel("flow")
    expect(flow.locator("[data-step=mean] .value")).to_have_text("0.3")
    flow.locator("> summary").click()
    widget.box("Chance of heads").fill("0.5")
    expect(flow.locator("[data-step='result.mean'] .value")).to_have_text("0.5")
    expect(flow.locator("[data-step=mean] .value")).not_to_have_text("0.3")


def test_running_code_shows_and_its_limit_names_no_setting(page, served):
    widget = opened(page, served)
    widget.run("for (;;);")
    expect(widget.progress).to_have_text("Running…")
    expect(widget.panel("code").get_by_role("status")).to_have_text("Running…")
    expect(widget.result("mean")).to_have_css("opacity", "0.4")
    expect(widget.error).to_have_text(re.compile(r"time limit.*never ends\.$"))
    expect(widget.progress).to_be_empty()


def test_a_sweep_says_which_points_gave_what(page, served):
    widget = opened(page, served)
    widget.run(
        "while (input.p === 0.5);\nif (input.p > 0.98) throw new Error('No');\n"
        "return { mean: 1 / input.p }"
    )
    expect(widget.result("mean")).to_have_text("3.33333")
    sweep = widget.panel("sweep")
    expect(sweep.locator("> p")).to_have_text(
        "Of 101 points: 1 ran past the time limit, 2 not allowed by the example."
    )
    expect(sweep.locator(".legend")).to_have_text("1 not drawn: no finite value")


def test_links_say_at_the_top_what_they_could_not_show(page, new_page, served):
    widget = opened(page, served)
    widget.run("return { mean: 42 }")
    widget.button("Copy link").click()
    link = widget.box("Link to these inputs and this code").input_value()
    other = new_page(viewport={"width": 360, "height": 600})
    linked = Widget(other)
    other.goto(link[:-9])
    expect(linked.notice).to_contain_text("cut short")
    other.goto(link)
    expect(linked.notice).to_contain_text("has not been run")
    expect(linked.notice).to_be_in_viewport()
    linked.button("Run the edit").click()
    expect(linked.result("mean")).to_have_text("42")
    expect(linked.notice).to_have_count(0)
