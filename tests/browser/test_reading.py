import json
import re

import pytest
from playwright.sync_api import expect
from widgets import Widget, opened

from support import COIN_SNIPPET, serving


def test_a_reader_changes_an_input_and_sees_the_whole_result(page, site):
    widget = opened(page, site, "excess-risk-decomposition")
    expect(widget.root.locator(".results dd")).to_have_count(11)
    expect(widget.result("bound")).to_have_text("1.25")
    expect(widget.root.locator(".formula mtable")).to_be_visible()
    widget.root.get_by_role("radio", name="1").check()
    expect(widget.result("bound")).to_have_text("0.25")
    expect(widget.root.locator(".claims b")).to_have_text(["Holds", "Holds"])
    expect(widget.badge).to_have_text(
        "Agrees with the Python reference on 2 inputs, the whole domain"
    )
    widget.root.get_by_label("Try").select_option("A lopsided sample: 0, 0")
    expect(widget.result("bound")).to_have_text("1.25")


def test_typing_on_a_phone(new_page, served):
    widget = opened(
        new_page(viewport={"width": 360, "height": 700}, has_touch=True, is_mobile=True),
        served,
        "controls",
    )
    box, fault = widget.box("x"), widget.root.locator(".field .error").first
    for typed, shown in [("-0.5", "−0.5"), ("0.", "0"), ("1e-3", "0.001"), ("0,5", "0.5")]:
        box.clear()
        for key in typed:
            box.press_sequentially(key)
            assert fault.text_content() == ""
        expect(widget.result("y")).to_have_text(shown)
        expect(box).to_have_value(typed)
    for typed, why in [
        ("6", "from -5 to 5"),
        ("abc", "Enter a number"),
        ("1,000", "without the comma"),
    ]:
        box.fill(typed)
        expect(fault).to_contain_text(why)
    widget.root.get_by_role("slider").fill("2")
    expect(widget.result("y")).to_have_text("2")
    expect(box).to_have_value("2")
    expect(fault).to_be_hidden()


def test_every_kind_of_control(page, served):
    widget = opened(page, served, "controls")
    widget.root.get_by_role("switch").uncheck()
    widget.box("word").fill("é")
    widget.root.get_by_role("radio", name="two").check()
    widget.button("+ item").click()
    expect(widget.button("+ row")).to_be_disabled()
    widget.button("+ column").click()
    widget.box("m, row 3, column 2").fill("7")
    widget.box("p, item 3").fill("1")
    expect(widget.root.locator(".field .error").nth(4)).to_have_text("These add up to 2, not 1.")
    widget.button("Scale to 1").click()
    expected = {
        "x": 1,
        "on": False,
        "word": "é",
        "pick": "two",
        "p": [0.25, 0.25, 0.5],
        "m": [[1, 1], [2, 2], [2, 7]],
    }
    expect(widget.panel("code").locator(".logs")).to_have_text(
        json.dumps(expected, separators=(",", ":"), ensure_ascii=False)
    )


def test_numbers_are_shown_truthfully(page, served):
    widget = opened(page, served, "surrogate-vs-target")
    expect(widget.result("termsA")).to_have_text("[3.72008e-44, 0.698160]")
    widget.root.get_by_label("All digits").check()
    expect(widget.result("termsA")).to_contain_text("3.720075976020836e-44")
    widget.root.get_by_label("All digits").uncheck()
    values = [
        0.1 + 0.2,
        0.9999999,
        1200.0,
        100000.75,
        1e-20,
        1e30,
        -2.5e-10,
        float("nan"),
        -float("inf"),
    ]
    shown = "[0.3, 1.00000, 1200, 100001, 1e-20, 1e30, −2.5e-10, NaN, −∞]"
    widget.run(f"return {{ values: {json.dumps(values)}, gap: undefined }}")
    expect(widget.result("values")).to_have_text(shown)
    expect(widget.result("gap")).to_have_text("undefined")


def test_numbers_look_the_same_without_javascript(new_page, site):
    page = new_page(java_script_enabled=False)
    page.goto(f"{site}/examples/numbers")
    expect(page.locator(".field .value")).to_have_text("−1.23457e-5")
    shown = ["[0.3, 1.00000, 1200, 100001, 1e-20, 1e30, −2.5e-10, NaN, −∞]", f"−{3**40}"]
    expect(page.locator(".results dd")).to_have_text(shown)
    expect(opened(new_page(), site, "numbers").root.locator(".results dd")).to_have_text(shown)


