// Explains an input that breaks its declaration, in the terms of validation.py.
import type { Bundle, Input, Value, Values } from "./types";

function elementFault(spec: Input, value: unknown): string {
  const { type, choices, min = -Infinity, max = Infinity } = spec;
  if (choices) return choices.includes(value as Value) ? "" : `Choose from ${choices.join(", ")}.`;
  if (type === "string" || type === "boolean")
    return typeof value === type ? "" : `Give a ${type}.`;
  // The number box passes on what it cannot read one way only, such as 1,000.
  if (typeof value === "string") return `Write ${value} without the comma, or with a point.`;
  const fits = type === "integer" ? Number.isSafeInteger(value) : Number.isFinite(value);
  if (fits && (value as number) >= min && (value as number) <= max) return "";
  const low = min > -Infinity;
  const high = max < Infinity;
  const span =
    low && high
      ? ` from ${min} to ${max}`
      : low
        ? ` of at least ${min}`
        : high
          ? ` of at most ${max}`
          : "";
  return `Enter a ${type === "integer" ? "whole " : ""}number${span}.`;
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
    const slack = spec.type === "integer" ? 0 : 1e-9 * (Math.abs(total ?? 0) || 1);
    const off = total !== undefined && Math.abs(sum(value) - total) > slack;
    return off ? `These add up to ${+sum(value).toPrecision(12)}, not ${total}.` : "";
  };
  return inputs.map((spec) => fault(spec, values[spec.name], 0));
}
