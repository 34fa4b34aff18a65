import shutil

from playwright.sync_api import expect
from widgets import opened

from support import COIN_SNIPPET, replace_in, serving


def test_saving_breaking_and_mending(page, make):
    folder = make(id="coin")
    with serving(folder.parent, "--watch") as server:
        widget, findings = opened(page, server.url, "coin"), page.locator("#findings")
        expect(findings).to_contain_text("The check passes")
        widget.box("p").fill("0.5")
        widget.panel("code")

        (folder / "snippet.js").write_text(
            "if (input.p === 1) return { variance: 7 };\n" + COIN_SNIPPET
        )
        expect(findings).to_contain_text("The snippet gives 7")
        expect(widget.badge).to_have_text("This example fails its check")
        expect(widget.result("variance")).to_have_text("0.25")
        expect(widget.box("Code")).to_be_visible()
        findings.get_by_role("button", name="Load this input").click()
        expect(widget.result("variance")).to_have_text("7")

        replace_in(folder / "example.toml", "max", "maxi")
        expect(page.locator(".problem")).to_contain_text("Did you mean 'max'?")
        replace_in(folder / "example.toml", "maxi", "max")
        expect(widget.box("p")).to_have_value("1")

        (folder / "helper.py").write_text("SEVEN = 7")
        (folder / "reference.py").write_text(
            "from helper import SEVEN\ndef reference(input):\n"
            "    return {'variance': SEVEN if input.p == 1 else input.p * (1 - input.p)}"
        )
        expect(findings).to_contain_text("The check passes")
        (folder / "helper.py").write_text("SEVEN = 8")
        expect(findings).to_contain_text("the reference gives 8")


def test_an_edit_outlasts_a_save_and_findings_do_not_outlast_the_service(page, make):
    folder = make(id="coin")
    with serving(folder.parent, "--watch") as server:
        widget, findings = opened(page, server.url, "coin"), page.locator("#findings")
        widget.run("return { variance: 9 }")
        (folder / "snippet.js").write_text("// Saved\n" + COIN_SNIPPET)
        widget.button("Restore it").click()
        expect(widget.box("Code")).to_have_value("return { variance: 9 }")
        expect(findings).to_contain_text("The check passes")
    expect(page.locator(".problem")).to_contain_text("cannot be reached")
    expect(findings).to_be_hidden()
    with serving(folder.parent, "--watch", port=server.port):
        expect(findings).to_be_visible()
        expect(page.locator(".problem")).to_have_count(0)


def test_examples_come_and_go(page, make):
    first = make()
    with serving(first.parent, "--watch") as server:
        page.goto(server.url)
        cards = page.locator(".cards > li")
        second = make()
        expect(cards).to_have_count(2)
        shutil.rmtree(first)
        shutil.rmtree(second)
        expect(cards).to_have_count(0)
        make()
        expect(cards).to_have_count(1)


def test_a_file_that_only_the_reference_knows_of(page, make, tmp_path):
    factor = tmp_path / "elsewhere.cfg"
    factor.write_text("1")
    folder = make(id="coin")
    replace_in(folder / "reference.py", "* input.p", "* input.p * FACTOR")
    replace_in(folder / "reference.py", "def", f"FACTOR = int(open({str(factor)!r}).read())\ndef")
    with serving(folder.parent, "--watch") as server:
        widget, findings = opened(page, server.url, "coin"), page.locator("#findings")
        expect(findings).to_contain_text("The check passes")
        widget.box("p").fill("0.5")
        expect(widget.verdict).to_contain_text("agrees")
        factor.write_text("2")
        expect(findings).to_contain_text("The check fails")
        expect(widget.badge).to_have_text("This example fails its check")
        widget.box("p").fill("0.1")
        expect(widget.verdict).to_contain_text("differs")
