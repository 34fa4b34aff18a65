// The declared cases, as a menu.
import { find, h, options } from "../dom";
import type { State } from "../state";

export function presets(state: State) {
  const { cases, inputs } = state.bundle;
  if (!cases.length || !inputs.fields.length) return;
  const entries = [...cases, { name: "Defaults", input: {} as typeof state.input }];
  const select = h(
    "select",
    {},
    ...options([...entries.map(({ name }) => name), "Your own values"]),
  );
  select.options[entries.length].hidden = true;
  select.onchange = () => state.load(entries[select.selectedIndex]?.input ?? state.input);
  state.on("input", () => {
    const current = JSON.stringify(Object.values(state.input));
    const matches = ({ input }: (typeof entries)[0]) =>
      JSON.stringify(Object.values(state.completed(input))) === current;
    if (entries[select.selectedIndex] && matches(entries[select.selectedIndex])) return;
    const index = entries.findIndex(matches);
    select.selectedIndex = index < 0 ? entries.length : index;
  });
  find(state.root, ".inputs").prepend(h("label", { className: "presets" }, "Try", select));
}