def test_the_flow_has_live_values_and_highlights_what_feeds_a_name(page, site):
    widget = opened(page, site, "excess-risk-decomposition")
    flow = widget.panel("flow")
    expect(flow.locator('[data-step="gaps"] .value')).to_have_text("[0.5, −0.5]")
    widget.root.get_by_role("radio", name="1").check()
    expect(flow.locator('[data-step="sample"] .value')).to_have_text("[1, 0]")
    widget.button("optimization").click()
    feeding = ["input.first", "rules", "chosen", "meanLoss", "sample", "sampleRisk", "optimization"]
    expect(flow.locator(".feeds button")).to_have_text(feeding)
    expect(widget.root.locator(".backdrop .chosen")).to_contain_text("const optimization =")
    expect(widget.root.locator(".glossary .chosen")).to_contain_text("above the lowest")


def test_plots(page, site):
    widget = opened(page, site, "hoeffding-bound")
    line = widget.root.locator(".plots .chart > svg .line path").first
    before = line.get_attribute("d")
    widget.box("Tosses").fill("400")
    expect(line).not_to_have_attribute("d", before)
    widget = opened(page, site)
    sweep = widget.panel("sweep")
    sweep.get_by_role("combobox").first.select_option("Variance")
    expect(sweep.get_by_role("img")).to_have_accessible_name(
        "line plot of Variance against Chance of heads"
    )
    heights = [
        float(y) for y in re.findall(r",([\d.]+)", sweep.locator(".line path").get_attribute("d"))
    ]
    assert (len(heights), heights[50], heights[0]) == (101, min(heights), heights[-1])


def test_editing(page, site):
    widget = opened(page, site)
    expect(widget.badge).to_contain_text("Agrees with the Python reference on 1,00")
    widget.run('console.log("seen");\nreturn missing;')
    expect(widget.error).to_have_text("Line 2: ReferenceError: missing is not defined")
    expect(widget.root.locator(".backdrop .failed .token-keyword")).to_have_text("return")
    expect(widget.root.locator(".logs")).to_have_text("seen")
    expect(widget.badge).to_have_text("Edited: this code has not been checked")
    widget.run("return { mean: 0, variance: 1 }")
    expect(widget.root.locator(".claims b")).to_have_text("Fails")
    widget.button("Reset").click()
    expect(widget.result("variance")).to_have_text("0.21")
    expect(widget.badge).to_contain_text("Agrees")


def test_the_service_shows_where_an_edit_departs(page, served):
    widget = opened(page, served)
    widget.run("return { mean: input.p, variance: input.p }")
    expect(widget.verdict).to_contain_text(
        "variance The snippet gives 0.3, the reference gives 0.21"
    )


def test_the_badge_is_only_for_the_files_that_were_checked(page, served):
    other = {"fingerprint": "other files", "passed": True, "compared": 5, "exhaustive": False}
    page.route("**/checks/*", lambda route: route.fulfill(json=other))
    with page.expect_response("**/checks/*"):
        widget = opened(page, served)
    widget.box("Chance of heads").fill("0.5")
    expect(widget.verdict).to_contain_text("agrees")
    expect(widget.badge).to_contain_text("No check to show")


def test_a_late_verdict_is_dropped(page, served):
    widget, held = opened(page, served), []
    page.route("**/run", lambda route: held.append(route))
    with page.expect_request("**/run"):
        widget.box("Chance of heads").fill("0.1")
    with page.expect_request("**/run"):
        widget.box("Chance of heads").fill("0.2")
    page.wait_for_timeout(50)
    held[1].continue_()
    expect(widget.verdict).to_contain_text("agrees")
    with page.expect_request_finished():
        held[0].fulfill(json={"verdict": {"agrees": False, "differences": []}})
    page.wait_for_timeout(100)
    expect(widget.verdict).to_contain_text("agrees")


def test_it_works_while_the_service_is_down(page, served):
    widget = opened(page, served)
    page.context.route("http://**", lambda route: route.abort())
    widget.box("Chance of heads").fill("0.5")
    expect(widget.result("variance")).to_have_text("0.25")
    widget.run("return { mean: 7 }")
    expect(widget.result("mean")).to_have_text("7")


def test_a_link_restores_inputs_and_shows_code_without_running_it(page, new_page, site):
    widget = opened(page, site)
    widget.box("Chance of heads").fill("0.5")
    widget.run("return { mean: 42 }")
    widget.button("Copy link").click()
    other, posts = new_page(), []
    other.on("request", lambda request: posts.append(request.post_data or ""))
    other.goto(widget.box("Link to these inputs and this code").input_value())
    linked = Widget(other)
    expect(linked.box("Code")).to_have_value("return { mean: 42 }")
    expect(linked.result("mean")).to_have_text("0.5")
    linked.box("Chance of heads").fill("0.25")
    expect(linked.result("mean")).to_have_text("0.25")
    assert not any("42" in body for body in posts)
    linked.button("Run").click()
    expect(linked.result("mean")).to_have_text("42")


