// An author's expressions that must give true or false, with close() and atMost() at hand.
import { wording } from "./errors";
import { clip, inspect } from "./inspect";
import type { Tolerance } from "./protocol";
import { NativeFunction } from "./snippet";

// Gives true, false, or why it could not be decided.
export type Probe = (...values: unknown[]) => boolean | string;

// Zero has no size for a relative tolerance to work on.
const ROUNDING_AT_ZERO = 1e-12;

// `parameters` names the values that the probe will be given. It is compiled on first use.
export function makeProbe(parameters: string, expression: string, tolerance: Tolerance): Probe {
  const { rtol, atol } = tolerance;
  let evaluate: Probe | undefined;
  const compile = (): Probe => {
    const body = `"use strict"; return (${expression.replace(/;\s*$/, "")}\n)`;
    const compiled = NativeFunction(`close, atMost, ${parameters}`, body);
    const { close, atMost } = comparisons(rtol, atol);
    return compiled.bind(undefined, close, atMost);
  };
  return Object.freeze((...values: unknown[]) => {
    try {
      evaluate ??= compile();
      const holds: unknown = Reflect.apply(evaluate, undefined, values);
      if (typeof holds === "boolean") return holds;
      return `It gave ${clip(inspect(holds))}, not true or false.`;
    } catch (thrown) {
      return wording(thrown);
    }
  });
}

export function comparisons(rtol: number, atol: number) {
  const close = (a: unknown, b: unknown): boolean => {
    if (Array.isArray(a) && Array.isArray(b)) {
      return a.length === b.length && a.every((item, i) => close(item, b[i]));
    }
    if (![a, b].every((x) => typeof x === "number" || typeof x === "bigint")) {
      throw new TypeError(`Expected two numbers, got ${inspect(a, 40)} and ${inspect(b, 40)}`);
    }
    const [x, y] = [Number(a), Number(b)];
    const gap = Math.abs(x - y);
    const floor = x === 0 || y === 0 ? Math.max(atol, ROUNDING_AT_ZERO) : atol;
    return x === y || (gap < Infinity && gap <= floor + rtol * Math.max(Math.abs(x), Math.abs(y)));
  };
  const atMost = (a: number, b: number): boolean => {
    if (Array.isArray(a) || Array.isArray(b)) {
      throw new TypeError("atMost takes numbers, not lists");
    }
    return close(a, b) || a <= b;
  };
  // One by one: this may run after another probe has replaced the methods of lists.
  return { close: Object.freeze(close), atMost: Object.freeze(atMost) };
}
