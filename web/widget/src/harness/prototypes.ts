// Object.prototype and Array.prototype are put back after each run instead of being frozen.
// Freezing either one makes V8 fill arrays 25 to 50 times more slowly, and would refuse ordinary
// assignments such as `counts["constructor"] = 1`.
//
// This code runs while they may be in any state, so it calls no method of theirs.
import { withoutPrototype } from "./objects";

export const UNFROZEN: object[] = [Object.prototype, Array.prototype];
const { ownKeys, getOwnPropertyDescriptor, getPrototypeOf, isExtensible } = Reflect;

// A prototype as it was before any snippet ran.
interface Original {
  target: object;
  parent: object | null;
  keys: (string | symbol)[];
  descriptors: PropertyDescriptor[];
}

function record(target: object): Original {
  const keys = ownKeys(target);
  const descriptors = keys.map((key) =>
    withoutPrototype({ ...getOwnPropertyDescriptor(target, key) }),
  );
  return { target, keys, descriptors, parent: getPrototypeOf(target) };
}

function recordPrototype(target: object) {
  const keys = ownKeys(target);
  const values = keys.map((key) => Reflect.get(target, key));
  // One comparison for each key, written out, is 20 times as fast as a loop over the keys.
  const comparisons = keys.map((_, i) => `target[keys[${i}]] === values[${i}]`).join("&&");
  const compare = Function("target", "keys", "values", `return () => ${comparisons}`);
  const sameValues: () => boolean = compare(target, keys, values);
  return { ...record(target), sameValues };
}

const originals = UNFROZEN.map(recordPrototype);
// The other built-ins, in a realm that leaves them unfrozen.
const others: Original[] = [];
// Assigning any key to this throws, which finds enumerable keys without making a list of them.
const TAKES_NO_KEYS = Object.freeze(withoutPrototype({}));

// Set once a request has come near a function that can hide a property or make it read-only.
let mayHaveRedefined = false;
// Set for good once a change could not be undone.
let beyondRepair = false;

export function restoreToo(builtIn: object) {
  others.push(record(builtIn));
}

export function resetRedefinitions() {
  mayHaveRedefined = false;
}

export function expectRedefinitions() {
  mayHaveRedefined = true;
}

function isOpenWithSameParent({ target, parent }: Original): boolean {
  return isExtensible(target) && getPrototypeOf(target) === parent;
}

// Unless a property was hidden or made read-only, a change shows as another value or as an enumerable key.
function looksUntouched(original: (typeof originals)[0]): boolean {
  try {
    Object.assign(TAKES_NO_KEYS, original.target);
    return isOpenWithSameParent(original) && original.sameValues();
  } catch {
    return false;
  }
}

// Whether the prototype is now as it was. Some changes, such as a deletion, cannot be undone.
function restorePrototype(original: Original): boolean {
  if (!isOpenWithSameParent(original)) return false;
  const { target, keys, descriptors } = original;
  const present = ownKeys(target);
  if (present.length < keys.length) return false;
  let matched = 0;
  for (let i = 0; i < present.length; i++) {
    const key = present[i];
    if (matched === keys.length || key !== keys[matched]) {
      // An index is never added by ordinary code, and would leave every array slow for good.
      if (typeof key === "string" && Number(key) >= 0) return false;
      if (!Reflect.deleteProperty(target, key)) return false;
      continue;
    }
    const was = descriptors[matched++];
    const now = getOwnPropertyDescriptor(target, key) as PropertyDescriptor;
    const same =
      now.configurable === was.configurable &&
      now.enumerable === was.enumerable &&
      // Reading a key that it lacks would call a getter that the snippet has left.
      Object.hasOwn(now, was.get ? "get" : "value") &&
      (was.get
        ? now.get === was.get && now.set === was.set
        : now.value === was.value && now.writable === was.writable);
    if (!same && !Reflect.defineProperty(target, key, was)) return false;
  }
  return matched === keys.length;
}

// Each of these three says whether both prototypes are now as they were at the start.
export function restoreFully(): boolean {
  for (let i = 0; i < others.length; i++) if (!restorePrototype(others[i])) return false;
  return restorePrototype(originals[0]) && restorePrototype(originals[1]);
}

// Between the runs of one request, a quick look usually shows that there is nothing to restore.
export function restoreWithinRequest(): boolean {
  const untouched =
    !mayHaveRedefined &&
    !others.length &&
    looksUntouched(originals[0]) &&
    looksUntouched(originals[1]);
  beyondRepair ||= !untouched && !restoreFully();
  return !beyondRepair;
}

// The next request may be another person's, so this does not rely on expectRedefinitions().
export function restoreAfterRequest(): boolean {
  beyondRepair ||= !restoreFully();
  return !beyondRepair;
}
