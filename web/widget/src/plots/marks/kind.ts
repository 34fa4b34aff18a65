// What each kind of mark provides.
import type { Markish } from "@observablehq/plot";
import type { Axis } from "../axis";
import type { Column } from "../channels";
import type { ChannelName, Mark } from "../plot";

export type Columns = Partial<Record<ChannelName, Column>>;

// One point, bar, cell or arrow, in the axes' units. A rule has only one of x and y.
export interface Item {
  // Its position in the mark's channels.
  index: number;
  x?: number;
  y?: number;
  x2?: number;
  y2?: number;
  z?: number;
  group?: string;
  // Which of several lines it is on.
  piece?: number;
  // What a tooltip and the table say of it, under each axis's title or a heading of its own.
  facts?: () => Record<string, string>;
}

export interface Layer {
  mark: Mark;
  columns: Columns;
  items: Item[];
  colour(item?: Item): string;
  // Groups differ in shape as well as in colour.
  symbol(item?: Item): string;
}

export interface Axes {
  x: Axis;
  y: Axis;
}

export interface Kind {
  items(mark: Mark, columns: Columns, axes: Axes): Item[];
  // Given all of a plot's layers of this kind, before the axes are fitted.
  arrange?(layers: Layer[], axes: Axes): void;
  draw(layer: Layer): Markish;
  // How the legend shows it.
  key: "line" | "area" | "symbol" | "none";
  // Its colour, if it does not take the next of the series.
  colour?: "ink" | "grey";
  // "solid" fills the axes to their ends; "loose" needs room around it, and is not cut at the edge.
  body?: "solid" | "loose";
  // A tooltip goes to the item that the pointer is in, and not to the nearest.
  boxes?: boolean;
}

export const XY = { x: "x", y: "y" } as const;
export const BOX = { x1: "x", y1: "y", x2: "x2", y2: "y2" } as const;
export const dashes = ({ dashed }: Mark) => (dashed ? "6 4" : undefined);

export function countOf(...columns: (Column | undefined)[]): number {
  const lengths = columns.flatMap((each) => (each && !each.single ? [each.values.length] : []));
  return lengths.length ? Math.min(...lengths) : 1;
}

// The items of a mark that has one x and one y for each.
export function pairs(mark: Mark, columns: Columns, axes: Axes, apart = false): Item[] {
  const { x, y, group, where } = columns;
  const count = countOf(x, y, group, where);
  const isNamed = !x && (mark.kind === "bars" || y?.path?.lists.some((list) => list.names));
  const names = mark.names ?? (isNamed ? y?.names : undefined);
  const xs = names ? axes.x.named(names) : axes.x.place(x, count, apart);
  return axes.y
    .place(y, count)
    .map((height, index) => ({
      index,
      x: xs[index] ?? Number.NaN,
      y: height,
      group: group?.text(index),
      facts: () => ({
        x: names?.[index] ?? x?.text(index) ?? `${index + 1}`,
        y: y?.text(index) ?? "",
      }),
    }))
    .filter(({ index }) => !where || where.at(index) === true);
}
