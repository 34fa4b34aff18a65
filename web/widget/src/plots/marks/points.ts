import * as Plot from "@observablehq/plot";
import { type Kind, pairs, XY } from "./kind";

const RADII = { small: 2.7, dot: 3.8, large: 5.5, ring: 8, cross: 6.5 };

export const points: Kind = {
  key: "symbol",
  body: "loose",
  items: (mark, columns, axes) => pairs(mark, columns, axes),
  draw({ mark: { shape = "dot" }, items, colour, symbol }) {
    const paint =
      shape === "ring" || shape === "cross"
        ? { stroke: colour, strokeWidth: 1.8 }
        : shape === "large"
          ? { fill: colour, stroke: "currentColor", strokeWidth: 1 }
          : { fill: colour, fillOpacity: 0.88 };
    return Plot.dot(items, { ...XY, ...paint, symbol, r: RADII[shape], className: "points" });
  },
};
