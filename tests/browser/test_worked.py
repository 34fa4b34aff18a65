"""The formula with the reader's numbers in it."""

import pytest
from playwright.sync_api import expect
from widgets import opened

from support import declare, returning, serving, write_example

TOP = r"""
formula = 'y = x^2 + \bar x'
worked = '\val{x}^2 - \val{ rows[0].a } = \val{y}, \quad \val{rows.a}'
symbols = [{ symbol = 'x', meaning = "The *side*." }]
"""
INPUTS = """
x = { type = "number", default = -3, label = "Side", symbol = "x" }
rows = { type = "record[]", shape = [2], fields = { a = "number" }, default = [{ a = -1 }, { a = 2e-7 }] }
"""


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("worked")
    write_example(
        folder / "square",
        declare(INPUTS, 'y = { type = "number", label = "Area", display = ".1f" }', TOP),
        "return { y: input.x ** 2 - input.rows[0].a };",
        returning("input.x**2 - input.rows[0].a"),
    )
    with serving(folder) as server:
        yield server.url


def test_values_follow_the_inputs_and_are_there_without_javascript(page, new_page, url):
    starting = ["(−3)", "(−1)", "10.0", "[−1, 2e-7]"]
    widget = opened(page, url, "square")
    expect(widget.root.locator("[data-val]")).to_have_text(starting)
    widget.box("Side").fill("1e-6")
    expect(widget.root.locator("[data-val]")).to_have_text(["(1×10⁻⁶)", "(−1)", "1.0", starting[3]])
    plain = new_page(java_script_enabled=False)
    plain.goto(f"{url}/examples/square")
    expect(plain.locator("[data-val]")).to_have_text(starting)


def test_pointing_gives_the_meaning_and_lights_its_owner(page, url):
    widget = opened(page, url, "square")
    tip, lit = widget.root.get_by_role("tooltip"), widget.root.locator(".bench .lit")
    widget.root.locator(".formula msup mi").hover()
    expect(tip).to_have_text("The side.")
    expect(lit).to_have_attribute("data-step", "input.x")
    widget.root.locator("[data-val=y]").hover()
    expect(tip).to_have_text("Area")
    expect(lit).to_have_attribute("data-step", "result.y")
    widget.root.locator(".formula mover mi").hover()
    expect(tip).to_have_count(0)
