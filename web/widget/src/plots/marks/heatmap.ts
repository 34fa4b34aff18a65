import * as Plot from "@observablehq/plot";
import { text } from "../../view";
import { numberOf, numbersOf } from "../channels";
import { BOX, type Item, type Kind, type Layer } from "./kind";

// Up to this many cells, each shows its value.
const MOST_LABELLED = 49;
const SHADES = 32;

export const rowsOf = (matrix: unknown[] = []) => matrix.filter(Array.isArray) as unknown[][];

// Neighbours in a row that look alike become one rectangle, which keeps a fine grid quick.
function runs(items: Item[], look: (item: Item) => unknown): Item[] {
  const joined: Item[] = [];
  for (const item of items) {
    const last = joined.at(-1);
    if (last && last.y === item.y && last.x2 === item.x && look(last) === look(item))
      last.x2 = item.x2;
    else joined.push({ ...item });
  }
  return joined;
}

export const largestIn = ({ items }: Layer) =>
  items.reduce((most, { z = 0 }) => Math.max(most, Number.isFinite(z) ? Math.abs(z) : 0), 0);

export const heatmap: Kind = {
  key: "area",
  body: "solid",
  boxes: true,
  items(_, { z, extent }, axes) {
    const rows = rowsOf(z?.values);
    const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
    const numbered = (length: number) => Array.from({ length }, (_, i) => `${i + 1}`);
    const rowNames = z?.path?.lists.at(-2)?.names ?? numbered(rows.length);
    const columnNames = z?.path?.lists.at(-1)?.names ?? numbered(width);
    if (!extent) {
      axes.x.named(columnNames);
      axes.y.named(rowNames.toReversed());
    }
    // Without an extent it reads as a matrix does, from the top.
    const [left, right, first, last] = extent
      ? numbersOf(extent)
      : [-0.5, width - 0.5, rows.length - 0.5, -0.5];
    const across = (c: number) => left + ((right - left) * c) / width;
    const up = (r: number) => first + ((last - first) * r) / rows.length;
    const element = z?.path?.element;
    const groups = element?.kind === "choice" || element?.kind === "boolean";
    return rows.flatMap((row, r) =>
      row.map((value, c) => {
        const shown = () => text(element, value, false);
        const isGroup = value !== null && (groups || typeof value === "string");
        const place = { Row: rowNames[r], Column: columnNames[c] };
        return {
          index: r * width + c,
          ...{ x: across(c), x2: across(c + 1), y: up(r), y2: up(r + 1) },
          ...(isGroup ? { group: shown() } : { z: numberOf(value) }),
          facts: () => ({ ...place, Value: shown() }),
        };
      }),
    );
  },
  draw(layer) {
    const largest = largestIn(layer) || 1;
    const items = layer.items.filter(({ z }) => z === undefined || Number.isFinite(z));
    const labelled = items.length <= MOST_LABELLED && !layer.columns.extent;
    const shade = ({ z }: Item) =>
      z === undefined
        ? 0.16
        : (Math.round((SHADES * Math.abs(z)) / largest) / SHADES) * (labelled ? 0.6 : 0.9);
    const fill = (item: Item) => (Number(item.z) < 0 ? "var(--series-2)" : layer.colour(item));
    const cells = Plot.rect(labelled ? items : runs(items, (item) => fill(item) + shade(item)), {
      ...BOX,
      fill,
      fillOpacity: shade,
      inset: labelled ? 1 : 0,
      shapeRendering: "crispEdges",
      className: "heatmap",
    });
    const values = Plot.text(labelled ? items : [], {
      x: ({ x, x2 }) => (x + x2) / 2,
      y: ({ y, y2 }) => (y + y2) / 2,
      text: ({ facts }) => facts().Value,
      fontSize: items.length <= 9 ? 16 : 11,
      className: "text",
    });
    return [cells, values];
  },
};
