// `formulet serve --watch`: reloads the page when a file is saved, and shows the check's findings.
import { all, button, find, h } from "../dom";
import type { Values } from "../domain/domain";
import type { FormuletExample } from "../formulet";
import type { Check } from "../types";

const POLL_MILLISECONDS = 200;
const FOREIGN_ADDRESS =
  "Findings are not shown at this address. If it is yours, name it with --own-hosts.";
const STOPPED = "The service cannot be reached, so saves are not being checked. Trying again…";
const KEY = `formulet:${location.pathname}`;
const root = new URL(
  "..",
  find<HTMLScriptElement>(document, "script[src*='assets/workbench.']").src,
);
const version = find<HTMLMetaElement>(document, "meta[name=formulet-version]").content;
const widgets = all<FormuletExample>(document, "formulet-example");
const findings = find<HTMLElement | null>(document, "#findings");

interface Kept {
  input: Values;
  open: string[];
}

const panels = (widget: Element) =>
  all<HTMLDetailsElement>(widget.shadowRoot ?? widget, "[data-panel]");
const pause = () => new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
const get = <Body>(path: string): Promise<Body | undefined> =>
  fetch(new URL(path, root))
    .then((response) => (response.ok ? response.json() : undefined))
    .catch(() => undefined);
// In a lesson, each embedding has its own starting inputs, which the author may be editing.
const keyOf = (widget: Element) =>
  `${KEY}:${widgets.indexOf(widget as FormuletExample)}:${widget.getAttribute("name")}${widget.getAttribute("input")}`;

const checkOf = (widget: Element) =>
  `checks/${encodeURIComponent(widget.getAttribute("name") ?? "")}.json`;
const settledChecks = new Map<Element, string>();

// A reference may read any file, so only its check knows when one of those has changed.
async function checkChanged(widget: Element): Promise<boolean> {
  const check = panels(widget).length ? await get<Check>(checkOf(widget)) : undefined;
  if (!check || (check.pending && !settledChecks.has(widget))) return false;
  const before = settledChecks.get(widget);
  settledChecks.set(widget, JSON.stringify(check));
  return before !== undefined && before !== settledChecks.get(widget);
}

const stopped = h("p", { className: "problem", role: "alert" }, STOPPED);

// While the service is away, saves go unseen, so the findings may no longer be true.
function showConnection(connected: boolean) {
  if (connected) stopped.remove();
  else if (!stopped.isConnected) (findings ?? find<HTMLElement>(document, "main")).before(stopped);
  if (findings) findings.hidden = !connected;
}

async function anythingChanged(): Promise<boolean> {
  const latest = await get<string>("version.json");
  showConnection(latest !== undefined);
  if (latest === undefined) return false;
  if (latest !== version) return true;
  return (await Promise.all(widgets.map(checkChanged))).includes(true);
}

function restore(widget: FormuletExample) {
  const kept: Kept | null = JSON.parse(sessionStorage.getItem(keyOf(widget)) ?? "null");
  if (!kept) return;
  widget.input = kept.input;
  const reopen = () => {
    for (const panel of panels(widget)) panel.open = kept.open.includes(panel.dataset.panel ?? "");
  };
  widget.addEventListener("outcome", reopen, { once: true });
}

// Kept in the session, so that it outlasts any number of saves that leave the example broken.
function remember(widget: FormuletExample) {
  if (!panels(widget).length) return;
  const open = panels(widget).flatMap((panel) => (panel.open ? [panel.dataset.panel] : []));
  sessionStorage.setItem(keyOf(widget), JSON.stringify({ input: widget.input, open }));
}

async function showFindings(into: HTMLElement, widget: FormuletExample) {
  into.replaceChildren(h("h2", {}, "Checking…"));
  let check = await get<Check>(checkOf(widget));
  for (; !check || check.pending; check = await get<Check>(checkOf(widget))) await pause();
  into.dataset.passed = String(check.passed);
  into.replaceChildren(
    h("h2", {}, check.passed ? `The check passes on ${check.compared} inputs` : "The check fails"),
  );
  if (!check.findings) into.append(h("p", {}, FOREIGN_ADDRESS));
  for (const { lines, input } of check.findings ?? []) {
    into.append(h("pre", {}, lines.join("\n")));
    if (input) into.append(button("Load this input", () => Object.assign(widget, { input })));
  }
}

async function watch() {
  if (widgets.length) await customElements.whenDefined("formulet-example");
  widgets.forEach(restore);
  if (findings) showFindings(findings, widgets[0]);
  while (!(await anythingChanged())) await pause();
  widgets.forEach(remember);
  location.reload();
}

watch();
