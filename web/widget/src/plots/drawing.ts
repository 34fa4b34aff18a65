// Draws a scene as SVG, with Observable Plot. It runs in browsers, and ahead of time in V8.
import * as Plot from "@observablehq/plot";
import { all } from "../dom";
import { tickLabels } from "./axis";
import { CHARACTER, type Frame, frameOf, type Room, SIDES, type Side } from "./frame";
import type { Item, Layer } from "./marks/kind";
import { KINDS } from "./marks/kinds";
import type { Scene } from "./scene";

// A browser does not draw a line to a point that is very much further away than this.
const FURTHEST_PIXEL = 1e6;

export interface Drawing {
  scene: Scene;
  frame: Frame;
  svg: Element;
  // All that the axes depend on.
  axesKey: string;
  // Each layer's element, with all else that it depends on.
  groups: { key: string; element: Element }[];
  pixel(side: Side, value: number): number;
  value(side: Side, pixel: number): number;
  // How many items have no place on the axes, and how many points are beyond their ends.
  undrawable: number;
  outside: number;
}

export const isInside = ({ ranges }: Frame, item: Item) =>
  SIDES.every((side) => {
    const [low, high] = ranges[side];
    const slack = (high - low) * 1e-9;
    return item[side] === undefined || (item[side] >= low - slack && item[side] <= high + slack);
  });

function description({ plot, layers, titles }: Scene): string {
  const named = [...new Set(layers.flatMap(({ mark }) => mark.label ?? []))].join(", ");
  const kinds = { points: "scatter", bars: "bar" } as Record<string, string>;
  const { kind } = plot.marks[0];
  const subject = named || titles.y || plot.title || "the results";
  return `${kinds[kind] ?? kind} plot of ${subject}${titles.x && ` against ${titles.x}`}`;
}

function guides({ axes, titles, layers }: Scene, frame: Frame, bare?: boolean): Plot.Markish {
  const { ticks, left, right, top, bottom, height } = frame;
  const solid = layers.some(({ mark }) => KINDS[mark.kind].body === "solid" || mark.fill);
  const grid = solid || axes.y.names.length ? null : Plot.gridY(ticks.y, { strokeOpacity: 0.12 });
  if (bare) return grid;
  const label = (side: Side) => (tick: number) =>
    axes[side].names[tick] ?? tickLabels(ticks[side])(tick);
  const look = { label: null, className: "axis", strokeOpacity: 0.35, tickPadding: 3 };
  const across = { ...look, tickSize: axes.x.names.length ? 2 : 4 };
  const lineWidth = ((right - left) / ticks.x.length / CHARACTER) * 0.56;
  const wrapping = axes.x.names.length ? { lineWidth } : {};
  const title = { className: "axis", fontSize: 12 };
  return [
    grid,
    Plot.frame({ anchor: "bottom", strokeOpacity: 0.35 }),
    axes.x.dates
      ? Plot.axisX({ ...across, ticks: Math.max(2, (right - left) / 80) })
      : Plot.axisX(ticks.x, { ...across, ...wrapping, tickFormat: label("x") }),
    Plot.axisY(ticks.y, { ...look, tickSize: 3, tickFormat: label("y") }),
    Plot.text([titles.x], {
      ...title,
      frameAnchor: "bottom",
      dy: Math.min(height - bottom - 3, axes.x.names.length ? 80 : 36),
    }),
    Plot.text([titles.y], {
      ...title,
      frameAnchor: "top-left",
      dx: -Math.min(left, 38),
      dy: -Math.min(top, 24),
    }),
  ];
}

