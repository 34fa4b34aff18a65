import * as Plot from "@observablehq/plot";
import { numberOf, numbersOf } from "../channels";
import { rowsOf } from "./heatmap";
import type { Kind } from "./kind";

const LEVELS = 10;

export const contour: Kind = {
  key: "line",
  colour: "grey",
  body: "solid",
  items(_, { extent }) {
    const [x, x2, y, y2] = numbersOf(extent);
    return [{ index: 0, x, x2, y, y2 }];
  },
  draw({ columns: { z, extent, levels }, colour }) {
    const rows = rowsOf(z?.values);
    const [width, height] = [rows[0]?.length ?? 0, rows.length];
    const values = rows.flat().map(numberOf);
    const finite = values.filter(Number.isFinite).sort((a, b) => a - b);
    if (width < 2 || height < 2 || values.length !== width * height || !finite.length) return null;
    // Each band covers about the same area, so a valley gets lines as well as the slopes.
    const count = Math.min((levels?.single && numbersOf(levels)[0]) || LEVELS, 100);
    const even = Array.from(
      { length: count },
      (_, i) => finite[Math.floor(((i + 0.3) / count) * finite.length)],
    );
    const chosen = levels && !levels.single ? numbersOf(levels) : even;
    const thresholds = [...new Set(chosen)].filter((level) => level > finite[0]);
    // Plot takes each value for the middle of a cell.
    const [left, right, bottom, top] = numbersOf(extent);
    const [dx, dy] = [(right - left) / (width - 1) / 2, (top - bottom) / (height - 1) / 2];
    return Plot.contour(values, {
      ...{ width, height, x1: left - dx, x2: right + dx, y1: bottom - dy, y2: top + dy },
      thresholds,
      stroke: colour(),
      strokeOpacity: 0.6,
      strokeWidth: 0.8,
      fill: colour(),
      fillOpacity: 0.3 / Math.max(thresholds.length, 4),
      className: "contour",
    });
  },
};