@pytest.mark.parametrize("kind", ["examples", "embed"])
def test_without_javascript(new_page, site, kind):
    page = new_page(java_script_enabled=False)
    page.goto(f"{site}/{kind}/excess-risk-decomposition")
    for part in (".formula math", ".listing", '.flow [data-step="sampleRisk"]'):
        expect(page.locator(part)).to_be_visible()
    expect(page.locator('.results [data-step="result.bound"] dd')).to_have_text("1.25")


def test_in_print(page, served):
    widget = opened(page, served)
    page.emulate_media(media="print")
    expect(widget.root.locator(".printed")).to_contain_text("const mean")
    for part in (".formula math", ".printed", '.flow [data-step="mean"]'):
        assert widget.root.locator(part).evaluate("(e) => e.checkVisibility()")


def test_a_lesson(page, site):
    page.goto(f"{site}/examples/bernoulli-variance")
    Widget(page).root.get_by_role("link", name="Notes").click()
    expect(page.locator("main p").first.locator("math")).to_have_count(2)
    expect(page.locator("main p").first).to_contain_text("for $5 or $6.")
    expect(Widget(page).result("variance")).to_have_text("0.25")
    expect(page.get_by_text("Because.")).to_be_hidden()
    page.locator("summary", has_text="Why").click()
    expect(page.get_by_text("Because.")).to_be_visible()
    page.get_by_role("link", name="More").click()
    expect(Widget(page).result("y")).to_have_text("1")


def test_the_gallery_has_search_and_tags(page, site):
    page.goto(f"{site}/")
    titles = page.locator(".cards > li:visible h2")
    page.get_by_role("button", name="bounds").click()
    expect(titles).to_have_count(2)
    page.get_by_role("searchbox").fill("HOEFF")
    expect(titles).to_have_text(["Hoeffding's bound and the exact tail"])


def test_text_stays_text(page, site):
    for path in ("", "lessons/notes"):
        page.goto(f"{site}/{path}")
        expect(page.locator("img, [href^=javascript]")).to_have_count(0)
    page.goto(f"{site}/")
    page.get_by_role("link", name="<img").click()
    widget = Widget(page)
    expect(widget.result("y")).to_contain_text("<img src=x")
    widget.run("console.log(input.s); throw new Error(input.s)")
    expect(widget.error).to_contain_text("<img src=x")
    widget.panel("flow")
    expect(page.locator("img, [href^=javascript]")).to_have_count(0)


def test_a_slider_has_round_steps_and_reaches_both_ends(page, served):
    widget = opened(page, served, "tiny")
    for key, value in (("End", "1"), ("Home", "1e-12"), ("ArrowRight", "0.001")):
        widget.root.get_by_role("slider").press(key)
        expect(widget.result("y")).to_have_text(value)


def test_a_page_left_open_is_told_that_its_example_changed(page, make):
    folder = make(snippet="return { variance: input.p }", id="coin")
    with serving(folder.parent) as server:
        widget = opened(page, server.url, "coin")
        expect(widget.badge).to_have_text("This example fails its check")
    (folder / "snippet.js").write_text(COIN_SNIPPET)
    with serving(folder.parent, port=server.port):
        widget.box("p").fill("0.5")
        expect(widget.root.locator(".outdated")).to_contain_text("This example has changed")
        expect(widget.result("variance")).to_have_text("0.5")
        expect(widget.verdict).to_be_empty()
        expect(widget.badge).to_be_empty()
        widget.button("Load the new version").click()
        expect(widget.result("variance")).to_have_text("0.25")
        expect(widget.badge).to_contain_text("Agrees")


def test_the_search_reads_symbols_lessons_and_other_spellings_and_survives_back(page, site):
    page.goto(f"{site}/")
    box, cards = page.get_by_role("searchbox"), page.locator(".cards > li:visible")
    expect(page.locator("[data-id=hoeffding-bound] .thumbnail svg .line path")).to_have_count(2)
    box.fill("because")
    expect(cards).not_to_have_count(page.locator(".cards > li").count())
    expect(page.get_by_role("link", name="Notes")).to_be_visible()
    for words in ("optimisation error", "ε approx", "excess–risk"):
        box.fill(words)
        expect(cards.locator("h2")).to_have_text(["Decomposing excess risk"])
    expect(page.get_by_role("link", name="Notes")).to_be_hidden()
    page.get_by_role("button", name="bounds").click()
    cards.get_by_role("link").click()
    page.go_back()
    page.reload()
    expect(box).to_have_value("excess–risk")
    expect(page.get_by_role("button", name="bounds")).to_have_attribute("aria-pressed", "true")
    expect(cards).to_have_count(1)
