import * as Plot from "@observablehq/plot";
import { BOX, countOf, dashes, type Kind } from "./kind";

export const arrows: Kind = {
  key: "line",
  items(_, { x, y, x2, y2, group }, axes) {
    const count = countOf(x, y, x2, y2, group);
    const [xs, ends] = [x, x2].map((column) => axes.x.place(column, count));
    const [ys, tops] = [y, y2].map((column) => axes.y.place(column, count));
    return xs.map((_, index) => ({
      index,
      ...{ x: xs[index], y: ys[index], x2: ends[index], y2: tops[index] },
      group: group?.text(index),
      facts: () => ({
        x: `${x?.text(index)} to ${x2?.text(index)}`,
        y: `${y?.text(index)} to ${y2?.text(index)}`,
      }),
    }));
  },
  draw({ mark, items, colour }) {
    const common = { ...BOX, stroke: colour, strokeDasharray: dashes(mark), className: "arrows" };
    return mark.arrow === false
      ? Plot.link(items, { ...common, strokeWidth: 1.2 })
      : Plot.arrow(items, { ...common, strokeWidth: 2.2, headLength: 7, headAngle: 45 });
  },
};
