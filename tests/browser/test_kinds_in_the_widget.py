"""Controls and views for tables, dates, money and constraints."""

import json

import pytest
from playwright.sync_api import expect
from widgets import opened

PASTE = """(element, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


@pytest.fixture
def widget(page, served):
    return opened(page, served, "kinds")


def changed(widget):
    expect(widget.root.locator(".field .error:not(:empty)")).to_have_count(0)
    return json.loads(widget.element.evaluate("(e) => JSON.stringify(e.input)"))


def cells(locator):
    return [row.locator("th, td").all_inner_texts() for row in locator.locator("tr").all()]


def test_money_dates_complex_numbers_and_null(widget):
    expect(widget.box("amount")).to_have_value("250,000.00")
    expect(widget.result("total")).to_have_text("1,250,000.00")
    expect(widget.result("share")).to_have_text("none")
    widget.box("amount").fill("$1,234.5")
    widget.root.get_by_label("start").fill("2024-02-28")
    widget.box("z").fill("1 - 2i")
    widget.root.get_by_label("cap: none").uncheck()
    widget.box("cap").fill("5")
    widget.box("who, age").fill("41")
    shown = {"total": "6,172.50", "next": "2024-02-29", "square": "−3 − 4i", "share": "5.0%"}
    for name, text in shown.items():
        expect(widget.result(name)).to_have_text(text)
    assert cells(widget.result("person")) == [["age", "41"], ["lambda", "true"]]
    expect(widget.verdict).to_contain_text("agrees")


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("1,000", 1000),
        ("1.000.000", 1e6),
        ("1.234,56", 1234.56),
        ("1 234,5 €", 1234.5),
        ("0,5", 0.5),
    ],
)
def test_money_as_people_write_it(widget, typed, read):
    widget.box("amount").fill(typed)
    assert changed(widget) == {"amount": read}


def test_money_that_can_be_read_two_ways_is_not_guessed(widget):
    widget.box("amount").fill("250.000")
    expect(widget.root.locator(".field .error").first).to_contain_text("without the point")


def test_a_log_slider(widget):
    slider = widget.root.get_by_role("slider", name="rate")
    for key, value in (("End", "1"), ("Home", "0.00001")):
        slider.press(key)
        expect(widget.box("rate")).to_have_value(value)
    slider.fill("-150")
    expect(widget.box("rate")).to_have_value("0.001")
    expect(widget.root.locator("[data-step='input.rate'] > .value").first).to_have_text("0.10%")


def test_bounds_and_lengths_follow_the_input_that_they_name_and_lose_nothing(widget):
    widget.box("n").fill("1")
    assert changed(widget) == {"n": 1, "k": 1, "points": [{"x": 1, "kind": "a", "due": None}]}
    widget.box("n").fill("5")
    assert changed(widget) == {}
    widget.root.get_by_role("slider", name="k", exact=True).press("End")
    assert len(changed(widget)["points"]) == 5
    expect(widget.root.get_by_title("points: add row")).to_be_enabled()


def test_a_matrix_stays_symmetric_and_a_list_sorted_and_distinct(widget):
    widget.box("A, row 2, column 1").fill("7")
    expect(widget.box("A, row 1, column 2")).to_have_value("7")
    widget.root.get_by_title("A: add row").click()
    widget.root.get_by_title("knots: add item").click()
    assert changed(widget) == {"A": [[2, 7, 0], [7, 2, 0], [0, 0, 0]], "knots": [1, 3, 4]}
    widget.root.get_by_label("A: remove row 1").click()
    widget.box("knots, item 1").fill("9")
    widget.box("knots, item 1").press("Tab")
    expect(widget.box("knots, item 3")).to_have_value("9")
    assert changed(widget) == {"A": [[2, 0], [0, 0]], "knots": [3, 4, 9]}


def test_a_table_has_headings_and_any_row_can_be_removed(widget):
    table = widget.root.get_by_role("table", name="points")
    expect(table.locator("th").first).to_contain_text("Across")
    expect(table.locator("th").first.locator("math")).to_be_visible()
    widget.root.get_by_label("points: remove row 1").click()
    assert changed(widget) == {"k": 1, "points": [{"x": 3, "kind": "b", "due": "2024-03-01"}]}
    expect(widget.root.get_by_label("points: remove row 1")).to_be_disabled()


def test_cells_are_pasted_from_a_spreadsheet(widget):
    copied = "Across (m)\tkind\tdue\r\n-1,5\tB\t31.01.2025\r\n2\ta\t\r\n0.25\tb\t2025/3/1\r\n"
    widget.box("points, row 1, Across").evaluate(PASTE, copied)
    rows = [[-1.5, "b", "2025-01-31"], [2, "a", None], [0.25, "b", "2025-03-01"]]
    found = changed(widget)
    assert (found["k"], [list(row.values()) for row in found["points"]]) == (3, rows)
    widget.box("points, row 3, Across").evaluate(PASTE, "1\ta\t01/02/2025")
    expect(widget.root.get_by_text("Row 3: due: Write 01/02/2025 as YYYY-MM-DD.")).to_be_visible()
    expect(widget.root.locator("[aria-invalid=true]")).to_have_count(1)
    widget.box("points, row 1, Across").evaluate(PASTE, "1\n" * 10)
    expect(widget.root.get_by_text("Nothing was pasted: there is room for 9 rows.")).to_be_visible()


def test_a_requirement_speaks_in_its_authors_words(widget):
    widget.box("points, row 1, Across").fill("4")
    expect(widget.error).to_contain_text("is not 4.")
    expect(widget.error.locator("math")).to_be_visible()


def test_tables_are_the_same_with_and_without_javascript(new_page, site):
    plain = new_page(java_script_enabled=False)
    plain.goto(f"{site}/examples/kinds")
    live = opened(new_page(), site, "kinds").root
    expected = {
        "counts": [["", "left", "right"], ["a", "0", "1"], ["b", "0", "1"]],
        "pair": [["knots", "2"], ["words", "0"]],
        "rows": [["due", "x (m)", "kind"], ["none", "1", "a"], ["2024-03-01", "3", "b"]],
    }
    for scope in (plain, live):
        for name, table in expected.items():
            assert cells(scope.locator(f".results [data-step='result.{name}']")) == table


def test_the_loan_shows_its_schedule(page, site):
    widget = opened(page, site, "loan-payment")
    schedule = widget.result("schedule")
    assert cells(schedule)[:2] == [
        ["Due", "Payment ($)", "Interest ($)", "Still owed ($)"],
        ["2024-02-29", "1,199.10", "1,000.00", "199,800.90"],
    ]
    widget.button("Show all 360 rows").click()
    widget.box("Years").fill("10")
    expect(schedule.locator("tbody tr")).to_have_count(120)


def test_a_sweep_keeps_to_a_decimals_places(widget):
    sweep = widget.panel("sweep")
    expect(sweep.get_by_role("img")).to_have_accessible_name(
        "line plot of total against amount ($)"
    )
    # A hundred steps, and the current value.
    assert sweep.locator(".line path").get_attribute("d").count("L") == 101
