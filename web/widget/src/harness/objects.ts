// Small helpers for objects that a snippet must not be able to change or intercept.

export const TypedArray: Int8ArrayConstructor = Object.getPrototypeOf(Int8Array);

export function isObject(value: unknown): value is object {
  return Object(value) === value;
}

// For whatever outlasts a run. A snippet that replaces a method of Array.prototype is handed each
// list that the harness calls it on, and each function that the harness passes to it.
export function freezeDeeply<Value>(value: Value): Value {
  if (isObject(value)) Object.values(Object.freeze(value)).forEach(freezeDeeply);
  return value;
}

// Nothing that a snippet adds to Object.prototype is then taken for one of its properties.
export function withoutPrototype<Value extends object>(object: Value): Value {
  return Object.setPrototypeOf(object, null);
}

// An assignment that calls no inherited setter.
export function defineOwn(target: object, key: PropertyKey, value: unknown) {
  const descriptor = { value, writable: true, enumerable: true, configurable: true };
  Object.defineProperty(target, key, withoutPrototype(descriptor));
}
