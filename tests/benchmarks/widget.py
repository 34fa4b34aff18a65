"""From a slider's move, or a saved file, to the result in the page, in headless Chromium."""

import statistics
import subprocess
import tempfile
from pathlib import Path

from measuring import duration, heading, row, timed
from playwright.sync_api import sync_playwright

from support import GALLERY, eventually, launch_chromium, serving, write_example

DRAG = """async (element) => {
  const slider = element.shadowRoot.querySelector("[type=range]");
  const times = [];
  for (let i = 1; i <= 100; i++) {
    await new Promise(requestAnimationFrame);
    const shown = new Promise((done) => element.addEventListener("outcome", done, { once: true }));
    const began = performance.now();
    slider.value = +slider.min + ((slider.max - slider.min) * i) / 100;
    slider.dispatchEvent(new Event("input"));
    await shown;
    element.offsetHeight; // Layout counts too.
    times.push((performance.now() - began) / 1000);
  }
  return times;
}"""

# An arrow key takes the same way as the pointer does, from the handle to the new figure.
MOVE = """async (element) => {
  const handle = element.shadowRoot.querySelector(".handle");
  const times = [];
  for (let i = 0; i < 100; i++) {
    await new Promise(requestAnimationFrame);
    const shown = new Promise((done) => element.addEventListener("outcome", done, { once: true }));
    const began = performance.now();
    handle.dispatchEvent(new KeyboardEvent("keydown", { key: i % 2 ? "ArrowUp" : "ArrowDown" }));
    await shown;
    element.offsetHeight;
    times.push((performance.now() - began) / 1000);
  }
  return times;
}"""


def dragging(page):
    with serving(GALLERY, stdout=subprocess.DEVNULL) as server:
        for id in ("bernoulli-variance", "hoeffding-bound", "penguin-softmax"):
            page.goto(f"{server.url}/examples/{id}")
            # Until the badge shows, the service's own check is using the processors.
            eventually(lambda: "Agrees" in page.locator(".badge").text_content(), 120)
            yield f"Slider to result: {id}", page.locator("formulet-example").evaluate(DRAG)
        for id in ("ridge-regression", "gaussian-process", "gradient-descent"):
            page.goto(f"{server.url}/examples/{id}")
            eventually(lambda: "Agrees" in page.locator(".badge").text_content(), 120)
            yield f"Point to figure: {id}", page.locator("formulet-example").evaluate(MOVE)


def saving(page):
    with tempfile.TemporaryDirectory() as collection:
        folder = write_example(Path(collection, "coin"))

        def save(number):
            (folder / "snippet.js").write_text(f"return {{ variance: input.p + {number} }}")
            page.locator(f".widget:has(.footer) dd:text-is('{number}.3')").wait_for()

        with serving(
            collection, "--watch", stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        ) as server:
            page.goto(f"{server.url}/examples/coin")
            yield (
                "Save to result, with `--watch`",
                [timed(lambda n=n: save(n)) for n in range(1, 41)],
            )


def main():
    heading("In Chromium", "Median", "95th percentile")
    with sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page()
        for name, times in (*dragging(page), *saving(page)):
            row(
                name,
                duration(statistics.median(times)),
                duration(statistics.quantiles(times, n=20)[-1]),
            )
