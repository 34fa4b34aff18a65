// The whole result, the claims about it, and any error.
import { all, type Child, find, h } from "../dom";
import { entries, format } from "../format";
import type { State } from "../state";

const MOST_UNFOLDED = 16;

function showValue(cell: HTMLElement, value: unknown, full: boolean) {
  const lines = (): Child =>
    Array.isArray(value) && value.length && value.every(Array.isArray)
      ? value.map((items) => format(items, full)).join("\n")
      : format(value, full);
  const count = Array.isArray(value) ? value.flat().length : 0;
  cell.title = count > MOST_UNFOLDED ? "" : format(value, true);
  if (count <= MOST_UNFOLDED) return cell.replaceChildren(lines());
  // Kept from run to run, so that it stays open while the reader drags.
  if (!cell.firstElementChild)
    cell.replaceChildren(h("details", {}, h("summary"), h("div", { tabIndex: 0 })));
  const fold = cell.firstElementChild as HTMLDetailsElement;
  const [summary, body] = fold.children;
  const { length, 0: first } = value as unknown[];
  summary.textContent = `${length}${Array.isArray(first) ? ` × ${first.length}` : ""} values`;
  fold.ontoggle = () => body.replaceChildren(fold.open ? lines() : "");
  if (fold.open) body.replaceChildren(lines());
}

export function resultsPanel(state: State) {
  const { root } = state;
  const list = find(root, ".results");
  const declared = all(root, ".results > div");
  const digits = h("input", { type: "checkbox" });
  digits.onchange = () => {
    state.fullDigits = digits.checked;
    state.emit("outcome");
  };
  find(root, ".closing").before(
    h("div", { className: "footer" }, h("label", {}, digits, "All digits")),
  );
  state.on("input", () => root.classList.toggle("stale", !state.valid));
  state.on("outcome", () => {
    const { result, error, claims } = state.outcome;
    const place = error?.line ? `Line ${error.line}: ` : "";
    find(root, ".outputs > .error").textContent = error ? place + error.message : "";
    const pairs = entries(result);
    const rest = new Map(error ? [] : pairs?.length ? pairs : [["result", result]]);
    for (const item of declared) {
      const { title: name } = find(item, "dt");
      item.hidden = !error && !rest.has(name);
      showValue(find(item, "dd"), error ? "–" : rest.get(name), state.fullDigits);
      rest.delete(name);
    }
    // Edited code may return anything.
    for (const extra of all(list, ".extra")) extra.remove();
    for (const [name, value] of rest) {
      const cell = h("dd", { className: "value" });
      showValue(cell, value, state.fullDigits);
      list.append(h("div", { className: "extra" }, h("dt", {}, name), cell));
    }
    all(root, ".claims > li").forEach((item, index) => {
      const holds = claims?.[index];
      item.dataset.holds = typeof holds === "boolean" ? String(holds) : "";
      item.title = typeof holds === "string" ? holds : "";
      find(item, "b").textContent = holds === true ? "Holds" : holds === false ? "Fails" : "Open";
    });
  });
}
