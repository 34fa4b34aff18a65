"""The widget as a reader handles it."""

import json

from playwright.sync_api import expect

OUTCOME_OF = """(element, code) => new Promise((resolve) => {
  element.addEventListener("outcome", (e) => resolve(JSON.stringify(e.detail)), { once: true });
  const area = element.shadowRoot.querySelector("textarea");
  area.value = code;
  area.dispatchEvent(new Event("input"));
  area.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", ctrlKey: true }));
})"""


class Widget:
    def __init__(self, scope, index=0):
        self.element = scope.locator("formulet-example").nth(index)
        # Only the live widget has a footer; its stand-in does not.
        self.root = self.element.locator(".widget:has(.footer)")
        self.error = self.root.locator(".outputs > .error")
        self.badge = self.root.locator(".badge")
        self.notice = self.root.locator(".notice")
        self.progress = self.root.locator(".progress")
        self.verdict = self.root.locator(".verdict")

    def result(self, name):
        return self.root.locator(f'.results > div:has(dt:text-is("{name}"), dt[title="{name}"]) dd')

    def box(self, label):
        return self.root.get_by_role("textbox", name=label, exact=True)

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def panel(self, name):
        panel = self.root.locator(f"[data-panel={name}]")
        if panel.get_attribute("open") is None:
            panel.locator("> summary").click()
        return panel

    def run(self, code):
        self.panel("code")
        self.box("Code").fill(code)
        self.button("Run").click()

    def outcome_of(self, code):
        self.panel("code")
        expect(self.root.locator(".backdrop")).to_be_attached()
        outcome = self.element.evaluate(OUTCOME_OF, code)
        return json.loads(outcome)


def opened(page, site, id="bernoulli-variance"):
    page.goto(f"{site}/examples/{id}")
    widget = Widget(page)
    expect(widget.root.locator(".results dd").first).not_to_be_empty()
    return widget


def tags(site, id="bernoulli-variance"):
    return f'<script type="module" src="{site}/formulet.js"></script><formulet-example name="{id}"></formulet-example>'
