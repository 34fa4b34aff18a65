// Writes a result as strict JSON, with tags for what JSON lacks. The other half is encoding.py.

const DEEPEST = 100;
const MOST_DIGITS = 4300; // Python refuses to print a longer integer.
const TAG_LIKE = /^\$+(number|bigint|undefined)$/;

// Set when a reply holds a tag, so that one without any need not be searched for them.
let tagged = false;
let room = 0;

class Unencodable {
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

function tag(name, json) {
  tagged = true;
  return `{"$${name}":${json}}`;
}

function encodeNumber(value) {
  if (value === 0) return 1 / value < 0 ? "-0.0" : "0";
  if (Math.abs(value) <= Number.MAX_SAFE_INTEGER) return `${value}`;
  // Written out in full, this would pass for an exact integer.
  return Number.isFinite(value) ? value.toExponential() : tag("number", `"${value}"`);
}

function encodeString(value) {
  if (value.length > room) spend(value.length);
  if (!value.isWellFormed()) refuse("holds half of a character. Split text with [...text].");
  return JSON.stringify(value);
}

function encodeLeaf(value) {
  switch (typeof value) {
    case "number":
      return encodeNumber(value);
    case "string":
      return encodeString(value);
    case "undefined":
      return tag("undefined", "true");
    case "bigint": {
      const digits = BigInt.asIntN(MOST_DIGITS * 4, value) === value ? `${value}` : null;
      if (digits === null || digits.length > MOST_DIGITS) {
        refuse(`is a BigInt of over ${MOST_DIGITS} digits. Return it as a string.`);
      }
      return tag("bigint", `"${digits}"`);
    }
    case "function":
      return refuse("is a function. Call it, and return its value.");
    case "symbol":
      return refuse("is a symbol. Return numbers, text, booleans, lists and plain objects.");
    default:
      return `${value}`;
  }
}

function refuseOpaque(value, keys) {
  if (value instanceof NativePromise)
    refuse("is a promise. Return the value itself, without async.");
  if (value instanceof Map) refuse("is a Map. Convert it with Object.fromEntries(map).");
  if (value instanceof Set) refuse("is a Set. Convert it with [...set].");
  if (value instanceof Date) refuse("is a Date. Convert it with date.toISOString().");
  const kind = Object.prototype.toString.call(value).slice(8, -1);
  if (kind !== "Object" || !keys.length) {
    refuse(`is an object (${kind}) that JSON cannot show. Return its contents as plain values.`);
  }
}

// A long list of ordinary numbers, which the engine itself writes much faster.
function needsNoTags(list) {
  if (!Array.isArray(list) || list.length < 16 || list.length > room || "toJSON" in list)
    return false;
  for (let i = 0; i < list.length; i++) {
    const item = list[i];
    if (typeof item !== "number" || !(Math.abs(item) < 2 ** 53) || Object.is(item, -0))
      return false;
  }
  return true;
}

function encodeValue(value, parents) {
  if (typeof value !== "object" || value === null) {
    const text = encodeLeaf(value);
    spend(text.length + 1);
    return text;
  }
  if (needsNoTags(value)) {
    const text = JSON.stringify(value);
    spend(text.length + 1);
    return text;
  }
  if (parents.includes(value)) refuse("refers back to what contains it. Remove the cycle.");
  if (parents.length === DEEPEST) refuse(`is nested over ${DEEPEST} deep.`);
  const listed = Array.isArray(value) || value instanceof TypedArray;
  const keys = listed ? null : Object.keys(value);
  if (keys) {
    const prototype = Object.getPrototypeOf(value);
    if (prototype !== Object.prototype && prototype !== null) refuseOpaque(value, keys);
  }
  spend(2);
  parents.push(value);
  const count = listed ? value.length : keys.length;
  let text = "";
  let at = 0;
  try {
    for (; at < count; at++) {
      if (at) text += ",";
      if (keys) text += encodeKey(keys[at]);
      text += encodeValue(value[keys ? keys[at] : at], parents);
    }
  } catch (fault) {
    if (fault instanceof Unencodable) fault.path = (keys ? `.${keys[at]}` : `[${at}]`) + fault.path;
    throw fault;
  }
  parents.pop();
  return listed ? `[${text}]` : `{${text}}`;
}

function encodeKey(key) {
  const escaped = key[0] === "$" && TAG_LIKE.test(key);
  tagged ||= escaped;
  const text = `${encodeString(escaped ? `$${key}` : key)}:`;
  spend(text.length);
  return text;
}

function encode(value, bytes) {
  room = bytes;
  const text = encodeValue(value, []);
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
    const unescaped = (key) => (TAG_LIKE.test(key) ? key.slice(1) : key);
    return Object.fromEntries(Object.entries(value).map(([key, x]) => [unescaped(key), x]));
  });
}
