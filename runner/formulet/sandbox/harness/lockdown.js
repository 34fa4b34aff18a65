// Makes one JavaScript realm safe to reuse: the host's powers are removed, and every built-in
// is frozen but for the two that prototypes.js watches.

const NativeFunction = Function;
const NativePromise = Promise;
const ERRORS = Object.freeze([
  Error,
  EvalError,
  RangeError,
  ReferenceError,
  SyntaxError,
  TypeError,
  URIError,
]);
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

// A promise's callbacks run after the snippet has returned, and the host has to wait for them.
// That wait is dear, so it is made only for a run that came near a way to make a promise.
const DEFERS = /async|import/;
let mayHaveDeferred = false;

// For whatever outlasts a run. A snippet that replaces a method of Array.prototype is handed each
// list that the harness calls it on, and each function that the harness passes to it.
function freezeDeeply(value) {
  if (Object(value) === value) Object.values(Object.freeze(value)).forEach(freezeDeeply);
  return value;
}

function defineOwn(target, key, value) {
  Object.defineProperty(target, key, {
    __proto__: null,
    value,
    writable: true,
    enumerable: true,
    configurable: true,
  });
}

// Frozen as plain data, an inherited property would also refuse `error.name = "Mine"`.
function allowOverride(owner, key, hidden, onUse) {
  const value = owner[key];
  hidden.push(value);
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
  for (let holder = globalThis; holder !== Object.prototype; ) {
    for (const key of Object.getOwnPropertyNames(holder)) {
      if (!KEPT_GLOBALS.has(key)) Reflect.deleteProperty(holder, key);
    }
    holder = Object.getPrototypeOf(holder);
  }
}

// Built-ins that no global name leads to.
function unnamedBuiltIns() {
  const helped = [].values().map?.(String);
  const samples = [
    function* () {},
    async () => {},
    async function* () {},
    [].values(),
    ""[Symbol.iterator](),
    "".matchAll(/./g),
    new Map().keys(),
    new Set().keys(),
    helped,
    globalThis.Iterator?.from({ next() {} }),
    globalThis.Iterator?.concat?.(),
    globalThis.Iterator?.zip?.([]),
  ];
  // Every error shares the accessors of its `stack`.
  const stack = Object.getOwnPropertyDescriptor(new Error(), "stack");
  return [...samples.filter(Boolean).map(Object.getPrototypeOf), stack?.get, stack?.set];
}

// Two more, frozen on first use: making a sample would add 8 ms to every worker's start.
function guardSegments({ prototype }) {
  const { segment } = prototype;
  const freezePrototype = (sample) => {
    const hidden = Object.freeze(getPrototypeOf(sample));
    const keys = ownKeys(hidden);
    for (let i = 0; i < keys.length; i++) Object.freeze(hidden[keys[i]]);
    return sample;
  };
  prototype.segment = function (text) {
    const segments = freezePrototype(segment.call(this, text));
    freezePrototype(segments[Symbol.iterator]());
    return segments;
  };
}

function freezeAll(roots) {
  const seen = new Set(roots.filter((root) => Object(root) === root));
  for (const object of seen) {
    const next = [Object.getPrototypeOf(object)];
    for (const key of Reflect.ownKeys(object)) {
      const { value, get, set } = Object.getOwnPropertyDescriptor(object, key);
      next.push(value, get, set);
    }
    for (const item of next) if (Object(item) === item) seen.add(item);
    if (!WATCHED.includes(object)) Object.freeze(object);
  }
}

function lockDown() {
  const roots = [globalThis, ...unnamedBuiltIns()];
  removeHostPowers();
  if (Intl.Segmenter) guardSegments(Intl.Segmenter);
  // Inherited from Object.prototype, this hook would hand out objects that are not frozen.
  Error.prepareStackTrace = undefined;
  const generatorFunctions = Object.getPrototypeOf(function* () {});
  for (const [owner, key] of [
    [globalThis, "Promise"],
    [globalThis, "Function"],
    [globalThis, "eval"],
    [Array, "fromAsync"],
    [NativeFunction.prototype, "constructor"],
    [generatorFunctions, "constructor"],
  ]) {
    if (key in owner) allowOverride(owner, key, roots, () => (mayHaveDeferred = true));
  }
  for (const [owner, key] of [
    [Object, "defineProperty"],
    [Object, "defineProperties"],
    [Reflect, "defineProperty"],
    [Error, "captureStackTrace"],
  ]) {
    if (key in owner) allowOverride(owner, key, roots, () => (mayHaveRedefined = true));
  }
  for (const { prototype } of [...ERRORS, AggregateError]) {
    for (const key of ["name", "message", "constructor"]) allowOverride(prototype, key, roots);
  }
  for (const { prototype } of [Error, NativeFunction, Date, Map, Set, TypedArray]) {
    for (const key of ["toString", "toJSON", "valueOf"]) {
      if (Object.hasOwn(prototype, key)) allowOverride(prototype, key, roots);
    }
  }
  freezeAll(roots);
}
