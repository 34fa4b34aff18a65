// Holds inputs to their rules where there may be no Python. The bounds, the wording of a domain
// and the slack in a sum all come from validation.py, and a test compares the two verdicts.
import type { Bundle, Input, Value, Values } from "./types";

function fits({ type, choices, min = -Infinity, max = Infinity }: Input, value: unknown) {
  if (choices) return choices.includes(value as Value);
  if (type === "boolean") return typeof value === type;
  if (type === "string") return typeof value === type && (value as string).isWellFormed();
  const exact = type === "integer" ? Number.isSafeInteger(value) : Number.isFinite(value);
  return exact && (value as number) >= min && (value as number) <= max;
}

function elementFault(spec: Input, value: unknown): string {
  if (fits(spec, value)) return "";
  // The number box passes on what it cannot read one way only, such as 1,000.
  return typeof value === "string" && /^\S*\d,\d{3}$/.test(value)
    ? `Write ${value} without the comma, or with a point.`
    : `Enter ${spec.wanted}.`;
}

export const sum = (items: Value[]) => (items as number[]).reduce((total, x) => total + x, 0);

// For each input in order: what is wrong with it, or "".
export function faults({ inputs, sizes }: Bundle, values: Values): string[] {
  const lengths = new Map<string | number, number>();
  const fault = (spec: Input, value: unknown, level: number): string => {
    if (level === spec.depth) return elementFault(spec, value);
    if (!Array.isArray(value)) return "Give a list.";
    const size = spec.shape?.[level];
    if (size !== undefined) {
      const { min, max } = typeof size === "string" ? sizes[size] : { min: size, max: size };
      const wanted = lengths.get(size) ?? Math.min(Math.max(value.length, min), max);
      lengths.set(size, wanted);
      if (value.length !== wanted) return `Give ${wanted} items.`;
    }
    for (const [index, item] of value.entries()) {
      const why = fault(spec, item, level + 1);
      if (why) return `${level + 1 < spec.depth ? "Row" : "Item"} ${index + 1}: ${why}`;
    }
    const total = level + 1 === spec.depth ? spec.sums_to : undefined;
    const off = total !== undefined && Math.abs(sum(value) - total) > spec.slack;
    return off ? `These add up to ${+sum(value).toPrecision(12)}, not ${total}.` : "";
  };
  return inputs.map((spec) => fault(spec, values[spec.name], 0));
}
