// The name of a field, a row or a column, with its symbol and its unit.
import { all, h } from "./dom";
import type { Heading } from "./view";

// Python typesets the symbols of fields into a hidden part of the widget.
export function heading(root: HTMLElement, { name, label, symbol, unit }: Heading): HTMLElement {
  const typeset = all(root, ".symbols > *").find((each) => each.dataset.latex === symbol);
  const words = label ?? (typeset ? "" : name);
  const units = unit ? [" ", h("span", { className: "quiet" }, `(${unit})`)] : [];
  return h(
    "span",
    { className: "caption" },
    words,
    ...(typeset ? [" ", typeset.cloneNode(true)] : []),
    ...units,
  );
}
