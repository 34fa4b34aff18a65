// Object.prototype and Array.prototype are put back after each run instead of being frozen.
// Freezing either one makes V8 fill arrays 25 to 50 times more slowly, and would refuse ordinary
// assignments such as `counts["constructor"] = 1`.
//
// This code runs while they may be in any state, so it calls no method of theirs.

const WATCHED = [Object.prototype, Array.prototype];
const { ownKeys, getOwnPropertyDescriptor, getPrototypeOf, isExtensible } = Reflect;

function recordPrototype(target) {
  const keys = ownKeys(target);
  const descriptors = keys.map((key) => ({
    __proto__: null,
    ...getOwnPropertyDescriptor(target, key),
  }));
  const values = keys.map((key) => target[key]);
  // One comparison for each key, written out, is 20 times as fast as a loop over the keys.
  const comparisons = keys.map((_, i) => `target[keys[${i}]] === values[${i}]`).join("&&");
  const compare = Function("target", "keys", "values", `return () => ${comparisons}`);
  const sameValues = compare(target, keys, values);
  return { target, keys, descriptors, sameValues, parent: getPrototypeOf(target) };
}

const recorded = WATCHED.map(recordPrototype);

// Set once a request has come near a function that can hide a property or make it read-only.
let mayHaveRedefined = false;
const TAKES_NO_KEYS = Object.freeze({ __proto__: null });

function standsWhereItDid({ target, parent }) {
  return isExtensible(target) && getPrototypeOf(target) === parent;
}

// Without those functions, a change shows as another value or as an enumerable key.
function looksUntouched(record) {
  try {
    Object.assign(TAKES_NO_KEYS, record.target);
    return standsWhereItDid(record) && record.sameValues();
  } catch {
    return false;
  }
}

// Whether the prototype is now as it was. Some changes, such as a deletion, cannot be undone.
function restorePrototype(record) {
  if (!standsWhereItDid(record)) return false;
  const { target, keys, descriptors } = record;
  const present = ownKeys(target);
  if (present.length < keys.length) return false;
  let matched = 0;
  for (let i = 0; i < present.length; i++) {
    const key = present[i];
    if (matched === keys.length || key !== keys[matched]) {
      // An index is never added by ordinary code, and would leave every array slow for good.
      if (typeof key === "string" && key >= 0) return false;
      if (!Reflect.deleteProperty(target, key)) return false;
      continue;
    }
    const was = descriptors[matched++];
    const now = getOwnPropertyDescriptor(target, key);
    const same =
      now.configurable === was.configurable &&
      !now.enumerable &&
      // Reading a key that it lacks would call a getter that the snippet has left.
      Object.hasOwn(now, was.get ? "get" : "value") &&
      (was.get
        ? now.get === was.get && now.set === was.set
        : now.value === was.value && now.writable === was.writable);
    if (!same && !Reflect.defineProperty(target, key, was)) return false;
  }
  return matched === keys.length;
}

// The quick look is for the runs of one batch. Between requests, which may be different people's,
// nothing rests on the list of functions in lockdown.js.
function restorePrototypes(quickly) {
  const both = (check) => check(recorded[0]) && check(recorded[1]);
  return (quickly && !mayHaveRedefined && both(looksUntouched)) || both(restorePrototype);
}
