// Until the code that draws figures has loaded, those that came with the page stay in view.
import { all, find } from "../dom";
import type { State } from "../state";

export function borrowFigures(state: State, element: Element) {
  const borrowed = all(state.root, "[data-figure]").flatMap((figure) => {
    const parts = all(element, `[data-figure="${figure.dataset.figure}"] .chart > *`);
    const copies = parts.map((part) => part.cloneNode(true) as Element);
    for (const copy of copies) copy.classList.add("still");
    find(figure, ".chart").prepend(...copies);
    return copies;
  });
  state.on("input", () => {
    for (const copy of borrowed.splice(0)) copy.remove();
  });
}
