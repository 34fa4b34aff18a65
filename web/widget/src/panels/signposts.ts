// Each result and each symbol leads to its step in the data flow.
import { all, button, find, openPanel } from "../dom";
import type { State } from "../state";

export function signposts(state: State) {
  const { root } = state;
  for (const item of all(root, ".results > [data-step], .glossary > [data-step]")) {
    const [step] = item.dataset.step?.split("\n") ?? [];
    const target = all(root, ".flow > li").find((each) => each.dataset.step === step);
    if (!target) continue;
    const link = button("", () => {
      openPanel(root, "flow");
      state.select(step);
      find(target, "button").focus({ preventScroll: true });
      target.scrollIntoView({ block: "center" });
    });
    const term = find(item, "dt");
    link.className = "signpost";
    const words = term.cloneNode(true) as Element;
    for (const latex of all(words, "annotation")) latex.remove();
    link.setAttribute("aria-label", `${words.textContent?.trim()}: show in the data flow`);
    link.append(...term.childNodes);
    term.append(link);
  }
}
