import * as Plot from "@observablehq/plot";
import { countOf, type Kind } from "./kind";

export const band: Kind = {
  key: "area",
  items(_, { x, low, high }, axes) {
    const count = countOf(x, low, high);
    const [lows, highs] = [axes.y.place(low, count), axes.y.place(high, count)];
    return axes.x.place(x, count, true).map((across, index) => ({
      index,
      x: across,
      y: highs[index],
      y2: lows[index],
      facts: () => ({
        x: x?.text(index) ?? `${index + 1}`,
        y: `${low?.text(index)} to ${high?.text(index)}`,
      }),
    }));
  },
  draw: ({ items, colour }) =>
    Plot.areaY(items, {
      x: "x",
      y1: "y2",
      y2: "y",
      fill: colour(),
      fillOpacity: 0.22,
      className: "band",
    }),
};
