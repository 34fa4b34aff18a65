// Reads a link that restores the inputs and the code. panels/share.ts writes it.
import { find } from "./dom";
import type { Values } from "./domain/domain";
import { isRecord } from "./format";
import type { State } from "./state";

export const PREFIX = "#formulet=";

// Whether the address held a link for this example. Its code is shown, and waits for Run.
export function followLink(state: State): boolean {
  try {
    const { id, input, code } = JSON.parse(decodeURIComponent(location.hash.split(PREFIX)[1]));
    if (id !== state.id || !isRecord(input)) return false;
    state.code = undefined;
    state.edit(typeof code === "string" ? code : state.bundle.program.code);
    if (typeof code === "string")
      find<HTMLDetailsElement>(state.root, "[data-panel=code]").open = true;
    state.load(input as Values);
    return true;
  } catch {
    return false;
  }
}
