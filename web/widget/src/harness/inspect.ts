// Any value as a short line of text, for logs and messages.
import { isObject, TypedArray } from "./objects";
import { wellFormed } from "./unicode";

export const LINE_LENGTH = 1000;

export function clip(text: string, length = LINE_LENGTH): string {
  return wellFormed(text.length > length ? `${text.slice(0, length)}…` : text);
}

// A value in a line's worth of text, however large or circular it is.
export function inspect(value: unknown, room = LINE_LENGTH, depth = 0): string {
  if (typeof value === "string") return depth ? JSON.stringify(clip(value)) : value;
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return `[Function ${value.name}]`;
  if (Object.is(value, -0)) return "-0";
  if (!isObject(value) || [Error, Date, RegExp].some((type) => value instanceof type)) {
    return String(value);
  }
  const listed = Array.isArray(value) || value instanceof TypedArray || value instanceof Set;
  const entries = listed || value instanceof Map ? value : Object.entries(value);
  let text = "";
  for (const entry of entries) {
    if (text) text += ", ";
    if (depth > 4 || text.length > room) {
      text += "…";
      break;
    }
    if (!listed) text += `${clip(inspect(entry[0], room, value instanceof Map ? depth + 1 : 0))}: `;
    text += inspect(listed ? entry : entry[1], room - text.length, depth + 1);
  }
  if (value instanceof Set || value instanceof Map) return `${value.constructor.name} {${text}}`;
  return listed ? `[${text}]` : `{${text}}`;
}
