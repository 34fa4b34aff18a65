// The element's `view`, `inputs`, `results` and `figures`: how much of the widget it shows.
import { all } from "../dom";
import type { State } from "../state";

export const VIEW_ATTRIBUTES = ["view", "inputs", "results", "figures"];

export function chooseParts({ root }: State, element: Element) {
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
  for (const figure of all(root, "[data-figure]"))
    if (!isShown("figures", figure.dataset.figure ?? "")) figure.remove();
}
