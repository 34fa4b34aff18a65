import * as Plot from "@observablehq/plot";
import { format } from "../../format";
import type { Column } from "../channels";
import { dashes, type Item, type Kind, pairs, XY } from "./kind";

// One row of a matrix, as a column of its own.
function rowOf(column: Column | undefined, row: number): Column | undefined {
  const values = column?.values[row];
  if (!column || !Array.isArray(values)) return column;
  const at = (index: number) => values[index];
  return { ...column, values, names: undefined, at, text: (index) => format(at(index)) };
}

export const line: Kind = {
  key: "line",
  items(mark, columns, axes) {
    const { x, y, group } = columns;
    const items: Item[] = y?.values.some(Array.isArray)
      ? y.values.flatMap((_, piece) =>
          pairs(mark, { x: rowOf(x, piece), y: rowOf(y, piece) }, axes, true).map((item) => ({
            ...item,
            piece,
            group: group?.text(piece),
          })),
        )
      : pairs(mark, columns, axes, true);
    if (mark.sort) items.sort((a, b) => Number(a.x) - Number(b.x));
    return mark.fill ? items.map((item) => ({ ...item, facts: undefined })) : items;
  },
  draw({ mark, items, colour }) {
    const common = { ...XY, z: (item: Item) => item.piece ?? item.group, className: "line" };
    if (mark.fill)
      return Plot.line(items, {
        ...common,
        fill: colour,
        fillOpacity: 0.16,
        curve: "linear-closed",
      });
    const strokeWidth = items.at(-1)?.piece ? 1.2 : 2;
    const stroke = { stroke: colour, strokeWidth, strokeDasharray: dashes(mark) };
    const drawn = Plot.line(items, { ...common, ...stroke });
    if (!mark.arrow) return drawn;
    const steps = items.slice(1).filter(({ piece }, i) => piece === items[i].piece);
    const before = new Map(items.slice(1).map((item, i) => [item, items[i]]));
    const from = { x1: (to: Item) => before.get(to)?.x, y1: (to: Item) => before.get(to)?.y };
    const heads = { x2: "x", y2: "y", headLength: 9, headAngle: 45, className: "heads" };
    return [drawn, Plot.arrow(steps, { ...from, ...heads, stroke: colour, strokeWidth: 1.5 })];
  },
};
