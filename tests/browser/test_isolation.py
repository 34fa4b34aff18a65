"""The browser is held to the same snippets as the server."""

import json
import socket

import pytest
from playwright.sync_api import expect
from widgets import Widget, opened, tags

from snippets import ERRORS, LEFTOVERS, RESULTS


def test_results_do_not_depend_on_the_readers_machine(new_page, served):
    widget = opened(new_page(locale="sv-SE", timezone_id="Asia/Kolkata"), served)
    for code, expected in RESULTS:
        result = json.dumps(widget.outcome_of(code)["result"])
        assert json.loads(result, parse_int=float) == json.loads(expected, parse_int=float), code


def test_errors(page, served):
    widget = opened(page, served)
    for code, status, message, line in ERRORS:
        outcome = widget.outcome_of(code)
        assert (code, outcome["status"], outcome["error"].get("line")) == (code, status, line)
        assert message in outcome["error"]["message"]


def test_nothing_is_left_for_the_next_run(page, served):
    widget = opened(page, served)
    for code, check in LEFTOVERS:
        widget.outcome_of(f"{code}; return 1")
        assert widget.outcome_of(f"return {check}").get("result") is True, code


@pytest.mark.parametrize(
    "code", ["for (;;);", "Promise.resolve().then(() => { for (;;); }); return 1"]
)
def test_an_endless_loop_is_stopped_while_the_page_goes_on(page, site, host, code):
    page.goto(host(tags(site) + '<formulet-example name="controls"></formulet-example>'))
    looping, other = Widget(page), Widget(page, 1)
    other.element.scroll_into_view_if_needed()
    expect(other.result("y")).to_have_text("1")
    looping.run(code)
    other.box("x").fill("3")
    expect(other.result("y")).to_have_text("3")
    expect(looping.error).to_contain_text("time limit of 2 s")
    looping.run("return { mean: 5 }")
    expect(looping.result("mean")).to_have_text("5")


def test_the_page_outlives_a_snippet_that_exhausts_memory(page, static, host):
    page.goto(host(tags(static)))
    widget = Widget(page)
    widget.run("const all = []; for (;;) all.push(Array(1e6).fill(0.5))")
    expect(widget.error).not_to_be_empty()
    widget.button("Reset").click()
    expect(widget.result("variance")).to_have_text("0.21")


def test_the_frame_has_no_origin_and_no_network(page, served, host):
    page.goto(host(tags(served)))
    widget = Widget(page)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        assert widget.outcome_of(f"import('{address}'); return 1")["result"] == 1
        # Even code that got out of the worker, into the frame, would be held by the browser.
        [frame] = page.main_frame.child_frames
        for attempt in (
            "parent.document.title",
            "document.cookie",
            "localStorage.length",
            f"await fetch('{address}')",
        ):
            assert (
                frame.evaluate(
                    f"async () => {{ try {{ {attempt} }} catch {{ return 'refused' }} }}"
                )
                == "refused"
            )
        listener.settimeout(0.3)
        with pytest.raises(TimeoutError):
            listener.accept()