// If the axes are as they were, the earlier drawing's <svg> is kept, with each layer that
// has not changed.
export function draw(scene: Scene, room: Room, earlier?: Drawing): Drawing {
  const frame = frameOf(scene, room);
  const { width, height, left, right, top, bottom, ranges } = frame;
  const options = (side: Side, range: number[]): Plot.ScaleOptions => {
    const { log, dates } = scene.axes[side];
    return {
      type: log ? "log" : dates ? "utc" : "linear",
      domain: ranges[side],
      range,
      axis: null,
    };
  };
  const [x, y] = [options("x", [left, right]), options("y", [bottom, top])];
  const scales = { x: Plot.scale({ x }), y: Plot.scale({ y }) };
  const pixel = (side: Side, value: number): number => scales[side].apply(value);
  const counts = { undrawable: 0, outside: 0 };

  const placed = (layer: Layer): Item[] => {
    const { body, boxes } = KINDS[layer.mark.kind];
    return layer.items.flatMap((item) => {
      const sides = SIDES.filter((side) => item[side] !== undefined);
      // A gap breaks a line.
      const gap = [{ ...item, y: Number.NaN }];
      if (!sides.every((side) => scene.axes[side].drawable(Number(item[side])))) {
        counts.undrawable++;
        return gap;
      }
      if (body === "loose" && !isInside(frame, item)) {
        counts.outside++;
        return [];
      }
      if (boxes) return [{ ...item, y2: item.y2 ?? ranges.y[0] }];
      const isFar = sides.some(
        (side) => Math.abs(pixel(side, Number(item[side]))) > FURTHEST_PIXEL,
      );
      return isFar ? gap : [item];
    });
  };
  const identity = { type: "identity" } as const;
  const plotted = (marks: Plot.Markish) =>
    tidied(
      Plot.plot({
        ...{ document, width, height, x, y, color: identity, opacity: identity },
        ...{ marginLeft: left, marginRight: width - right },
        ...{ marginTop: top, marginBottom: height - bottom },
        marks: [marks],
      }),
    );
  const axesKey = JSON.stringify([frame, scene.titles, scene.axes]);
  const isSame = earlier?.axesKey === axesKey;
  const svg = isSame ? earlier.svg : plotted(guides(scene, frame, room.bare));
  const before = isSame ? earlier.groups : [];
  const groups = scene.layers.map((layer, at) => {
    const items = placed(layer);
    const key = layerKey({ ...layer, items });
    if (before[at]?.key === key) return before[at];
    const element = document.createElementNS("http://www.w3.org/2000/svg", "g");
    if (layer.items.length) {
      const marks = KINDS[layer.mark.kind].draw({ ...layer, items });
      element.append(...clipped(plotted(marks), frame).children);
    }
    if (before[at]) before[at].element.replaceWith(element);
    else svg.append(element);
    return { key, element };
  });
  for (const { element } of before.slice(groups.length)) element.remove();
  svg.setAttribute("role", "img");
  svg.setAttribute("aria-label", description(scene));
  const value = (side: Side, at: number) => Number(scales[side].invert?.(at));
  return { scene, frame, svg, axesKey, groups, pixel, value, ...counts };
}

function layerKey({ mark, columns, items, colour, symbol }: Layer): string {
  const values = Object.values(columns).map((column) => column.values);
  return JSON.stringify([mark, values, items, colour(), items.map(colour), items.map(symbol)]);
}

function tidied(svg: Element) {
  // A strict Content-Security-Policy refuses Plot's <style>. Ours is in plots.css.
  svg.querySelector("style")?.remove();
  for (const name of ["class", "font-family", "font-size"]) svg.removeAttribute(name);
  for (const group of all(svg, "[aria-label]")) group.removeAttribute("aria-label");
  return svg;
}

// An inner <svg> cuts marks off at the axes. A clip path would need an id that is unique in the page.
function clipped(svg: Element, { left, right, top, bottom }: Frame) {
  const box = { x: left - 1, y: top - 1, width: right - left + 2, height: bottom - top + 2 };
  for (const group of all(svg, "g[class]:not(.points, .text)")) {
    const inner = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    for (const [name, size] of Object.entries(box)) inner.setAttribute(name, `${size}`);
    inner.setAttribute("viewBox", Object.values(box).join(" "));
    inner.setAttribute("aria-hidden", "true");
    group.replaceWith(inner);
    inner.append(group);
  }
  return svg;
}
