"""The widget in other people's pages."""

import pytest
from playwright.sync_api import expect
from widgets import Widget, opened, tags

from support import serving

LAYOUTS = [
    '<div style="display: flex">{}</div>',
    '<div style="display: flex; flex-direction: column; align-items: center">{}</div>',
    '<div style="display: grid; place-items: center">{}</div>',
    "<table><tr><td>{}</table>",
    '<div style="float: left">{}</div>',
]


@pytest.mark.parametrize(("width", "least"), [(1200, 600), (360, 300)])
def test_in_boxes_that_shrink_to_their_content(new_page, served, host, width, least):
    page = new_page(viewport={"width": width, "height": 5000})
    page.goto(host("".join(layout.format(tags(served)) for layout in LAYOUTS)))
    for index, layout in enumerate(LAYOUTS):
        assert Widget(page, index).root.bounding_box()["width"] > least, layout
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_two_sites_on_one_page(page, served, host, make):
    folder = make(id="bernoulli-variance", snippet="return { variance: 77 }")
    with serving(folder.parent) as other:
        page.goto(host(tags(served) + tags(other.url)))
        expect(Widget(page).result("variance")).to_have_text("0.21")
        expect(Widget(page, 1).result("variance")).to_have_text("77")
        expect(Widget(page, 1).badge).to_have_text("This example fails its check")


def test_input_set_before_the_script_has_loaded(page, served, host):
    early = "<script>document.querySelector('formulet-example').input = { p: 0.5 }</script>"
    page.goto(host(tags(served) + early))
    widget = Widget(page)
    expect(widget.result("mean")).to_have_text("0.5")
    widget.element.evaluate("(e) => { e.input = { p: 1 } }")
    expect(widget.result("mean")).to_have_text("1")


def test_the_offered_code_has_a_fallback_a_theme_and_a_working_copy_link(page, served, host):
    opened(page, served)
    offer = page.locator("#embedding")
    offer.locator("summary").click()
    offer.get_by_role("combobox").select_option("Dark")
    offer.get_by_role("button").last.click()
    expect(offer.get_by_role("status")).to_have_text(["", "Copied."])
    element = page.locator("#element").input_value()

    def pasted():
        page.locator("#paste").clear()
        page.locator("#paste").press("ControlOrMeta+v")
        return page.locator("#paste").input_value()

    box = "<textarea id=paste></textarea>"
    page.goto(host(box + element.partition("\n")[2]))
    expect(page.get_by_role("link")).to_have_attribute(
        "href", f"{served}/examples/bernoulli-variance"
    )
    page.goto(host(box + pasted()) + "/?framed")
    inner = Widget(page.frame_locator("iframe[data-formulet]"))
    expect(inner.root).to_have_css("color", "rgb(230, 228, 223)")
    inner.button("Copy link").click()
    expect(inner.root.locator(".shared")).to_have_text("Copied.")
    assert pasted().startswith(f"{served}/examples/bernoulli-variance#formulet=")
