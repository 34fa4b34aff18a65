// Turns what a snippet threw into an outcome's status and error.
import type { Unencodable } from "./encode";
import { clip, inspect } from "./inspect";
import { freezeDeeply } from "./objects";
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
// The snippet's frame in a stack trace, by the name that compile() gives its source.
const STACK_FRAME = /formulet-snippet\.js:(\d+):(\d+)\)?$/m;
const HINTS = freezeDeeply<[RegExp, string][]>([
  [/^data is not/, "Name its files under [data] in example.toml."],
  [/read only|not extensible|Cannot (delete|redefine)/, "Built-ins and `data` are read-only."],
  [
    /token 'export'|import statement|require a function name|^(module|exports) is not/,
    "Write only a function's body, with no export or import.",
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

function frameOf(error: Error, code: string): { line: number; column: number } | undefined {
  const stack = `${error.stack}`;
  const frame = STACK_FRAME.exec(stack);
  if (frame) return { line: Number(frame[1]) - LINES_BEFORE, column: Number(frame[2]) };
  // WebKit leaves compiled code's place out of the stack, and puts it on the error.
  if (!/^[^\n]*@$/m.test(stack) || Object.hasOwn(error, "sourceURL")) return undefined;
  const line = Number(Reflect.get(error, "line")) - LINES_BEFORE;
  const before = code.split(LINE_BREAK)[line - 1]?.slice(0, Reflect.get(error, "column") - 1);
  if (before === undefined) return undefined;
  // Its column is that of a call's bracket, where the others give the start of the call.
  return { line, column: before.replace(/(new\s+)?\w*Error\s*$/, "").length + 1 };
}

export function describeThrown(thrown: unknown, code: string, limits: Limits): string {
  const message = wording(thrown);
  const frame = thrown instanceof Error ? frameOf(thrown, code) : undefined;
  const line = Number(frame?.line);
  const column = Number(frame?.column);
  // The engine's own errors come from slips, unless the snippet made one itself to throw.
  const builtIn = ENGINE_ERRORS.some((type) => thrown?.constructor === type);
  const source = frame ? code.split(LINE_BREAK)[line - 1] : "";
  const madeBySnippet = /^(new\s+)?\w*Error\s*\(/.test(source?.slice(column - 1));
  const rejected = !builtIn || (madeBySnippet && !/call stack/.test(message));
  if (!rejected && /^RangeError: .*(allocation failed|string length|Out of memory)/.test(message)) {
    return failure("memory", limits.messages.memory);
  }
  const where = frame ? `,"line":${line},"column":${column}` : UNLOCATED;
  return `${failure("threw", message, where)},"rejected":${rejected}`;
}

export function describeUnencodable({ status, reason, path }: Unencodable, limits: Limits): string {
  if (status === "output_limit") return failure(status, limits.messages.result);
  return failure(status, `result${clip(path, 200)} ${reason}`);
}
