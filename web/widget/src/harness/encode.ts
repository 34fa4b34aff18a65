// Writes a result as strict JSON, with tags for what JSON lacks. The other half is encoding.py.
import { isObject, TypedArray } from "./objects";
import { restoreFully } from "./prototypes";
import { isWellFormed } from "./unicode";

const DEEPEST = 100;
const MOST_DIGITS = 4300; // Python refuses to print a longer integer.
// A key of the snippet's own that looks like a tag travels with one more `$` in front.
const TAG_LIKE = /^\$+(number|bigint|undefined)$/;
// A finite number that plainNumber() wrote out itself, in its temporary wrapping.
const WRAPPED_LITERAL = /\{"\$number":"(-?\d[^"]*)"\}/g;
const { hasOwnProperty: hasOwn } = Object.prototype;
// Taken before lockdown.ts starts to treat each use of the name as a way to make a promise.
const NativePromise = Promise;

type Plain = Record<string, unknown>;

// The state of one call of encode().
interface Walk {
  // Characters left before the limit.
  room: number;
  // The lists and objects around the current value.
  parents: object[];
  hasWrappedLiterals: boolean;
}

export class Unencodable {
  // These are real class fields, so that assigning them calls no setter on Object.prototype.
  status: "invalid_result" | "output_limit";
  reason: string;
  path = "";
  constructor(status: Unencodable["status"], reason: string) {
    this.status = status;
    this.reason = reason;
  }
}

function refuse(reason: string): never {
  throw new Unencodable("invalid_result", reason);
}

function spend(walk: Walk, characters: number) {
  walk.room -= characters;
  if (walk.room < 0) throw new Unencodable("output_limit", "is too large.");
}

function tag(name: string, value: unknown, walk: Walk) {
  spend(walk, name.length + 8);
  return { [`$${name}`]: value };
}

function plainNumber(value: number, walk: Walk) {
  if (Math.abs(value) <= Number.MAX_SAFE_INTEGER && !Object.is(value, -0)) return value;
  if (!Number.isFinite(value)) return tag("number", `${value}`, walk);
  // JSON.stringify drops the sign of zero, and writes 2 ** 60 as if it were an exact integer.
  walk.hasWrappedLiterals = true;
  return { $number: value ? value.toExponential() : "-0.0" };
}

function plainString(value: string, walk: Walk) {
  spend(walk, value.length);
  if (!isWellFormed(value)) refuse("holds half of a character. Split text with [...text].");
  return value;
}

function plainLeaf(value: unknown, walk: Walk) {
  switch (typeof value) {
    case "string":
      return plainString(value, walk);
    case "undefined":
      return tag("undefined", true, walk);
    case "bigint": {
      const digits = BigInt.asIntN(MOST_DIGITS * 4, value) === value ? `${value}` : null;
      if (digits === null || digits.length > MOST_DIGITS) {
        refuse(`is a BigInt of over ${MOST_DIGITS} digits. Return it as a string.`);
      }
      return tag("bigint", plainString(digits, walk), walk);
    }
    case "function":
      return refuse("is a function. Call it, and return its value.");
    case "symbol":
      return refuse("is a symbol. Return numbers, text, booleans, lists and plain objects.");
    default:
      return value;
  }
}

function refuseOpaque(value: object) {
  if (value instanceof NativePromise)
    refuse("is a promise. Return the value itself, without async.");
  if (value instanceof Map) refuse("is a Map. Convert it with Object.fromEntries(map).");
  if (value instanceof Set) refuse("is a Set. Convert it with [...set].");
  if (value instanceof Date) refuse("is a Date. Convert it with date.toISOString().");
  const kind = Object.prototype.toString.call(value).slice(8, -1);
  if (kind !== "Object" || !Object.keys(value).length) {
    refuse(`is an object (${kind}) that JSON cannot show. Return its contents as plain values.`);
  }
}

// A copy that JSON.stringify writes faithfully. Each getter is read once, here, and the copy
// stops as soon as its text is sure to be over the limit.
function toPlain(value: unknown, walk: Walk): unknown {
  if (typeof value === "number") return plainNumber(value, walk);
  if (typeof value !== "object" || value === null) return plainLeaf(value, walk);
  const { parents } = walk;
  if (parents.includes(value)) refuse("refers back to what contains it. Remove the cycle.");
  if (parents.length === DEEPEST) refuse(`is nested over ${DEEPEST} deep.`);
  parents.push(value);
  const listed = Array.isArray(value) || value instanceof TypedArray;
  const copy = listed ? plainList(value, walk) : plainObject(value, walk);
  parents.pop();
  return copy;
}

// Adds a step to the front of the path at which a value was refused.
function within(step: string, fault: unknown) {
  if (fault instanceof Unencodable) fault.path = step + fault.path;
  return fault;
}

function plainList(list: ArrayLike<unknown>, walk: Walk) {
  const { length } = list;
  spend(walk, 2 * length);
  const copy = [];
  let at = 0;
  try {
    for (; at < length; at++) copy[at] = toPlain(list[at], walk);
  } catch (fault) {
    throw within(`[${at}]`, fault);
  }
  return copy;
}

function plainObject(object: object, walk: Walk) {
  const prototype = Reflect.getPrototypeOf(object);
  if (prototype !== Object.prototype && prototype !== null) refuseOpaque(object);
  const copy: Plain = { ...object };
  let escapes = false;
  for (const key in copy) {
    if (!hasOwn.call(copy, key)) continue;
    try {
      spend(walk, 4);
      if (plainString(key, walk)[0] === "$" && TAG_LIKE.test(key)) escapes = true;
      const item = copy[key];
      const plain = toPlain(item, walk);
      if (plain !== item) copy[key] = plain;
    } catch (fault) {
      throw within(`.${key}`, fault);
    }
  }
  return escapes ? renameTagLike(copy, (key) => `$${key}`) : copy;
}

function renameTagLike(object: object, rename: (key: string) => string) {
  const renamed = ([key, item]: [string, unknown]) => [
    TAG_LIKE.test(key) ? rename(key) : key,
    item,
  ];
  return Object.fromEntries(Object.entries(object).map(renamed));
}

export function encode(value: unknown, bytes = Infinity): string {
  const walk: Walk = { room: bytes, parents: [], hasWrappedLiterals: false };
  const plain = toPlain(value, walk);
  if ("toJSON" in [] && !restoreFully()) {
    refuse("cannot be read, because the snippet changed a built-in for good.");
  }
  let text = JSON.stringify(plain);
  if (walk.hasWrappedLiterals) text = text.replace(WRAPPED_LITERAL, "$1");
  walk.room = bytes;
  spend(walk, text.length);
  // The limit is in bytes, and a character can take three.
  if (text.length * 2 > walk.room && /[^\0-\x7f]/.test(text)) {
    for (let at = 0; at < text.length; at++) {
      const unit = text.charCodeAt(at);
      // Each half of a surrogate pair takes two.
      spend(walk, unit < 0x80 ? 0 : unit < 0x800 || unit >> 11 === 0x1b ? 1 : 2);
    }
  }
  return text;
}

export function decode(text: string): unknown {
  // Every tag starts with $, and parsing is much faster without a reviver.
  if (!text.includes("$")) return JSON.parse(text);
  return JSON.parse(text, (_, value: unknown) => {
    if (!isObject(value) || Array.isArray(value)) return value;
    if ("$number" in value) return Number(value.$number);
    if ("$bigint" in value) return BigInt(value.$bigint as string);
    if ("$undefined" in value) return undefined;
    return renameTagLike(value, (key) => key.slice(1));
  });
}
