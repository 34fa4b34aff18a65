"""Where each kind of mark is drawn, and what dragging, picking and playing do."""

import pytest
from playwright.sync_api import expect
from widgets import opened, tags

from support import declare, serving, write_example

HOSTILE = '"><img src=x>'
# Each mark, and the left, right, bottom and top of what it draws, in the axes' units.
MARKS = {
    "line": ('x = "rows.x", y = "rows.y"', (2, 8, 1, 7)),
    "points": ('x = "xy[][0]", y = "xy[][1]", shape = "small"', (1, 9, 2, 6)),
    "bars": ("x = [2, 4], y = [3, 5]", (1.4, 4.6, 0, 5)),
    "band": ('x = "rows.x", low = 0.5, high = "rows.y"', (2, 8, 0.5, 7)),
    "histogram": ("x = [1, 2, 2.5, 3, 6], bins = [0, 2, 4, 6]", (0, 6, 0, 3)),
    "heatmap": ('z = "peak", extent = [1, 7, 2, 8]', (1, 7, 2, 8)),
    "contour": ('z = "peak", extent = [0, 8, 2, 6], levels = [1]', (2, 6, 3, 5)),
    "arrows": ('x = 1, y = 2, x2 = "xy[1][0]", y2 = 8', (1, 9, 2, 8)),
    "rule": ('y = "xy[0][1]"', (0, 10, 2, 2)),
}
VALUES = """
rows = { type = "record[]", fields = { x = "number", y = "number" }, default = [{ x = 2, y = 1 }, { x = 8, y = 7 }] }
xy = { type = "number[][]", default = [[1, 2], [9, 6]] }
peak = { type = "number[][]", default = [[0, 0, 0], [0, 2, 0], [0, 0, 0]] }
"""
HANDLED = """
idle = { type = "number", default = 0 }
k = { type = "integer", min = 0, max = 3, default = 0, play = true }
chosen = { type = "integer", default = 0 }
rows = { type = "record[]", shape = ["n"], fields = { x = { type = "number", min = 0, max = 6, step = 0.5 }, y = { type = "integer" } }, default = [{ x = 2, y = 1 }, { x = 5, y = 7 }] }
"""
# The box around a figure's marks, and that of the frame, which a pair of rules draws.
MEASURE = """(figure, selector) => {
  const box = (elements) => {
    const all = [...elements].map((each) => each.getBoundingClientRect());
    const end = (pick, side) => pick(...all.map((each) => each[side]));
    return [end(Math.min, "left"), end(Math.max, "right"), end(Math.max, "bottom"), end(Math.min, "top")];
  };
  const [left, right, bottom, top] = box(figure.querySelectorAll('.line [stroke="currentColor"]'));
  const units = (at, i) => i < 2 ? (at - left) / (right - left) * 10 : (bottom - at) / (bottom - top) * 10;
  return selector ? box(figure.querySelectorAll(selector)).map(units) : [left, right, bottom, top];
}"""


def plot(*marks):
    diagonal = 'kind = "line", x = [0, 10], y = [0, 10], colour = "ink"'
    tables = ", ".join(f"{{ {mark} }}" for mark in (diagonal, *marks))
    return f"[[plots]]\nx_range = [0, 10]\ny_range = [0, 10]\nmarks = [{tables}]\n"


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("figures")
    plots = [plot(f'kind = "{kind}", {keys}') for kind, (keys, _) in MARKS.items()]
    plots += [
        plot(f"kind = 'text', x = 3, y = 5, label = '{HOSTILE}'"),
        plot(*(f'kind = "bars", x = [5], y = [{y}], stack = true, label = "{y}"' for y in (2, 3))),
        '[[plots]]\nkind = "bar"\nx = "xs"\ny = "xs"\nline = "xs"',
    ]
    write_example(
        folder / "marks",
        declare(VALUES, 'xs = "number[]"', rest="".join(plots)),
        "return { xs: [1, 10, 100] };",
        None,
    )
    handled = plot(
        'kind = "points", x = "rows.x", y = "rows.y", drag = true',
        'kind = "points", x = [8, 9], y = [1, 3], pick = "chosen", id = [40, 50]',
    )
    still = '[[plots]]\nmarks = [{ kind = "line", y = [0, "height"] }]'
    write_example(
        folder / "handled",
        declare(
            HANDLED,
            'said = "string"\nheight = "number"',
            "sizes.n = { min = 2, max = 3 }",
            handled + still,
        ),
        "const rows = input.rows.map(({ x, y }) => `${x},${y}`).join(' ');\n"
        "return { said: `${input.k} ${input.chosen} ${rows}`, height: [10, 6, 1, 30][input.k] };",
        None,
    )
    with serving(folder) as server:
        yield server.url


