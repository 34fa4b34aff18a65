"""A reader's first and second visit on a slow line, beside the commit in earlier.py."""

import statistics
import subprocess

from earlier import COMMIT, earlier
from measuring import duration, heading, row
from playwright.sync_api import sync_playwright

from support import GALLERY, launch_chromium, serving

SLOW_LINE = {"offline": False, "latency": 150, "downloadThroughput": 2e5, "uploadThroughput": 2e5}
VISITS = 5
OBSERVE = """
window.shift = 0;
new PerformanceObserver((seen) => {
  for (const { value } of seen.getEntries()) shift += value;
}).observe({ type: "layout-shift", buffered: true });
window.firstResult = new Promise((resolve) =>
  addEventListener("outcome", () => resolve(performance.now() / 1000), true));
"""
READ_TO_THE_END = """async () => {
  for (let before = -1; scrollY > before; ) {
    before = scrollY;
    scrollBy(0, innerHeight / 4);
    await new Promise((resolve) => setTimeout(resolve, 250));
  }
}"""


def slow_page(browser, width=1280):
    page = browser.new_context(viewport={"width": width, "height": 800}).new_page()
    page.add_init_script(OBSERVE)
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", SLOW_LINE)
    return page


def two_visits(browser, address):
    page, fetched = slow_page(browser), []
    page.on("requestfinished", lambda request: fetched.append(request))
    page.goto(address, wait_until="networkidle")
    first = page.evaluate("firstResult")
    sizes = [request.sizes() for request in fetched if request.url.startswith("http")]
    weight = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    page.goto("about:blank")
    page.goto(address)
    second = page.evaluate("firstResult")
    page.context.close()
    return first, second, weight


def layout_shift(browser, address, width):
    """As it loads, and by the time that it has been scrolled through."""
    page = slow_page(browser, width)
    page.goto(address, wait_until="networkidle")
    loaded = page.evaluate("shift")
    page.evaluate(READ_TO_THE_END)
    read = page.evaluate("shift")
    page.context.close()
    return f"{loaded:.3f}; {read:.3f}"


def main():
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with (
        earlier() as old,
        serving(old.gallery, env=old.environment, **quiet) as before,
        serving(GALLERY, **quiet) as now,
        sync_playwright() as playwright,
    ):
        browser, sites = launch_chromium(playwright), (before.url, now.url)
        heading("At 150 ms and 1.6 Mbit/s", COMMIT, "Now")
        for id in ("bernoulli-variance", "hoeffding-bound"):
            # The first round is a warm-up, in which each service makes its check.
            rounds = [
                [two_visits(browser, f"{site}/examples/{id}") for site in sites]
                for _ in range(VISITS + 1)
            ][1:]
            for at, name in enumerate(("first result", "on a second visit", "bytes")):
                old_one, new_one = (
                    statistics.median(r[side][at] for r in rounds) for side in (0, 1)
                )
                written = (lambda size: f"{size / 1e3:.0f} KB") if name == "bytes" else duration
                row(
                    f"{id}: {name}",
                    written(old_one),
                    f"{written(new_one)} ({old_one / new_one:.2g}x)",
                )
        for width in (1280, 360):
            lessons = (f"{site}/lessons/risk-and-regret" for site in sites)
            shifts = [layout_shift(browser, address, width) for address in lessons]
            row(f"A lesson's layout shift at {width} px: loaded; read to the end", *shifts)
