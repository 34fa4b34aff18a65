import * as Plot from "@observablehq/plot";
import { format } from "../../format";
import { roundStep } from "../axis";
import { type Column, numbersOf } from "../channels";
import { BOX, type Kind } from "./kind";

const MOST_BINS = 500;

// `bins` lists the edges, or says roughly how many bins to make.
function edgesOf(values: number[], bins?: Column): number[] {
  if (bins && !bins.single) return numbersOf(bins);
  const low = values.reduce((a, b) => Math.min(a, b));
  const high = values.reduce((a, b) => Math.max(a, b));
  const wanted = Math.min(numbersOf(bins)[0] || Math.sqrt(values.length) + 1, MOST_BINS);
  const whole = values.every(Number.isInteger);
  const step = Math.max(roundStep((high - low) / Math.max(wanted, 1)) || 1, whole ? 1 : 0);
  // Whole numbers go in the middles of their bins.
  const start = Math.floor(low / step) * step - (whole ? 0.5 : 0);
  const length = Math.floor((high - start) / step) + 2;
  return Array.from({ length }, (_, i) => +(start + i * step).toPrecision(15));
}

export const histogram: Kind = {
  key: "area",
  boxes: true,
  items({ density }, { x, bins }, axes) {
    const values = numbersOf(x).filter((value) => Math.abs(value) < 1e300);
    if (!values.length) return [];
    const edges = edgesOf(values, bins);
    const counts = edges.slice(1).map(() => 0);
    for (const value of values) {
      // The last bin includes its upper edge.
      const after = value === edges.at(-1) ? counts.length : edges.findIndex((at) => at > value);
      if (after > 0) counts[after - 1]++;
    }
    return counts.flatMap((count, index) => {
      const [from, to] = [edges[index], edges[index + 1]];
      const y = density ? count / values.length / (to - from) : count;
      const facts = () => ({ x: `${format(from)} to ${format(to)}`, y: format(y) });
      const y2 = axes.y.log ? undefined : 0;
      return axes.y.log && !count ? [] : [{ index, x: from, x2: to, y, y2, facts }];
    });
  },
  draw: ({ items, colour }) =>
    Plot.rect(items, {
      ...BOX,
      fill: colour,
      fillOpacity: 0.65,
      insetRight: 0.6,
      className: "histogram",
    }),
};
