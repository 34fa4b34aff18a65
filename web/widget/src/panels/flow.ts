// Live values in the data flow. A chosen name shows its lines, and what feeds it.
import { all, find, h, openPanel, panelOf } from "../dom";
import { entries, format } from "../format";
import { linesOf, splitLines } from "../lines";
import { show } from "../show";
import type { Evaluation, State } from "../state";

const MOST_CHARACTERS = 90;

export function flowPanel(state: State) {
  const { root, bundle } = state;
  const panel = panelOf(root, "flow");
  const variables = bundle.flow.map(({ name }) => name).filter((name) => !name.includes("."));
  const note = h("p", { className: "quiet" });
  panel.children[0].after(note);

  const watch = () => state.watch(panel.open ? variables : []);
  panel.ontoggle = watch;
  watch();
  for (const item of all(panel, "li")) {
    const step = item.dataset.step ?? "";
    find(item, "button").onclick = () => {
      const before = item.getBoundingClientRect().top;
      state.select(step === state.selected ? "" : step);
      // The lines of an earlier choice have closed, and may have been above this one.
      scrollBy({ top: item.getBoundingClientRect().top - before, behavior: "instant" });
    };
  }
  state.on("select", () => showChoice(state));
  showChoice(state);
  show(state, panel, (evaluation) => {
    note.textContent =
      evaluation.source.code === undefined
        ? "Select a name to see its lines, and what feeds it."
        : "These are the steps of the original code, with values from your edit.";
    const known = valuesOf(evaluation);
    for (const item of all(panel, "li")) {
      const value = known.get(item.dataset.step ?? "");
      const text = value === undefined ? "" : format(value, state.fullDigits);
      find(item, ".value").textContent =
        text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS)}…` : text;
    }
  });
}

function valuesOf({ source, outcome, watched }: Evaluation): Map<string, unknown> {
  const known = new Map<string, unknown>();
  for (const [name, value] of Object.entries(source.input)) known.set(`input.${name}`, value);
  for (const [name, value] of entries(outcome.result) ?? []) known.set(`result.${name}`, value);
  outcome.values?.forEach((json, index) => {
    if (json) known.set(watched[index], JSON.parse(json));
  });
  return known;
}

function showChoice({ root, bundle, selected }: State) {
  const uses = new Map(bundle.flow.map((step) => [step.name, step.uses]));
  const feeding = new Set([selected]);
  for (const each of feeding) for (const used of uses.get(each) ?? []) feeding.add(used);
  for (const element of all(root, "[data-step]")) {
    const names = element.dataset.step?.split("\n").filter(Boolean) ?? [];
    const isChosen = names.includes(selected);
    element.classList.toggle(
      "feeds",
      names.some((each) => feeding.has(each)),
    );
    element.classList.toggle("chosen", isChosen);
    find(element, "[aria-pressed]")?.setAttribute("aria-pressed", String(isChosen));
  }
  root.querySelector(".excerpt")?.remove();
  const code = splitLines(bundle.program.code);
  const lines = linesOf(bundle, selected).map((line) =>
    h("div", {}, h("span", { className: "quiet" }, `${line}`), code[line - 1]),
  );
  if (!lines.length) return;
  find(root, ".flow > .chosen").append(h("div", { className: "listing excerpt" }, ...lines));
  openPanel(root, "code");
}
