"""The core of the widget in Firefox or WebKit, whose own builds Playwright cannot drive.

docs/architecture.md says how to run these.
"""

import json
import os
import shutil

import pytest
from widgets import OUTCOME_OF, tags

from snippets import LEFTOVERS
from support import eventually

if not (os.environ.get("FIREFOX") or os.environ.get("WEBKIT")):
    pytest.skip("Neither FIREFOX nor WEBKIT is set.", allow_module_level=True)

from selenium import webdriver

# Selenium's WebKitGTK class sets off one of Selenium's own warnings.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")
ELEMENT = "document.querySelector('formulet-example')"


@pytest.fixture(scope="module")
def driver():
    if program := os.environ.get("FIREFOX"):
        options = webdriver.FirefoxOptions()
        options.add_argument("-headless")
        kind, service = webdriver.Firefox, webdriver.FirefoxService(shutil.which("geckodriver"))
    else:
        program, options = os.environ["WEBKIT"], webdriver.WebKitGTKOptions()
        options.add_argument("--automation")
        kind = webdriver.WebKitGTK
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    options.binary_location = shutil.which(program)
    with kind(options=options, service=service) as started:
        yield started


class Widget:
    def __init__(self, driver, address):
        self.driver = driver
        driver.get(address)
        self.find(".outputs[data-status=current]")

    def find(self, selector):
        script = f"return {ELEMENT}.shadowRoot?.querySelector(arguments[0])"
        return eventually(lambda: self.driver.execute_script(script, selector))

    def expect(self, selector, text):
        script = f"return {ELEMENT}.shadowRoot.querySelector(arguments[0])?.textContent ?? ''"
        eventually(lambda: text in self.driver.execute_script(script, selector))

    def type(self, label, text):
        box = self.find(f"input:not([type])[aria-label='{label}']")
        self.driver.execute_script("arguments[0].focus(); arguments[0].select()", box)
        webdriver.ActionChains(self.driver).send_keys(text).perform()

    def outcome_of(self, code):
        script = f"return ({OUTCOME_OF})({ELEMENT}, arguments[0])"
        return json.loads(self.driver.execute_script(script, code))


def test_results_plots_and_the_flow_in_another_sites_page(driver, served, host):
    widget = Widget(driver, host(tags(served, "hoeffding-bound")))
    widget.find(".plots .chart > svg .line")
    widget.type("Tosses", "400")
    widget.expect(".verdict", "agrees")
    for name in ("flow", "sweep"):
        widget.find(f"[data-panel={name}] > summary").click()
    widget.expect(".flow [data-step=n] .value", "400")
    widget.find("[data-panel=sweep][data-status=current] svg")


def test_a_point_is_dragged(driver, served):
    widget = Widget(driver, f"{served}/examples/hoeffding-bound")
    handle, dot = widget.find(".handle"), widget.find(".chart .points:last-of-type *")
    driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", handle)
    before, width = handle.rect["x"], widget.find(".chart > svg").rect["width"]
    assert abs(before + 13 - dot.rect["x"] - dot.rect["width"] / 2) < 2
    webdriver.ActionChains(driver).drag_and_drop_by_offset(handle, round(width / 4), 0).perform()
    eventually(lambda: abs(handle.rect["x"] - before - width / 4) < width / 24)
    assert list(driver.execute_script(f"return {ELEMENT}.input").values()) in ([16], [17])


def test_every_kind_of_value(driver, served):
    widget = Widget(driver, f"{served}/examples/kinds")
    widget.type("amount", "1,234.5")
    widget.expect(".results [data-step='result.total']", "6,172.50")
    widget.find("[aria-label='points: remove row 1']").click()
    assert driver.execute_script(f"return {ELEMENT}.input.k") == 1
    widget.expect(".verdict", "agrees")


def test_errors_have_their_lines_and_a_loop_is_stopped(driver, served):
    widget = Widget(driver, f"{served}/examples/bernoulli-variance")
    for code, status, line in [
        ("let a;\nreturn nothing;", "threw", 2),
        ("let a;\nthrow new Error('No');", "threw", 2),
        ("let a;\nlet b = ];", "syntax_error", 2),
        ("let a;\n}\nreturn 1;", "syntax_error", 2),
        ("return '\\ud835'", "invalid_result", None),
        ("for (;;);", "timeout", None),
    ]:
        outcome = widget.outcome_of(code)
        assert (code, outcome["status"], outcome["error"].get("line")) == (code, status, line)
    assert widget.outcome_of("return { mean: 'é' }")["result"] == {"mean": "é"}


def test_a_snippet_has_no_powers_and_leaves_nothing(driver, served):
    widget = Widget(driver, f"{served}/examples/bernoulli-variance")
    powers = ["fetch", "XMLHttpRequest", "importScripts", "postMessage", "indexedDB"]
    code = f"return {json.dumps(powers)}.filter((name) => name in globalThis)"
    assert widget.outcome_of(code)["result"] == []
    # Some of these look at built-ins that an older engine lacks.
    testable = [
        (code, check)
        for code, check in LEFTOVERS
        if widget.outcome_of(f"return {check}").get("result") is True
    ]
    assert len(testable) > 0.8 * len(LEFTOVERS)
    for code, check in testable:
        widget.outcome_of(f"{code}; return 1")
        assert widget.outcome_of(f"return {check}").get("result") is True, code
