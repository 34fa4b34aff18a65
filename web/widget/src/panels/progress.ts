// Says in words why the results are not current.
import { find, h } from "../dom";
import { SLOW_MILLISECONDS } from "../show";
import type { State } from "../state";

const WORDS = {
  current: "",
  running: "Running…",
  stale: "These results are for earlier inputs.",
  obsolete: "There are no results until the inputs are valid.",
};

export function progressPanel(state: State) {
  const line = h("div", { className: "progress", role: "status" });
  find(state.root, ".remarks").append(line);
  let timer = 0;
  let shown = "";
  const update = () => {
    const status = state.statusOf(state.evaluation?.source);
    if (status === shown) return;
    shown = status;
    clearTimeout(timer);
    const say = () => line.replaceChildren(WORDS[status]);
    if (status !== "running") return say();
    line.replaceChildren();
    timer = setTimeout(say, SLOW_MILLISECONDS);
  };
  state.on("input", update);
  state.on("outcome", update);
}
