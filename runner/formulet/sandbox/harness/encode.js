// Writes a result as strict JSON, with tags for what JSON lacks. The other half is encoding.py.

const DEEPEST = 100;
const MOST_DIGITS = 4300; // Python refuses to print a longer integer.
const TAG_LIKE = /^\$+(number|bigint|undefined)$/;
const SPELLED = /\{"\$number":"(-?\d[^"]*)"\}/g;
const { hasOwnProperty: hasOwn } = Object.prototype;

// Set when a reply holds a tag, so that one without any need not be searched for them.
let tagged = false;
let spelled = false;
let room = 0;

class Unencodable {
  // Declared, so that assigning them calls no setter on Object.prototype.
  status;
  reason;
  path = "";
  constructor(status, reason) {
    this.status = status;
    this.reason = reason;
  }
}

function refuse(reason) {
  throw new Unencodable("invalid_result", reason);
}

function spend(characters) {
  room -= characters;
  if (room < 0) throw new Unencodable("output_limit", limitMessages.result);
}

function tag(name, value) {
  tagged = true;
  spend(name.length + 8);
  return { [`$${name}`]: value };
}

function plainNumber(value) {
  if (Math.abs(value) <= Number.MAX_SAFE_INTEGER && !Object.is(value, -0)) return value;
  if (!Number.isFinite(value)) return tag("number", `${value}`);
  // JSON.stringify drops the sign of zero, and writes 2 ** 60 as if it were an exact integer.
  spelled = true;
  return { $number: value ? value.toExponential() : "-0.0" };
}

function plainString(value) {
  spend(value.length);
  if (!value.isWellFormed()) refuse("holds half of a character. Split text with [...text].");
  return value;
}

function plainLeaf(value) {
  switch (typeof value) {
    case "string":
      return plainString(value);
    case "undefined":
      return tag("undefined", true);
    case "bigint": {
      const digits = BigInt.asIntN(MOST_DIGITS * 4, value) === value ? `${value}` : null;
      if (digits === null || digits.length > MOST_DIGITS) {
        refuse(`is a BigInt of over ${MOST_DIGITS} digits. Return it as a string.`);
      }
      return tag("bigint", plainString(digits));
    }
    case "function":
      return refuse("is a function. Call it, and return its value.");
    case "symbol":
      return refuse("is a symbol. Return numbers, text, booleans, lists and plain objects.");
    default:
      return value;
  }
}

function refuseOpaque(value) {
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
function toPlain(value, parents) {
  if (typeof value === "number") return plainNumber(value);
  if (typeof value !== "object" || value === null) return plainLeaf(value);
  if (parents.includes(value)) refuse("refers back to what contains it. Remove the cycle.");
  if (parents.length === DEEPEST) refuse(`is nested over ${DEEPEST} deep.`);
  parents.push(value);
  const listed = Array.isArray(value) || value instanceof TypedArray;
  const copy = listed ? plainList(value, parents) : plainObject(value, parents);
  parents.pop();
  return copy;
}

function within(step, fault) {
  if (fault instanceof Unencodable) fault.path = step + fault.path;
  return fault;
}

function plainList(list, parents) {
  const { length } = list;
  spend(2 * length);
  const copy = [];
  let at = 0;
  try {
    for (; at < length; at++) copy[at] = toPlain(list[at], parents);
  } catch (fault) {
    throw within(`[${at}]`, fault);
  }
  return copy;
}

function plainObject(object, parents) {
  const prototype = getPrototypeOf(object);
  if (prototype !== Object.prototype && prototype !== null) refuseOpaque(object);
  const copy = { ...object };
  let escapes = false;
  for (const key in copy) {
    if (!hasOwn.call(copy, key)) continue;
    try {
      spend(4);
      if (plainString(key)[0] === "$" && TAG_LIKE.test(key)) escapes = true;
      const item = copy[key];
      const plain = toPlain(item, parents);
      if (plain !== item) copy[key] = plain;
    } catch (fault) {
      throw within(`.${key}`, fault);
    }
  }
  tagged ||= escapes;
  return escapes ? renameTagLike(copy, (key) => `$${key}`) : copy;
}

function renameTagLike(object, rename) {
  const renamed = ([key, item]) => [TAG_LIKE.test(key) ? rename(key) : key, item];
  return Object.fromEntries(Object.entries(object).map(renamed));
}

function encode(value, bytes = Infinity) {
  room = bytes;
  spelled = false;
  const plain = toPlain(value, []);
  if ("toJSON" in [] && !restorePrototypes()) {
    refuse("cannot be read, because the snippet changed a built-in for good.");
  }
  let text = JSON.stringify(plain);
  if (spelled) text = text.replace(SPELLED, "$1");
  room = bytes;
  spend(text.length);
  // The limit is in bytes, and a character can take three.
  if (text.length * 2 > room && /[^\0-\x7f]/.test(text)) {
    spend(encodeURI(text).replace(/%../g, "_").length - text.length);
  }
  return text;
}

function decode(text) {
  return JSON.parse(text, (_, value) => {
    if (Object(value) !== value || Array.isArray(value)) return value;
    if ("$number" in value) return Number(value.$number);
    if ("$bigint" in value) return BigInt(value.$bigint);
    if ("$undefined" in value) return undefined;
    return renameTagLike(value, (key) => key.slice(1));
  });
}
