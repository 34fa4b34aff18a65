// Makes a link that restores the inputs and the code.
import { find, h } from "../dom";
import { PREFIX } from "../link";
import type { State } from "../state";

export function share(state: State, page: string) {
  const { bundle, id, root } = state;
  const code = state.draft === bundle.program.code ? undefined : state.draft;
  const value =
    page + PREFIX + encodeURIComponent(JSON.stringify({ id, input: state.changed, code }));
  // Shown as well as copied, for pages that may not use the clipboard.
  const box = h("input", {
    ariaLabel: "Link to these inputs and this code",
    readOnly: true,
    value,
  });
  root.querySelector(".footer > input")?.remove();
  find(root, ".footer").append(box);
  box.select();
  navigator.clipboard?.writeText(value).catch(() => {});
  for (const change of ["input", "code"] as const) state.on(change, () => box.remove());
}
