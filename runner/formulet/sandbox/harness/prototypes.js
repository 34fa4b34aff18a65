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
  return { target, keys, descriptors, parent: getPrototypeOf(target) };
}

const recorded = WATCHED.map(recordPrototype);

// Whether the prototype is now as it was. Some changes, such as a deletion, cannot be undone.
function restorePrototype({ target, keys, descriptors, parent }) {
  if (!isExtensible(target) || getPrototypeOf(target) !== parent) return false;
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
      (was.get
        ? now.get === was.get && now.set === was.set
        : now.value === was.value && now.writable === was.writable);
    if (!same && !Reflect.defineProperty(target, key, was)) return false;
  }
  return matched === keys.length;
}

function restorePrototypes() {
  return restorePrototype(recorded[0]) && restorePrototype(recorded[1]);
}
