// Turns what a snippet threw into an outcome's status and error.

import { importFault } from "./binding";
import type { Unencodable } from "./encode";
import { clip, inspect } from "./inspect";
import { MODULE_LINES_BEFORE, uncompilable } from "./modules";
import { freezeDeeply } from "./objects";
import type { Loaded } from "./programs";
import type { Limits } from "./protocol";
import { LINE_BREAK, LINES_BEFORE } from "./snippet";

// Stands in an error for a line and column that only locate.ts can find.
export const UNLOCATED = ',"line":0';
// The kinds of error that the engine itself raises.
export const ENGINE_ERRORS = Object.freeze([
  EvalError,
  RangeError,
  ReferenceError,
  SyntaxError,
  TypeError,
  URIError,
]);
// The innermost frame of the snippet or a module, by the name that its source is given.
const STACK_FRAME = /formulet-(?:snippet|module-(\S+))\.js:(\d+):(\d+)\)?$/m;
const READ_ONLY =
  /read.?only|not extensible|Cannot (delete|redefine)|non-configurable|only a getter/;
const HINTS = freezeDeeply<[RegExp, string][]>([
  [/^data is not/, "Name its files under [data] in example.toml."],
  [/read only|not extensible|Cannot (delete|redefine)/, "`data` and frozen objects are read-only."],
  [
    /token 'export'|import statement|require a function name|^(module|exports) is not/,
    "Write only a function's body, with any imports first, and no export.",
  ],
  [/^(setTimeout|setInterval|fetch|require|document|window) is not/, "A snippet only calculates."],
]);

// An outcome's fields, as JSON. Written as text,
// so that a toJSON that the snippet left on Object.prototype has no say.
export function failure(status: string, message: string, details = ""): string {
  return `"status":"${status}","error":{"message":${JSON.stringify(`${message}`)}${details}}`;
}

export function wording(thrown: unknown): string {
  if (!(thrown instanceof Error)) return clip(inspect(thrown));
  const { name, message } = thrown;
  const hint = HINTS.find(([pattern]) => pattern.test(message))?.[1];
  const text = name === "Error" && message ? `${message}` : `${name}: ${message}`;
  return clip(hint ? `${text}. ${hint}` : text);
}

function frameOf(
  error: Error,
  code: string,
): { line: number; column: number; file?: string } | undefined {
  const stack = `${error.stack}`;
  const frame = STACK_FRAME.exec(stack);
  if (frame) {
    const file = frame[1] && decodeURIComponent(frame[1]);
    const line = Number(frame[2]) - (file ? MODULE_LINES_BEFORE : LINES_BEFORE);
    return { line, column: Number(frame[3]), file };
  }
  // WebKit leaves compiled code's place out of the stack, and puts it on the error.
  if (!/^[^\n]*@$/m.test(stack) || Object.hasOwn(error, "sourceURL")) return undefined;
  const line = Number(Reflect.get(error, "line")) - LINES_BEFORE;
  const before = code.split(LINE_BREAK)[line - 1]?.slice(0, Reflect.get(error, "column") - 1);
  if (before === undefined) return undefined;
  // Its column is that of a call's bracket, where the others give the start of the call.
  return { line, column: before.replace(/(new\s+)?\w*Error\s*$/, "").length + 1, file: undefined };
}

export function describeThrown(thrown: unknown, { code, linked }: Loaded, limits: Limits): string {
  const fault = importFault(thrown);
  if (fault) return failure("syntax_error", fault.message, `,"line":${fault.line},"column":1`);
  const message = wording(thrown);
  if (uncompilable() && linked.imports.length) return failure("syntax_error", message, UNLOCATED);
  const frame = thrown instanceof Error ? frameOf(thrown, code) : undefined;
  const line = Number(frame?.line);
  const column = Number(frame?.column);
  // The engine's own errors come from slips, unless the snippet made one itself to throw.
  const builtIn = ENGINE_ERRORS.some((type) => thrown?.constructor === type);
  const source = frame
    ? (frame.file ? linked.modules.get(frame.file)?.code : code)?.split(LINE_BREAK)[line - 1]
    : "";
  const madeBySnippet = /^(new\s+)?\w*Error\s*\(/.test(source?.slice(column - 1) ?? "");
  const rejected = !builtIn || (madeBySnippet && !/call stack/.test(message));
  if (!rejected && /^RangeError: .*(allocation failed|string length|Out of memory)/.test(message)) {
    return failure("memory", limits.messages.memory);
  }
  const where = frame ? `,"line":${line},"column":${column}` : UNLOCATED;
  const file = frame?.file ? `,"file":${JSON.stringify(frame.file)}` : "";
  // In a module that is not strict, an assignment to what is frozen fails in silence.
  const unnoticed =
    linked.imports.length > 0 &&
    /is not (a function|defined|a constructor)|undefined/.test(message);
  const wantsOwnRealm = !rejected && (READ_ONLY.test(message) || unnoticed);
  return `${failure("threw", message, where + file)},"rejected":${rejected},"wantsOwnRealm":${wantsOwnRealm}`;
}

export function describeUnencodable({ status, reason, path }: Unencodable, limits: Limits): string {
  if (status === "output_limit") return failure(status, limits.messages.result);
  return failure(status, `result${clip(path, 200)} ${reason}`);
}
