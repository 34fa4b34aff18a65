// The whole result, the claims about it, and any error.
import { all, find, h, setText } from "../dom";
import { entries } from "../format";
import { show } from "../show";
import type { State } from "../state";
import type { Outcome } from "../types";
import { errorContent } from "./errors";
import { showValue } from "./values";

export function resultsPanel(state: State) {
  const { root } = state;
  const declared = all(root, ".results > div");
  const digits = h("input", { type: "checkbox" });
  digits.onchange = () => {
    state.fullDigits = digits.checked;
    state.emit("digits");
  };
  find(root, ".footer").append(h("label", {}, digits, "All digits"));
  const redraw = show(state, find(root, ".outputs"), ({ outcome }) => {
    find(root, ".outputs > .error").replaceChildren(...errorContent(root, outcome));
    showResults(state, declared, outcome);
    showClaims(root, outcome);
  });
  root.querySelector(".more")?.addEventListener("toggle", redraw);
  // Wide tables stand outside the outputs, and are drawn with them.
  for (const wide of all(root, ".results.wide")) show(state, wide, () => {});
}

function showResults(state: State, declared: HTMLElement[], { result, error }: Outcome) {
  const list = find(state.root, ".results");
  const pairs = entries(result);
  const rest = new Map(error ? [] : pairs?.length ? pairs : [["result", result]]);
  for (const item of declared) {
    const { title: name } = find(item, "dt");
    item.hidden = !error && !rest.has(name);
    const domain = state.bundle.results.fields.find((field) => field.name === name)?.domain;
    // A figure's backdrop may have thousands of numbers, which are written out only to be seen.
    if (item.closest(".more:not([open])")) find(item, "dd").replaceChildren();
    else showValue(state, find(item, "dd"), domain, error ? "–" : rest.get(name));
    rest.delete(name);
  }
  // Edited code may return anything.
  for (const extra of all(list, ".extra")) extra.remove();
  for (const [name, value] of rest) {
    const cell = h("dd", { className: "value" });
    showValue(state, cell, undefined, value);
    list.append(h("div", { className: "extra" }, h("dt", {}, name), cell));
  }
}

function showClaims(root: HTMLElement, { claims }: Outcome) {
  all(root, ".claims > li").forEach((item, index) => {
    const holds = claims?.[index];
    item.dataset.holds = typeof holds === "boolean" ? String(holds) : "";
    item.title = typeof holds === "string" ? holds : "";
    const untested = holds === undefined ? "–" : "Cannot tell";
    setText(find(item, "b"), holds === true ? "Holds" : holds === false ? "Fails" : untested);
  });
}
