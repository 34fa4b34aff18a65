// A link that restores the inputs and the code.
import { button, find, h } from "../dom";
import { address } from "../engine/service";
import { isRecord } from "../format";
import type { State } from "../state";
import type { Values } from "../types";

const PREFIX = "#formulet=";

export function sharePanel(state: State) {
  const { bundle, id } = state;
  const box = h("input", {
    ariaLabel: "Link to these inputs and this code",
    readOnly: true,
    hidden: true,
  });
  const share = button("Copy link", () => {
    const code = state.draft === bundle.program.code ? undefined : state.draft;
    const saved = JSON.stringify({ id, input: state.changed, code });
    box.value = address(bundle.page) + PREFIX + encodeURIComponent(saved);
    // Shown as well, for pages that may not use the clipboard.
    box.hidden = false;
    box.select();
    navigator.clipboard?.writeText(box.value).catch(() => {});
  });
  find(state.root, ".footer").append(share, box);
  for (const change of ["input", "code"] as const) {
    state.on(change, () => {
      box.hidden = true;
    });
  }
}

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
