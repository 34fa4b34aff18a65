import * as Plot from "@observablehq/plot";
import { countOf, type Item, type Kind, XY } from "./kind";

export const text: Kind = {
  key: "none",
  colour: "ink",
  body: "loose",
  items(_, { x, y, text }, axes) {
    const count = countOf(x, y, text);
    const ys = axes.y.place(y, count);
    return axes.x.place(x, count).map((across, index) => ({ index, x: across, y: ys[index] }));
  },
  draw: ({ mark, columns, items, colour }) =>
    Plot.text(items, {
      ...XY,
      text: ({ index }: Item) => columns.text?.text(index) ?? mark.label,
      fill: colour(),
      dy: -12,
      fontSize: 12,
      className: "text",
    }),
};
