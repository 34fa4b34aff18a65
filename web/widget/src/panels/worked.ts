// The formula with the reader's numbers in it.
import { find } from "../dom";
import { show } from "../show";
import { fillSlots, textAt } from "../slots";
import type { State } from "../state";

export function workedPanel(state: State) {
  const worked = find(state.root, ".worked");
  if (!worked) return;
  const { bundle } = state;
  show(state, worked, ({ source, outcome }) => {
    const sources = { input: source.input, result: outcome.result, data: bundle.program.tables };
    fillSlots(worked, (path) => textAt(bundle, sources, path, state.fullDigits));
  });
}
