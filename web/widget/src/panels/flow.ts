// Live values in the data flow, and highlighting of what feeds a chosen name.
import { all, find, h } from "../dom";
import { entries, format } from "../format";
import type { State } from "../state";

export function flowPanel(state: State) {
  const { root, bundle } = state;
  const panel = find<HTMLDetailsElement>(root, "[data-panel=flow]");
  const steps = new Map(bundle.flow.map((step) => [step.name, step]));
  const variables = [...steps.keys()].filter((name) => !name.includes("."));
  const note = h("p", { className: "quiet" });
  panel.children[0].after(note);
  let chosen = "";

  const select = (name: string) => {
    chosen = name === chosen ? "" : name;
    const feeding = new Set([chosen]);
    for (const each of feeding) for (const used of steps.get(each)?.uses ?? []) feeding.add(used);
    for (const element of all(root, "[data-step]")) {
      const names = element.dataset.step?.split("\n").filter(Boolean) ?? [];
      element.classList.toggle(
        "feeds",
        names.some((each) => feeding.has(each)),
      );
      element.classList.toggle("chosen", names.includes(chosen));
      find(element, "[aria-pressed]")?.setAttribute("aria-pressed", String(names.includes(chosen)));
    }
    state.lines = steps.get(chosen)?.lines ?? [];
    if (chosen) find<HTMLDetailsElement>(root, "[data-panel=code]").open = true;
    state.emit("select");
  };

  // Watching slows a snippet's loops, so it is done only while the values can be seen.
  const watch = () => {
    state.watch = panel.open ? variables : undefined;
    if (panel.open) state.update();
  };
  panel.ontoggle = watch;
  watch();
  for (const item of all(panel, "li")) {
    find(item, "button").onclick = () => select(item.dataset.step ?? "");
  }
  state.on("outcome", () => {
    if (!panel.open) return;
    note.textContent =
      state.code === undefined
        ? "Select a name to see what feeds it."
        : "These are the steps of the original code, with values from your edit.";
    const { result, values } = state.outcome;
    const known = new Map<string, unknown>();
    for (const [name, value] of Object.entries(state.input)) known.set(`input.${name}`, value);
    for (const [name, value] of entries(result) ?? []) known.set(`result.${name}`, value);
    values?.forEach((json, index) => {
      if (json) known.set(variables[index], JSON.parse(json));
    });
    for (const item of all(panel, "li")) {
      const value = known.get(item.dataset.step ?? "");
      const text = value === undefined ? "" : format(value, state.fullDigits);
      find(item, ".value").textContent = text.length > 90 ? `${text.slice(0, 90)}…` : text;
    }
  });
}
