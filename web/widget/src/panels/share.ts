// Copies a link that restores the inputs and the code.
import { copyFrom } from "../clipboard";
import { button, find, h } from "../dom";
import { linkTo } from "../link";
import type { State } from "../state";

export function sharePanel(state: State) {
  const box = h("input", { ariaLabel: "Link to these inputs and this code", readOnly: true });
  const outcome = h("span", { role: "status" });
  const line = h("div", { className: "row shared", hidden: true }, box, outcome);
  const copy = button("Copy link", async () => {
    box.value = linkTo(state);
    line.hidden = false;
    outcome.textContent = await copyFrom(box);
  });
  find(state.root, ".footer").append(copy, line);
  const withdraw = () => {
    line.hidden = true;
    outcome.textContent = "";
  };
  state.on("input", withdraw);
  state.on("code", withdraw);
}
