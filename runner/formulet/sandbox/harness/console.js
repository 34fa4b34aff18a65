// Captures console output as lines of text, within the limits.

const LINE_LENGTH = 1000;
// JSON strings with commas between. A snippet could get hold of a list, through Array.prototype.
let logs = "";
let logCount = 0;

function clip(text, length = LINE_LENGTH) {
  return (text.length > length ? `${text.slice(0, length)}…` : text).toWellFormed();
}

// A value in a line's worth of text, however large or circular it is.
function inspect(value, room = LINE_LENGTH, depth = 0) {
  if (typeof value === "string") return depth ? JSON.stringify(clip(value)) : value;
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return `[Function ${value.name}]`;
  if (Object.is(value, -0)) return "-0";
  if (Object(value) !== value || [Error, Date, RegExp].some((type) => value instanceof type)) {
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

function log(...values) {
  if (logCount > limits.logLines) return;
  const line = logCount === limits.logLines ? limitMessages.logs : logLine(values);
  logs += `${logs && ","}${JSON.stringify(line)}`;
  logCount++;
}

function logLine(values) {
  if (typeof values[0] === "string" && values.length > 1) {
    const template = values.shift();
    const fill = (mark) => {
      if (!values.length) return mark;
      const value = values.shift();
      if (mark === "%c") return "";
      return inspect(mark === "%d" || mark === "%i" ? Math.trunc(Number(value)) : value);
    };
    values.unshift(template.replace(/%[sdifoOc]/g, fill));
  }
  const shown = values.slice(0, LINE_LENGTH).map((value) => clip(inspect(value)));
  return clip(`${shown.join(" ")}`);
}

function installConsole() {
  const console = {
    assert: (holds, ...values) => (holds ? undefined : log("Assertion failed:", ...values)),
  };
  for (const name of "log info warn error debug table dir trace group".split(" ")) {
    console[name] = log;
  }
  for (const name of "groupCollapsed groupEnd time timeEnd timeLog count clear".split(" ")) {
    console[name] = () => {};
  }
  globalThis.console = console;
}
