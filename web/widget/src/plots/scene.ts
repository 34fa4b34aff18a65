// A plot's marks, filled with the values of one run, and given their colours.
import { caption } from "../domain/domain";
import type { Declared, Sources } from "../domain/paths";
import { text } from "../view";
import { Axis, type Range } from "./axis";
import { columnOf, numbersOf } from "./channels";
import type { Axes, Columns, Item, Layer } from "./marks/kind";
import { KINDS } from "./marks/kinds";
import type { Channel, ChannelName, Mark, Plot } from "./plot";

const CHANNELS = "x y x2 y2 z low high group text where id extent levels bins".split(" ");
const COLOURS = 6;
const SYMBOLS = ["circle", "triangle", "square", "diamond", "wye", "star"];

export interface Scene {
  plot: Plot;
  axes: Axes;
  layers: Layer[];
  titles: { x: string; y: string };
  // The ranges that the author fixed.
  fixed: { x?: Range; y?: Range };
}

const paint = (colour: NonNullable<Mark["colour"]>) =>
  colour === "ink" ? "currentColor" : `var(--series-${colour})`;

// Declared choices come first, so that a group keeps its colour from run to run.
function groupsOf(layers: Pick<Layer, "columns" | "items">[]): string[] {
  const declared = layers.flatMap(({ columns: { group, z } }) => {
    const element = (group ?? z)?.path?.element;
    if (element?.kind !== "choice") return [];
    return element.choices.map((choice) => text(element, choice, false));
  });
  const present = new Set(layers.flatMap(({ items }) => items.flatMap(({ group }) => group ?? [])));
  return [...new Set([...declared, ...[...present].sort()])];
}

function coloured(layers: Pick<Layer, "mark" | "columns" | "items">[]): Layer[] {
  const groups = groupsOf(layers);
  // Marks with one label share a colour.
  const series: unknown[] = [...groups];
  const next = (key: unknown) =>
    series.includes(key) ? series.indexOf(key) : series.push(key) - 1;
  return layers.map((layer) => {
    const { kind, shape, label, colour } = layer.mark;
    const outline = shape === "ring" ? "circle" : shape === "cross" ? "times" : undefined;
    const grouped = layer.columns.group || layer.items[0]?.group !== undefined;
    const usual = outline || grouped ? "ink" : KINDS[kind].colour;
    const own = paint(colour ?? usual ?? (next(label ?? layer) % COLOURS) + 1);
    const indexOf = (item?: Item) => (item?.group === undefined ? -1 : groups.indexOf(item.group));
    return {
      ...layer,
      colour: (item) => (indexOf(item) < 0 ? own : paint((indexOf(item) % COLOURS) + 1)),
      symbol: (item) => outline ?? SYMBOLS[Math.max(indexOf(item), 0) % SYMBOLS.length],
    };
  });
}

// The caption of the first list or value that is drawn along an axis.
function titleOf(layers: Layer[], side: "x" | "y"): string {
  const first = layers.find(({ mark }) => typeof mark[side] === "string")?.columns[side];
  return first?.path && !(first.single && first.names) ? caption(first.path.field) : "";
}

export function sceneOf(plot: Plot, declared: Declared, sources: Sources): Scene {
  const axes = { x: new Axis(plot.log_x, plot.categorical), y: new Axis(plot.log_y) };
  const layers = coloured(
    plot.marks.map((mark) => {
      const columns: Columns = {};
      for (const name of CHANNELS as ChannelName[]) {
        if (mark[name] !== undefined) columns[name] = columnOf(mark[name], declared, sources);
      }
      // A run that failed has only its inputs to show.
      const absent = Object.values(columns).some((each) => each.single && each.at(0) === undefined);
      return { mark, columns, items: absent ? [] : KINDS[mark.kind].items(mark, columns, axes) };
    }),
  );
  for (const [name, kind] of Object.entries(KINDS)) {
    kind.arrange?.(
      layers.filter(({ mark }) => mark.kind === name),
      axes,
    );
  }
  const range = (channel: Channel | undefined, axis: Axis) => {
    const ends = channel === undefined ? [] : numbersOf(columnOf(channel, declared, sources));
    const usable = ends.length === 2 && ends.every(axis.drawable) && ends[0] < ends[1];
    return usable ? (ends as Range) : undefined;
  };
  return {
    plot,
    axes,
    layers,
    titles: { x: plot.x_label ?? titleOf(layers, "x"), y: plot.y_label ?? titleOf(layers, "y") },
    fixed: { x: range(plot.x_range, axes.x), y: range(plot.y_range, axes.y) },
  };
}
