// structuredClone, which browsers have and bare V8 lacks. Both use this one, so both agree.

const TypedArray = Object.getPrototypeOf(Int8Array);

function clone(value, copies = new Map()) {
  if (typeof value === "function" || typeof value === "symbol") {
    throw new TypeError(`A ${typeof value} cannot be cloned.`);
  }
  if (Object(value) !== value) return value;
  if (copies.has(value)) return copies.get(value);
  if (value instanceof TypedArray || value instanceof ArrayBuffer) return value.slice(0);
  if (value instanceof Date || value instanceof RegExp) return new value.constructor(value);
  const Collection = [Map, Set].find((type) => value instanceof type);
  const copy = Collection ? new Collection() : Array.isArray(value) ? Array(value.length) : {};
  copies.set(value, copy);
  if (Collection === Map) {
    for (const [key, item] of value) copy.set(clone(key, copies), clone(item, copies));
  } else if (Collection === Set) {
    for (const item of value) copy.add(clone(item, copies));
  } else {
    for (const key of Object.keys(value)) {
      if (key === "__proto__") defineOwn(copy, key, clone(value[key], copies));
      else copy[key] = clone(value[key], copies);
    }
  }
  return copy;
}
