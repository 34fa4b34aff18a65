import * as Plot from "@observablehq/plot";
import { BOX, type Kind, pairs } from "./kind";

export const bars: Kind = {
  key: "area",
  boxes: true,
  items: (mark, columns, axes) => pairs(mark, columns, axes, !columns.group),
  // Stacked bars share one lane at each x. Any others stand beside them.
  arrange(layers, axes) {
    const all = layers.flatMap(({ items }) => items).filter(({ x }) => Number.isFinite(x));
    const xs = [...new Set(all.map(({ x }) => Number(x)))].sort((a, b) => a - b);
    const gap = xs.slice(1).reduce((least, x, i) => Math.min(least, x - xs[i]), Infinity);
    const room = (Number.isFinite(gap) ? gap : 1) * (xs.length < 5 ? 0.6 : 0.8);
    const lanes = new Map<number, string[]>();
    const placed = layers.flatMap(({ mark, items }, index) =>
      items.map((item) => {
        const lane = mark.stack ? "stack" : `${index} ${item.group}`;
        const here = lanes.get(Number(item.x)) ?? [];
        if (!here.includes(lane)) lanes.set(Number(item.x), [...here, lane]);
        return { item, lane };
      }),
    );
    const tops = new Map<string, number>();
    for (const { item, lane } of placed) {
      const [x, height] = [Number(item.x), Number(item.y)];
      const here = lanes.get(x) as string[];
      const width = room / here.length;
      item.x = x - room / 2 + width * here.indexOf(lane);
      item.x2 = item.x + width;
      // Negative parts pile downwards.
      const pile = `${x} ${lane} ${height < 0}`;
      const base = lane === "stack" ? (tops.get(pile) ?? 0) : 0;
      if (Number.isFinite(height)) tops.set(pile, base + height);
      item.y = base + height;
      // On a logarithmic axis, a bar starts at the bottom, wherever that is.
      item.y2 = axes.y.log && !base ? undefined : base;
    }
  },
  draw: ({ items, colour }) =>
    Plot.rect(items, {
      ...BOX,
      fill: colour,
      fillOpacity: 0.45,
      stroke: colour,
      className: "bars",
    }),
};
