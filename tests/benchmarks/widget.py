"""From a slider's move to its result in the page, in headless Chromium."""

import statistics
import subprocess

from measuring import duration, heading, row
from playwright.sync_api import sync_playwright

from support import GALLERY, eventually, launch_chromium, serving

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


def main():
    heading("Slider to result", "Median", "95th percentile")
    with serving(GALLERY, stdout=subprocess.DEVNULL) as server, sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page()
        for id in ("bernoulli-variance", "hoeffding-bound", "penguin-softmax"):
            page.goto(f"{server.url}/examples/{id}")
            # Until the badge shows, the service's own check is using the processors.
            eventually(lambda: "Agrees" in page.locator(".badge").text_content(), 120)
            times = page.locator("formulet-example").evaluate(DRAG)
            row(
                id,
                duration(statistics.median(times)),
                duration(statistics.quantiles(times, n=20)[-1]),
            )
