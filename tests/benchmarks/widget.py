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

# The pointer weaves about, and moves once in every frame.
WEAVE = """async (handle) => {
  const element = handle.getRootNode().host, box = handle.getBoundingClientRect();
  let frames = 0, redraws = 0;
  element.addEventListener("outcome", () => redraws++);
  const began = performance.now();
  for (; performance.now() - began < 3000; frames++) {
    const clientX = box.x + box.width / 2 + 60 * Math.sin(frames / 5);
    const clientY = box.y + box.height / 2 + 30 * Math.sin(frames / 4);
    const move = { clientX, clientY, pointerId: 1, buttons: 1, bubbles: true, composed: true };
    handle.dispatchEvent(new PointerEvent("pointermove", move));
    await new Promise(requestAnimationFrame);
  }
  return [frames, redraws].map((count) => (1000 * count) / (performance.now() - began));
}"""
SLIDERS = ("bernoulli-variance", "hoeffding-bound", "penguin-softmax")
POINTS = ("ridge-regression", "medical-test", "principal-components", "gaussian-process")
POINTS += ("gradient-descent",)


def open_example(page, url):
    page.goto(url)
    # Until the badge shows, the service's own check is using the processors.
    eventually(lambda: "Agrees" in page.locator(".badge").text_content(), 120)


def sliding(page, site):
    for id in SLIDERS:
        open_example(page, f"{site}/examples/{id}")
        yield f"Slider to result: {id}", page.locator("formulet-example").evaluate(DRAG)


def dragging(page, site):
    for id in POINTS:
        open_example(page, f"{site}/examples/{id}")
        handle = page.locator(".handle").first
        handle.hover()
        page.mouse.down()
        yield id, handle.evaluate(WEAVE)
        page.mouse.up()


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
    with sync_playwright() as playwright, serving(GALLERY, stdout=subprocess.DEVNULL) as server:
        page = launch_chromium(playwright).new_page()
        heading("In Chromium", "Median", "95th percentile")
        for name, times in (*sliding(page, server.url), *saving(page)):
            slowest = statistics.quantiles(times, n=20)[-1]
            row(name, duration(statistics.median(times)), duration(slowest))
        print()
        heading("Dragging a point", "Frames a second", "New results a second")
        for id, rates in dragging(page, server.url):
            row(id, *map(round, rates))
