// Makes one JavaScript realm safe to reuse: the host's powers are removed, and every built-in
// is frozen but for the two that prototypes.ts restores.
import { ENGINE_ERRORS } from "./errors";
import { defineOwn, isObject, TypedArray } from "./objects";
import { expectPromises } from "./promises";
import { expectRedefinitions, restoreToo, UNFROZEN } from "./prototypes";
import { NativeFunction } from "./snippet";

const ERRORS = [Error, ...ENGINE_ERRORS];
const KEPT_GLOBALS = new Set([
  ...ERRORS.map((type) => type.name),
  ...`AggregateError Array ArrayBuffer BigInt BigInt64Array BigUint64Array Boolean DataView Date
    DisposableStack Float16Array Float32Array Float64Array Function Infinity Int16Array Int32Array
    Int8Array Intl Iterator JSON Map Math NaN Number Object Promise Proxy Reflect RegExp Set String
    SuppressedError Symbol Temporal Uint16Array Uint32Array Uint8Array Uint8ClampedArray WeakMap
    WeakSet console decodeURI decodeURIComponent encodeURI encodeURIComponent escape
    eval globalThis isFinite isNaN parseFloat parseInt structuredClone undefined unescape`.split(
    /\s+/,
  ),
]);

// Turns a property into an accessor. Frozen as plain data, an inherited property would refuse
// `error.name = "Mine"`. Its value can no longer be found by a walk, so it is added to `roots`.
function allowOverride(owner: object, key: string, roots: unknown[], onUse?: () => void) {
  const value = Reflect.get(owner, key);
  roots.push(value);
  Object.defineProperty(owner, key, {
    get() {
      onUse?.();
      return value;
    },
    set(next) {
      if (Object.isFrozen(this)) {
        throw new TypeError(`Cannot assign to read only property '${String(key)}'`);
      }
      defineOwn(this, key, next);
    },
  });
}

function removeHostPowers() {
  for (let holder: object = globalThis; holder !== Object.prototype; ) {
    for (const key of Object.getOwnPropertyNames(holder)) {
      if (!KEPT_GLOBALS.has(key)) Reflect.deleteProperty(holder, key);
    }
    holder = Object.getPrototypeOf(holder);
  }
}

// Built-ins that no global name leads to.
function unnamedBuiltIns(): unknown[] {
  // Older browsers lack some or all of the iterator helpers.
  const iterators = Reflect.get(globalThis as object, "Iterator");
  const mapped = Reflect.get([].values() as object, "map")?.call([].values(), String);
  const samples = [
    function* () {},
    async () => {},
    async function* () {},
    [].values(),
    ""[Symbol.iterator](),
    "".matchAll(/./g),
    new Map().keys(),
    new Set().keys(),
    mapped,
    iterators?.from({ next() {} }),
    iterators?.concat?.(),
    iterators?.zip?.([]),
  ];
  // Every error shares the accessors of its `stack`.
  const stack = Object.getOwnPropertyDescriptor(new Error(), "stack");
  return [...samples.filter(Boolean).map(Object.getPrototypeOf), stack?.get, stack?.set];
}

// The prototypes of Intl.Segmenter's segments and of their iterator have no global name either.
// They are frozen on first use, because making a sample would add 8 ms to every worker's start.
function guardSegments({ prototype }: typeof Intl.Segmenter) {
  const { segment } = prototype;
  const freezePrototype = <Sample>(sample: Sample) => {
    const hidden = Object.freeze(Object.getPrototypeOf(sample));
    const keys = Reflect.ownKeys(hidden);
    for (let i = 0; i < keys.length; i++) Object.freeze(hidden[keys[i]]);
    return sample;
  };
  prototype.segment = function (text) {
    const segments = freezePrototype(segment.call(this, text));
    freezePrototype(segments[Symbol.iterator]());
    return segments;
  };
}

// Namespaces, constructors and prototypes: what polyfills and helpers add to.
const isExtended = (object: object) =>
  typeof object !== "function" ||
  Object.hasOwn(object, "prototype") ||
  object === NativeFunction.prototype;

function freezeAll(roots: unknown[], ownRealm: boolean) {
  const seen = new Set(roots.filter(isObject));
  for (const object of seen) {
    const next = [Object.getPrototypeOf(object)];
    for (const key of Reflect.ownKeys(object)) {
      const { value, get, set } = Object.getOwnPropertyDescriptor(object, key) ?? {};
      next.push(value, get, set);
    }
    for (const item of next) if (isObject(item)) seen.add(item);
    if (UNFROZEN.includes(object)) continue;
    if (ownRealm && isExtended(object)) restoreToo(object);
    else Object.freeze(object);
  }
}

// In a realm that serves one request, built-ins are put back between its runs and not frozen.
export function lockDown(ownRealm: boolean) {
  const roots = [globalThis, ...unnamedBuiltIns()];
  removeHostPowers();
  if (Intl.Segmenter) guardSegments(Intl.Segmenter);
  // Inherited from Object.prototype, this hook would hand out objects that are not frozen.
  Object.assign(Error, { prepareStackTrace: undefined });
  const generatorFunctions = Object.getPrototypeOf(function* () {});
  // The ways to make a promise, or to compile code that makes one.
  for (const [owner, key] of [
    [globalThis, "Promise"],
    [globalThis, "Function"],
    [globalThis, "eval"],
    [Array, "fromAsync"],
    [NativeFunction.prototype, "constructor"],
    [generatorFunctions, "constructor"],
  ]) {
    if (key in owner) allowOverride(owner, key, roots, expectPromises);
  }
  // The ways to hide a property or make it read-only.
  for (const [owner, key] of [
    [Object, "defineProperty"],
    [Object, "defineProperties"],
    [Reflect, "defineProperty"],
    [Error, "captureStackTrace"],
  ] as const) {
    if (key in owner) allowOverride(owner, key, roots, expectRedefinitions);
  }
  for (const { prototype } of [...ERRORS, AggregateError]) {
    for (const key of ["name", "message", "constructor"]) allowOverride(prototype, key, roots);
  }
  for (const { prototype } of [Error, NativeFunction, Date, Map, Set, TypedArray]) {
    for (const key of ["toString", "toJSON", "valueOf"]) {
      if (Object.hasOwn(prototype, key)) allowOverride(prototype, key, roots);
    }
  }
  freezeAll(roots, ownRealm);
}
