// Puts a widget together from its panels.
import { playButtons } from "./controls/play";
import { presets } from "./controls/presets";
import { button, find, h, whenOpened } from "./dom";
import { extra } from "./extras";
import { holdStill, keepKeys } from "./manners";
import { badgePanel } from "./panels/badge";
import { codePanel } from "./panels/code";
import { inputsPanel } from "./panels/inputs";
import { meaningsPanel } from "./panels/meanings";
import { progressPanel } from "./panels/progress";
import { resultsPanel } from "./panels/results";
import { sharePanel } from "./panels/share";
import { signposts } from "./panels/signposts";
import { verdictPanel } from "./panels/verdict";
import { workedPanel } from "./panels/worked";
import type { State } from "./state";

const PANELS = [
  inputsPanel,
  playButtons,
  presets,
  resultsPanel,
  workedPanel,
  meaningsPanel,
  progressPanel,
  verdictPanel,
  signposts,
  codePanel,
  badgePanel,
  sharePanel,
];

// `renew` replaces the widget with the example's new version.
export function assemble(state: State, renew: () => void) {
  const { root } = state;
  find(root, ".outputs").append(h("div", { className: "remarks" }));
  find(root, ".closing").before(h("div", { className: "footer" }));
  for (const panel of PANELS) panel(state);
  keepKeys(root);
  holdStill(root);
  if (find(root, ".plots figure")) {
    extra("plots", find(root, ".plots")).then((plots) => plots.declaredPlots(state));
  }
  whenOpened(root, "sweep", async (panel) => (await extra("plots", panel)).sweepPanel(state));
  whenOpened(root, "flow", async (panel) => (await extra("flow", panel)).flowPanel(state));
  state.on("outdated", () => {
    const notice = h("p", { className: "notice outdated", role: "alert" });
    notice.append("This example has changed since the page was opened. ");
    notice.append(button("Load the new version", renew));
    find(root, ".outputs").prepend(notice);
  });
}
