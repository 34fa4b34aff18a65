// The element's `view`, `inputs`, `results` and `figures`: how much of the widget it shows.
import { all } from "../dom";
import type { State } from "../state";

export const VIEW_ATTRIBUTES = ["view", "inputs", "results", "figures"];

export function chooseParts({ root, bundle }: State, element: Element) {
  const isShown = (part: string, name: string) =>
    element
      .getAttribute(part)
      ?.split(/[\s,]+/)
      .includes(name) ?? true;
  root.classList.toggle("compact", element.getAttribute("view") === "compact");
  for (const item of all(root, ".field[data-step], .results > [data-step]")) {
    const [side, ...name] = (item.dataset.step ?? "").split(".");
    item.classList.toggle("unchosen", !isShown(`${side}s`, name.join(".")));
  }
  bundle.plots = bundle.plots.filter((_, index) => isShown("figures", `${index + 1}`));
}
