// The whole result, the claims about it, and any error.
import { all, find, h } from "../dom";
import { entries } from "../format";
import type { State } from "../state";
import { showValue } from "./values";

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
    const { result, error, claims, undecided } = state.outcome;
    const place = error?.line ? `Line ${error.line}: ` : "";
    // A requirement that is not met is said in the author's words, with their maths typeset.
    const unmet = all(root, ".requires > div").find(
      (each) => error?.fields?.[each.dataset.key ?? ""],
    );
    const words = unmet && !undecided ? unmet.cloneNode(true) : error && place + error.message;
    find(root, ".outputs > .error").replaceChildren(...(words ? [words] : []));
    const pairs = entries(result);
    const rest = new Map(error ? [] : pairs?.length ? pairs : [["result", result]]);
    for (const item of declared) {
      const { title: name } = find(item, "dt");
      item.hidden = !error && !rest.has(name);
      const domain = state.bundle.results.fields.find((field) => field.name === name)?.domain;
      showValue(state, find(item, "dd"), domain, error ? "–" : rest.get(name));
      rest.delete(name);
    }
    // Edited code may return anything.
    for (const extra of all(list, ".extra")) extra.remove();
    for (const [name, value] of rest) {
      const cell = h("dd", { className: "value" });
      showValue(state, cell, undefined, value);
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
