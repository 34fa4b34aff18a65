// structuredClone, which browsers have and bare V8 lacks. Both use this one, so both agree.
import { defineOwn, isObject, TypedArray } from "./objects";

export function clone<Value>(value: Value, copies = new Map<unknown, unknown>()): Value {
  if (typeof value === "function" || typeof value === "symbol") {
    throw new TypeError(`A ${typeof value} cannot be cloned.`);
  }
  if (!isObject(value)) return value;
  return (copies.get(value) ?? cloneObject(value, copies)) as Value;
}

function cloneObject(value: object, copies: Map<unknown, unknown>): object {
  if (value instanceof TypedArray || value instanceof ArrayBuffer) return value.slice(0);
  if (value instanceof Date || value instanceof RegExp) {
    return Reflect.construct(value.constructor, [value]);
  }
  if (value instanceof Map) {
    const copy = new Map();
    copies.set(value, copy);
    for (const [key, item] of value) copy.set(clone(key, copies), clone(item, copies));
    return copy;
  }
  if (value instanceof Set) {
    const copy = new Set();
    copies.set(value, copy);
    for (const item of value) copy.add(clone(item, copies));
    return copy;
  }
  const copy = (Array.isArray(value) ? Array(value.length) : {}) as Record<string, unknown>;
  copies.set(value, copy);
  for (const key of Object.keys(value)) {
    const item = clone((value as Record<string, unknown>)[key], copies);
    if (key === "__proto__") defineOwn(copy, key, item);
    else copy[key] = item;
  }
  return copy;
}