def figures(page, count):
    shown = page.locator("figure:visible")
    expect(shown.get_by_role("img")).to_have_count(count)
    return shown


def pixel(figure, x, y):
    figure.scroll_into_view_if_needed()
    left, right, bottom, top = figure.evaluate(MEASURE)
    return left + (right - left) * x / 10, bottom - (bottom - top) * y / 10


@pytest.mark.parametrize("javascript", [True, False])
def test_each_mark_is_where_its_data_says(new_page, url, javascript):
    page = new_page(java_script_enabled=javascript)
    opened(page, url, "marks") if javascript else page.goto(f"{url}/examples/marks")
    shown = figures(page, len(MARKS) + 3)
    for index, (kind, (_, box)) in enumerate(MARKS.items()):
        selector = f'g.{kind} > :not([stroke="currentColor"])'
        assert shown.nth(index).evaluate(MEASURE, selector) == pytest.approx(box, abs=0.2), kind
    text, stacked, short = (shown.nth(len(MARKS) + index) for index in range(3))
    left, right, bottom, _ = text.evaluate(MEASURE, "g.text text")
    assert ((left + right) / 2, bottom) == pytest.approx((3, 5.3), abs=0.3)
    expect(text.locator("g.text")).to_have_text(HOSTILE)
    expect(page.locator("img")).to_have_count(0)
    upper = stacked.evaluate(MEASURE, 'g.bars [fill="var(--series-2)"]')
    assert upper[2:] == pytest.approx([2, 5], abs=0.1)
    expect(stacked.locator(".legend span")).to_have_text(["2", "3"])
    # In the short form, a line goes through the middles of the bars.
    line = short.locator(".line path").evaluate("(path) => path.getBoundingClientRect()")
    bars = [bar.bounding_box() for bar in short.locator(".bars rect").all()]
    middles = [bar["x"] + bar["width"] / 2 for bar in bars]
    assert (line["left"], line["right"]) == pytest.approx((middles[0], middles[2]), abs=1.5)


def test_dragging_keeps_to_the_domain_and_the_controls_follow(page, url):
    widget = opened(page, url, "handled")
    figure, said = figures(page, 2).first, widget.result("said")
    page.mouse.move(*pixel(figure, 2, 1))
    page.mouse.down()
    page.mouse.move(*pixel(figure, 3.4, 4.2))
    expect(said).to_have_text("0 0 3.5,4 5,7")
    page.mouse.move(*pixel(figure, 9, 14))
    page.mouse.up()
    expect(said).to_have_text("0 0 6,10 5,7")
    assert "10" in [box.input_value() for box in widget.root.locator(".control input").all()]
    assert widget.element.evaluate("(element) => element.input.rows[0]") == {"x": 6, "y": 10}


def test_typing_after_a_drag_keeps_what_was_dragged(page, url):
    widget = opened(page, url, "handled")
    figure = figures(page, 2).first
    page.mouse.move(*pixel(figure, 2, 1))
    page.mouse.down()
    page.mouse.move(*pixel(figure, 4, 3))
    page.mouse.up()
    expect(widget.box("rows, row 1, x")).to_have_value("4")
    widget.box("rows, row 2, y").fill("9")
    expect(widget.result("said")).to_have_text("0 0 4,3 5,9")


