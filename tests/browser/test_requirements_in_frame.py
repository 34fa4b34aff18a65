"""The browser is held to the same requirements as the server."""

import pytest
from widgets import opened

from required import FILES, UNDECIDED, UNDISTURBED
from support import serving, write_example

OUTCOME_FOR = """(element, input) => new Promise((resolve) => {
  element.addEventListener("outcome", (event) => resolve(event.detail), { once: true });
  element.input = input;
})"""


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    folder = write_example(tmp_path_factory.mktemp("examples") / "required", **FILES)
    with serving(folder.parent, "--timeout-seconds", 1) as server:
        yield server.url


@pytest.fixture
def widget(page, url):
    # Without the service to fall back on, every outcome is the browser's own.
    page.route("**/run", lambda route: route.abort())
    return opened(page, url, "required")


def test_stored_and_edited_code_are_both_guarded(widget):
    met = widget.element.evaluate(OUTCOME_FOR, {"x": 2})
    assert (met["result"], met["logs"]) == ({"y": UNDISTURBED}, ["ran"])
    assert widget.outcome_of("for (;;);")["status"] == "timeout"
    says = "x is within the table."
    edited = widget.element.evaluate(OUTCOME_FOR, {"x": 11})
    stored = widget.outcome_of(FILES["snippet"])
    for outcome in (edited, stored):
        assert (outcome["status"], outcome["undecided"]) == ("invalid_input", False)
        assert outcome["error"] == {"message": says, "fields": {"requires[0]": says}}


def test_one_that_cannot_be_decided_is_not_blamed_on_the_snippet(widget):
    for x, (_, why) in UNDECIDED.items():
        outcome = widget.element.evaluate(OUTCOME_FOR, {"x": x})
        assert (outcome["status"], outcome["undecided"]) == ("invalid_input", True)
        assert outcome["error"]["message"].startswith(f"requires[1] cannot be decided. {why}")
