// The size of a figure, and the ranges, ticks and margins of its axes.
import { type Range, tickLabels } from "./axis";
import { KINDS } from "./marks/kinds";
import type { Scene } from "./scene";

export const SIDES = ["x", "y"] as const;
export type Side = (typeof SIDES)[number];
export type Ranges = Record<Side, Range>;

// About the width of a character of the labels, and the height of a line.
export const CHARACTER = 6.4;
const LINE = 12;

export interface Frame {
  width: number;
  height: number;
  // The edges of the area that holds the marks.
  left: number;
  right: number;
  top: number;
  bottom: number;
  // The ranges that the data asked for, and those shown, which equal axes may have widened.
  fitted: Ranges;
  ranges: Ranges;
  ticks: Record<Side, number[]>;
}

export interface Room {
  width: number;
  // The ranges of the last drawing. They are kept where they can be, or with `frozen` always.
  held?: Ranges;
  frozen?: boolean;
  // A thumbnail has no labels.
  bare?: boolean;
}

const positions = ({ layers }: Pick<Scene, "layers">, side: Side) =>
  layers
    .flatMap(({ items }) => items.flatMap((item) => [item[side], item[`${side}2`]]))
    .filter((value) => value !== undefined);

function rangeOf(scene: Scene, side: Side, { held, frozen }: Room): Range {
  if (scene.fixed[side]) return scene.fixed[side];
  if (held && frozen) return held[side];
  const axis = scene.axes[side];
  const having = (body: string) =>
    scene.layers.filter(({ mark, items }) => KINDS[mark.kind].body === body && items.length);
  const values = positions(scene, side);
  const solid = positions({ layers: having("solid") }, side);
  if (solid.length) return axis.fit(solid, 0);
  const hasBars = scene.layers.some(({ mark }) => KINDS[mark.kind].boxes);
  // The shortest bar on a logarithmic axis needs some height.
  if (hasBars && side === "y" && axis.log) values.push(...values.map((value) => value / 2));
  const loose =
    positions({ layers: having("loose") }, side).length > values.length / 4 ||
    scene.layers.some(({ mark }) => mark.drag === true || (side === "y" && mark.drag === "y"));
  // A bar's handle needs room to be dragged into.
  if (hasBars && side === "y" && scene.layers.some(({ mark }) => mark.drag))
    values.push(...values.map((value) => value * 1.2));
  const margin = side === "y" ? (loose && !hasBars ? 0.1 : undefined) : loose ? 0.08 : 0;
  return axis.fit(values, side === "x" && hasBars ? 0.02 : margin, held?.[side]);
}

function ticksOf(scene: Scene, side: Side, range: Range, pixels: number): number[] {
  const axis = scene.axes[side];
  const { names } = axis;
  if (names.length) {
    const longest = names.reduce((most, name) => Math.max(most, name.length), 1);
    const needed = side === "y" ? LINE : longest * CHARACTER + 8;
    // A few long names wrap; many are thinned out.
    const every = names.length <= 6 ? 1 : Math.ceil((names.length * needed) / pixels);
    return names.flatMap((_, index) => (index % every ? [] : [index]));
  }
  const middles = scene.layers.flatMap(({ mark, items }) =>
    mark.kind === "bars" && side === "x"
      ? items.map(({ x = 0, x2 = 0 }) => +((x + x2) / 2).toFixed(9))
      : positions({ layers: scene.layers.filter((each) => each.mark === mark) }, side),
  );
  const hasBars = side === "x" && scene.layers.some(({ mark }) => mark.kind === "bars");
  const whole = middles.every(Number.isInteger) && (hasBars || range[1] - range[0] >= 2);
  return axis.ticks(range, Math.max(3, pixels / (side === "x" ? 70 : 42)), whole);
}

export function frameOf(scene: Scene, room: Room): Frame {
  const { width, bare } = room;
  const { plot, axes, titles, fixed } = scene;
  // plots.css keeps this much room while the figure loads.
  const height = Math.round(bare ? width * 0.5 : Math.min(Math.max(width * 0.55, 230), 330));
  const fitted = { x: rangeOf(scene, "x", room), y: rangeOf(scene, "y", room) };
  const perName = (width - 60) / axes.x.names.length / CHARACTER;
  const lines = axes.x.names.length > 6 ? [] : axes.x.names.map((name) => name.length / perName);
  const below = 10 + LINE * Math.min(Math.ceil(Math.max(1, ...lines)), 4) + (titles.x ? 17 : 0);
  let [top, bottom] = bare ? [6, height - 6] : [titles.y ? 26 : 10, height - below];
  const labels = ticksOf(scene, "y", fitted.y, bottom - top).map(
    (tick, _, all) => (axes.y.names[tick] ?? tickLabels(all)(tick)).length,
  );
  const beside = Math.min(12 + CHARACTER * Math.max(4, ...labels), width / 3);
  let [left, right] = bare ? [6, width - 6] : [Math.round(beside), width - 14];
  let ranges = fitted;
  if (plot.equal_axes) {
    const span = ([low, high]: Range) => high - low;
    const unit = Math.min((right - left) / span(fitted.x), (bottom - top) / span(fitted.y));
    // A fixed range gives up the spare pixels. Any other shows more.
    const spare = (side: Side, pixels: number) => (pixels - unit * span(fitted[side])) / 2;
    const [across, up] = [spare("x", right - left), spare("y", bottom - top)];
    const widened = (side: Side, by: number): Range =>
      fixed[side] ?? [fitted[side][0] - by / unit, fitted[side][1] + by / unit];
    ranges = { x: widened("x", across), y: widened("y", up) };
    if (fixed.x) [left, right] = [left + across, right - across];
    if (fixed.y) [top, bottom] = [top + up, bottom - up];
  }
  const ticks = {
    x: ticksOf(scene, "x", ranges.x, right - left),
    y: ticksOf(scene, "y", ranges.y, bottom - top),
  };
  return { width, height, left, right, top, bottom, fitted, ranges, ticks };
}
