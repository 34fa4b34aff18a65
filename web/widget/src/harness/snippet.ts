// Turns source text into functions, and gives each run the same start.
import { type Linked, withImports } from "./binding";
import { clearLogs } from "./console";
import type { Input, Tables } from "./protocol";
import { reseed } from "./random";

interface Source {
  code: string;
  data: Tables;
  linked?: Linked;
}

// Reads a watched variable.
export type Peek = () => unknown;
export type Snippet = (input: Input, data: Tables, report?: (peeks: Peek[]) => void) => unknown;

// The Function constructor writes two lines ahead of the body, and "use strict" is a third.
export const LINES_BEFORE = 3;
export const LINE_BREAK = /\r\n?|[\n\u2028\u2029]/;
// Taken before lockdown.ts starts to treat each use of the name as a way to make a promise.
export const NativeFunction = Function;

// `watched` names variables whose last values the caller wants to see.
export function compile({ code, data, linked }: Source, watched?: string[]): Snippet {
  const peeks = watched ? `arguments[2]([${watched.map((name) => `() => ${name}`)}]);` : "";
  // In an example without data, the name is free for the snippet's own use.
  const parameters = Object.keys(data).length ? "input, data" : "input";
  const names = linked?.imports.flatMap(({ bindings }) => bindings.map(({ local }) => local));
  const imported = linked?.imports.length ? `const [${names}] = arguments[3];` : "";
  const body = `"use strict";${imported}${peeks}\n${code}\n//# sourceURL=formulet-snippet.js`;
  const run = NativeFunction(parameters, body);
  if (!linked || !imported) return run as Snippet;
  return (input, data, report) => withImports(linked, (values) => run(input, data, report, values));
}

export function startRun(input: Input, seeded: boolean) {
  clearLogs();
  reseed(seeded ? (input.seed as number) : 0);
  /^/.test(""); // RegExp.$1 and the like remember the last match.
}
