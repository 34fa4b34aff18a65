// Blind changes, for the coincidences and the edges that no slope leads to.
import { grainOf, moved, type Point } from "./points";

const TYPED_SHARE = 0.15;
const MOST_TYPED = 40;

// Every number as a person would type it. Only then does a hair's breadth from an edge count.
function typed(start: Point, random: () => number): Point {
  const places = [1, 2, 2, 2, 3][Math.floor(random() * 5)];
  return start.seed.slots.slice(0, MOST_TYPED).reduce((point, slot, at) => {
    const reach = 10 * Math.max(Math.abs(start.values[at]), 10);
    const [low, high] = [Math.max(slot.low, -reach), Math.min(slot.high, reach)];
    const value = random() < 0.1 ? high : low + random() * (high - low);
    return moved(point, at, +value.toFixed(places));
  }, start);
}

export function havoc(start: Point, random: () => number): Point {
  const pick = <Item>(items: Item[]) => items[Math.floor(random() * items.length)];
  if (random() < TYPED_SHARE) return typed(start, random);
  let point = start;
  for (let changes = pick([1, 1, 2, 2, 3, 4]); changes > 0; changes--) {
    const at = Math.floor(random() * point.values.length);
    const slot = point.seed.slots[at];
    const value = point.values[at];
    const anywhere = () => {
      // Where the range is vast, near the present value as often as not.
      const reach = random() < 0.5 ? Infinity : 10 * Math.max(Math.abs(value), 1);
      const [low, high] = [Math.max(slot.low, value - reach), Math.min(slot.high, value + reach)];
      return low + random() * (high - low);
    };
    const change = pick([
      () => pick(point.values) * pick([1, 1, 1, -1]),
      () => pick([slot.low, slot.high]),
      () => pick([0, 1, 1, -1, 0.5, 2]),
      () => +anywhere().toPrecision(pick([1, 2, 2, 3, 4])),
      () => (grainOf(slot) ? anywhere() : +anywhere().toFixed(pick([0, 1, 2, 2]))),
      () => (grainOf(slot) ? anywhere() : +anywhere().toPrecision(8)),
      () => +(value + pick([1, -1]) * (grainOf(slot) || pick([1, 0.1, 0.01]))).toPrecision(14),
    ]);
    point = moved(point, at, change());
  }
  return point;
}