def test_the_ticks_of_an_axis_are_in_one_style(page, served):
    opened(page, served, "hoeffding-bound")
    ticks = figures(page, 1).locator(".axis text").all_text_contents()
    assert {"1", "1e-2", "1e-4", "1e-6"} <= set(ticks)


def test_an_element_shows_the_figures_that_it_names(page, url, host):
    page.goto(host(tags(url, "marks").replace(" name=", ' figures="3" name=')))
    expect(figures(page, 1).locator(".bars rect")).to_have_count(2)


def test_dragging_by_touch(new_page, url):
    page = new_page(has_touch=True, viewport={"width": 360, "height": 700})
    widget = opened(page, url, "handled")
    figure, touch = figures(page, 2).first, page.context.new_cdp_session(page)
    for type, at in (("touchStart", [(2, 1)]), ("touchMove", [(4, 5)]), ("touchEnd", [])):
        points = [dict(zip("xy", pixel(figure, *each), strict=True)) for each in at]
        touch.send("Input.dispatchTouchEvent", {"type": type, "touchPoints": points})
    expect(widget.result("said")).to_have_text("0 0 4,5 5,7")


def test_points_are_added_moved_by_key_and_removed_within_the_lists_size(page, url):
    widget = opened(page, url, "handled")
    figure, said = figures(page, 2).first, widget.result("said")
    page.mouse.dblclick(*pixel(figure, 1, 8))
    expect(said).to_have_text("0 0 2,1 5,7 1,8")
    page.mouse.dblclick(*pixel(figure, 4, 3))
    figure.get_by_role("button", name="Point 1").focus()
    for key in ("ArrowRight", "ArrowUp", "ArrowUp"):
        page.keyboard.press(key)
    expect(said).to_have_text("0 0 2.5,3 5,7 1,8")
    for key in ("Delete", "Delete", "ArrowLeft"):
        page.keyboard.press(key)
    expect(said).to_have_text("0 0 4.5,7 1,8")


def test_a_point_has_a_tooltip_a_row_in_the_table_and_can_be_picked(page, url):
    widget = opened(page, url, "handled")
    figure = figures(page, 2).first
    page.mouse.move(*pixel(figure, 9, 3))
    expect(figure.locator(".tip div")).to_have_text(["x: 9", "y: 3"])
    page.mouse.click(*pixel(figure, 9, 3))
    expect(widget.result("said")).to_contain_text("0 50 ")
    figure.get_by_text("As a table").click()
    expect(figure.locator("table").last.locator("td")).to_have_text(["8", "1", "9", "3"])


def test_axes_hold_still_while_the_data_suits_them(page, url):
    widget = opened(page, url, "handled")
    ticks = figures(page, 2).last.locator("g.axis[text-anchor=end] text")
    for k, top in ((1, "10"), (2, "1"), (3, "30")):
        widget.box("k").fill(str(k))
        expect(widget.result("said")).to_contain_text(f"{k} 0 ")
        expect(ticks.last).to_have_text(top)


def test_play_goes_to_the_end_or_with_reduced_motion_one_step(page, new_page, url):
    widget = opened(page, url, "handled")
    widget.button("Play k").click()
    expect(widget.box("k")).to_have_value("3")
    expect(widget.button("Play k")).to_be_visible()
    calm = opened(new_page(reduced_motion="reduce"), url, "handled")
    for value in "1230":
        calm.button("Step k").click()
        expect(calm.box("k")).to_have_value(value)


def test_a_sweep_opens_on_a_pair_that_varies(page, url):
    sweep = opened(page, url, "handled").panel("sweep")
    expect(sweep.get_by_role("img")).to_have_accessible_name("scatter plot of height against k")
