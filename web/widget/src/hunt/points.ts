// An input as a point: a fixed structure, and the numbers in it that the search may move.

type Path = (string | number)[];

// One movable number. Python's hunting.py describes these, and validates whatever is found.
export interface Slot {
  path: Path;
  low: number;
  high: number;
  // The digits after the point, for integers and decimals.
  places: number | null;
  // A date moves as a count of days.
  isDate: boolean;
  // Its mirror image in a symmetric matrix, or the slot that gives way to keep a sum.
  mirror: Path | null;
  partner: number | null;
}

export interface Seed {
  input: unknown;
  slots: Slot[];
}

export interface Point {
  seed: Seed;
  values: number[];
}

const DAY_MILLISECONDS = 86_400_000;
// Nearer to zero than generated inputs come, libraries' own functions fail.
const NEAREST = 1e-30;

type Container = Record<string | number, unknown>;
const holder = (input: unknown, path: Path) =>
  path.slice(0, -1).reduce((value, step) => value[step] as Container, input as Container);

export function pointOf(seed: Seed): Point {
  const values = seed.slots.map(({ path, isDate }) => {
    const value = holder(seed.input, path)[path[path.length - 1]];
    return isDate ? Date.parse(value as string) / DAY_MILLISECONDS : (value as number);
  });
  return { seed, values };
}

function copy(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(copy);
  if (typeof value !== "object" || value === null) return value;
  const fields: Container = { ...value };
  for (const name in fields)
    if (typeof fields[name] === "object") fields[name] = copy(fields[name]);
  return fields;
}

export function inputOf({ seed, values }: Point): unknown {
  const input = copy(seed.input);
  seed.slots.forEach(({ path, isDate, mirror }, at) => {
    const value = isDate
      ? new Date(values[at] * DAY_MILLISECONDS).toJSON().slice(0, 10)
      : values[at];
    holder(input, path)[path[path.length - 1]] = value;
    if (mirror) holder(input, mirror)[mirror[mirror.length - 1]] = value;
  });
  return input;
}

function snapped({ low, high, places }: Slot, value: number): number {
  const inside = Math.min(Math.max(Math.abs(value) < NEAREST ? 0 : value, low), high);
  return (places === null ? inside : places ? +inside.toFixed(places) : Math.round(inside)) + 0;
}

// With one number moved as near to `value` as its bounds, its places and any sum allow.
export function moved({ seed, values }: Point, at: number, value: number): Point {
  const slot = seed.slots[at];
  const next = values.with(at, Number.isNaN(value) ? values[at] : snapped(slot, value));
  if (slot.partner !== null) {
    const [other, both] = [seed.slots[slot.partner], values[at] + values[slot.partner]];
    next[slot.partner] = snapped(other, both - next[at]);
    if (next[slot.partner] === other.low || next[slot.partner] === other.high) {
      next[at] = snapped(slot, both - next[slot.partner]);
    }
  }
  return { seed, values: next };
}

export const grainOf = ({ places }: Slot) => (places === null ? 0 : 10 ** -places);

// Whether a person could have typed it.
export const isShort = (value: number) => +value.toPrecision(10) === value;
