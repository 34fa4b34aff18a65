// The item under the pointer, and what is said of it.
import { type Drawing, isInside } from "./drawing";
import type { Item, Layer } from "./marks/kind";
import { KINDS } from "./marks/kinds";
import type { Scene } from "./scene";

const REACH_PIXELS = 24;

export interface Hit {
  layer: Layer;
  item: Item;
}

// Points win over lines that pass through them, and both over what they are drawn on.
export function hitAt(drawing: Drawing, x: number, y: number, layers = drawing.scene.layers) {
  const { pixel, frame } = drawing;
  let [best, least]: [Hit | undefined, number] = [undefined, REACH_PIXELS];
  for (const layer of layers) {
    const { boxes, body } = KINDS[layer.mark.kind];
    for (const item of layer.items) {
      const px = item.x === undefined ? x : pixel("x", item.x);
      const py = item.y === undefined ? y : pixel("y", item.y);
      let distance = Math.hypot(px - x, py - y) + (body === "loose" ? 0 : 6);
      if (boxes) {
        const base = item.y2 === undefined ? frame.bottom : pixel("y", item.y2);
        const within = (x - px) * (x - pixel("x", Number(item.x2))) <= 0;
        distance = within && (y - py) * (y - base) <= 0 ? REACH_PIXELS - 8 : Infinity;
      } else if (!isInside(frame, item)) continue;
      if (item.facts && distance <= least) [best, least] = [{ layer, item }, distance];
    }
  }
  return best;
}

export function factsOf({ titles }: Scene, { layer, item }: Hit): [string, string][] {
  const heading = (key: string) => titles[key as "x" | "y"] || key;
  const facts = Object.entries(item.facts?.() ?? {});
  const { id } = layer.columns;
  return [
    ...facts.map(([key, fact]): [string, string] => [heading(key), fact]),
    ...(id?.path ? [[id.path.field.label ?? "Id", id.text(item.index)] as [string, string]] : []),
  ];
}

export const nameOf = ({ layer, item }: Hit) =>
  [layer.mark.label, item.group].filter(Boolean).join(": ");
