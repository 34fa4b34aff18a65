// The numbers in a lesson's prose, which follow the example that has this id.
import { all } from "../dom";
import { show } from "../show";
import { fillSlot, textAt } from "../slots";
import type { Evaluation, State } from "../state";

export const sourcesOf = (state: State, { source, outcome }: Omit<Evaluation, "watched">) => ({
  input: source.input,
  result: outcome.error ? undefined : outcome.result,
  data: state.bundle.program.tables,
});

export function followInProse(state: State, id: string) {
  for (const slot of all(document, `[data-of="${CSS.escape(id)}"]`)) {
    show(state, slot, (evaluation) => {
      const path = slot.dataset.val ?? "";
      fillSlot(slot, textAt(state.bundle, sourcesOf(state, evaluation), path, state.fullDigits));
    });
  }
}
