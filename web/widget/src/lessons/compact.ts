// The element's `view`, `inputs`, `results` and `figures`: how much of the widget it shows.
import { all } from "../dom";
import { notice } from "../notices";
import type { State } from "../state";

export const VIEW_ATTRIBUTES = ["view", "inputs", "results", "figures"];

export function chooseParts(state: State, element: Element) {
  const { root, bundle } = state;
  const chosen = (part: string) => element.getAttribute(part)?.match(/[^\s,]+/g) ?? [];
  const isShown = (part: string, name: string) =>
    !element.hasAttribute(part) || chosen(part).some((each) => each === name);
  const known = {
    inputs: bundle.inputs.fields.map(({ name }) => name),
    results: bundle.results.fields.map(({ name }) => name),
    figures: bundle.plots.map((_, index) => `${index + 1}`),
  };
  const mistakes = Object.entries(known).flatMap(([part, names]) =>
    chosen(part)
      .filter((name) => !names.includes(name))
      .map((name) => `“${name}” is not among this example's ${part}. `),
  );
  notice(state, "parts", ...mistakes);
  root.classList.toggle("compact", element.getAttribute("view") === "compact");
  for (const item of all(root, ".field[data-step], .results > [data-step]")) {
    const [side, ...name] = (item.dataset.step ?? "").split(".");
    item.classList.toggle("unchosen", !isShown(`${side}s`, name.join(".")));
  }
  for (const figure of all(root, "[data-figure]"))
    if (!isShown("figures", figure.dataset.figure ?? "")) figure.remove();
}
