// What the colours and shapes mean, and what could not be drawn.
import { h } from "../dom";
import { format } from "../format";
import type { Drawing } from "./drawing";
import { largestIn } from "./marks/heatmap";
import type { Item, Layer } from "./marks/kind";
import { KINDS } from "./marks/kinds";

const SYMBOLS: Record<string, string> = {
  circle: "M6 6a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  triangle: "M10 1l5 9h-10z",
  square: "M6 2h8v8h-8z",
  diamond: "M10 0l4 6l-4 6l-4-6z",
  wye: "M8.5 11V7L5 4.5l1.5-2L10 4.5l3.5-2l1.5 2L11.5 7v4z",
  star: "M10 0l3.5 11L4.5 4h11L6.5 11z",
  times: "M6 2l8 8m0-8l-8 8",
};

function swatch(layer: Layer, item?: Item, colour = layer.colour(item)): Element {
  const { kind, shape, dashed, fill } = layer.mark;
  const key = fill ? "area" : KINDS[kind].key;
  const outlined = key === "line" || shape === "ring" || shape === "cross";
  const pale = fill || kind === "band" || kind === "bars" || (kind === "heatmap" && item);
  const d = { line: "M1 6h18", area: "M3 1h14v10h-14z" }[key as string];
  const attributes = {
    d: d ?? SYMBOLS[layer.symbol(item)],
    fill: outlined ? "none" : colour,
    "fill-opacity": pale ? 0.3 : 0.9,
    stroke:
      outlined || kind === "bars" ? colour : shape === "large" && !item ? "currentColor" : "none",
    "stroke-width": 1.8,
    "stroke-dasharray": dashed ? "5 3" : "none",
  };
  const [svg, path] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  for (const [name, value] of Object.entries(attributes)) path.setAttribute(name, `${value}`);
  svg.setAttribute("aria-hidden", "true");
  svg.setAttribute("width", "20");
  svg.setAttribute("height", "12");
  svg.append(path);
  return svg;
}

function keys(layers: Layer[]): Map<string, Element> {
  const found = new Map<string, Element>();
  for (const layer of layers) {
    const { kind, label } = layer.mark;
    const groups = new Map(layer.items.map((item) => [item.group, item]));
    groups.delete(undefined);
    const inOrder = [...groups].sort(([, a], [, b]) =>
      layer.colour(a) < layer.colour(b) ? -1 : 1,
    );
    // Points tell groups apart best, since they have shapes.
    for (const [name = "", item] of inOrder)
      if (!found.has(name) || kind === "points") found.set(name, swatch(layer, item));
    if (label && KINDS[kind].key !== "none" && !found.has(label)) found.set(label, swatch(layer));
    if (kind === "heatmap" && !groups.size && (layer.columns.extent || layer.items.length > 49)) {
      const largest = largestIn(layer);
      found.set(`0 (clear) to ${format(largest)}`, swatch(layer));
      if (layer.items.some(({ z = 0 }) => z < 0))
        found.set(`0 to ${format(-largest)}`, swatch(layer, undefined, "var(--series-2)"));
    }
  }
  return found;
}

// `explained` is how many of the gaps the caller accounts for itself.
export function legend({ scene, undrawable, outside }: Drawing, explained = 0): HTMLElement {
  const wanted = scene.axes.x.log || scene.axes.y.log ? "positive, finite" : "finite";
  const notes = [
    undrawable > explained ? `${undrawable - explained} not drawn: no ${wanted} value` : "",
    outside ? `${outside} beyond the axes` : "",
  ];
  return h(
    "div",
    { className: "legend" },
    ...[...keys(scene.layers)].map(([name, sample]) => h("span", {}, sample, name)),
    ...notes.filter(Boolean).map((note) => h("span", { className: "quiet" }, note)),
  );
}
