// Turns what a snippet threw into an outcome's status and error.

const SOURCE_NAME = "formulet-snippet.js";
// The Function constructor writes two lines ahead of the body, and "use strict" is a third.
const LINES_BEFORE = 3;
const LINE_BREAK = /\r\n?|[\n\u2028\u2029]/;
const PLACE = /formulet-snippet\.js:(\d+):(\d+)\)?$/m;
const HINTS = freezeDeeply([
  [/^data is not/, "Name its files under [data] in example.toml."],
  [/read only|not extensible|Cannot (delete|redefine)/, "Built-ins and `data` are read-only."],
  [
    /token 'export'|import statement|require a function name|^(module|exports) is not/,
    "Write only a function's body, with no export or import.",
  ],
  [/^(setTimeout|setInterval|fetch|require|document|window) is not/, "A snippet only calculates."],
]);

// Written as text, so that a toJSON that the snippet left on Object.prototype has no say.
function failure(status, message, where = "") {
  return `"status":"${status}","error":{"message":${JSON.stringify(`${message}`)}${where}}`;
}

function wording(thrown) {
  if (!(thrown instanceof Error)) return clip(inspect(thrown));
  const { name, message } = thrown;
  const hint = HINTS.find(([pattern]) => pattern.test(message))?.[1];
  const text = name === "Error" && message ? `${message}` : `${name}: ${message}`;
  return clip(hint ? `${text}. ${hint}` : text);
}

function describeThrown(thrown, code) {
  const message = wording(thrown);
  const place = thrown instanceof Error && PLACE.exec(thrown.stack);
  const line = place?.[1] - LINES_BEFORE;
  const column = +place?.[2];
  // The engine's own errors come from slips, unless the snippet made one itself to throw.
  const builtIn = ERRORS.slice(1).some((type) => thrown?.constructor === type);
  const source = place ? code.split(LINE_BREAK)[line - 1] : "";
  const made = /^(new\s+)?\w*Error\s*\(/.test(source?.slice(column - 1));
  const rejected = !builtIn || (made && !/call stack/.test(message));
  if (!rejected && /^RangeError: .*(allocation failed|string length|Out of memory)/.test(message)) {
    return failure("memory", limitMessages.memory);
  }
  const where = place ? `,"line":${line},"column":${column}` : UNPLACED;
  return `${failure("threw", message, where)},"rejected":${rejected}`;
}

function describeUnencodable({ status, reason, path }) {
  const subject = status === "invalid_result" ? `result${clip(path, 200)} ` : "";
  return failure(status, subject + reason);
}
