import * as Plot from "@observablehq/plot";
import { countOf, dashes, type Kind } from "./kind";

export const rule: Kind = {
  key: "line",
  colour: "grey",
  items(_, columns, axes) {
    const side = columns.x ? "x" : "y";
    const column = columns[side];
    return axes[side].place(column, countOf(column)).map((position, index) => ({
      index,
      [side]: position,
      facts: () => ({ [side]: column?.text(index) ?? "" }),
    }));
  },
  draw({ mark, columns, items, colour }) {
    const look = { stroke: colour(), strokeWidth: 1.5, strokeDasharray: dashes(mark) };
    return columns.x
      ? Plot.ruleX(items, { x: "x", ...look, className: "rule" })
      : Plot.ruleY(items, { y: "y", ...look, className: "rule" });
  },
};
