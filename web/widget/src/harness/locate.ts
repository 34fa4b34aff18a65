// Finds the line of an error that has no stack: a syntax error, or a thrown value that is no Error.
// Only the host is told that line, and only if the error goes uncaught. So the host asks for the
// run again with `locate`, catches what it throws, and passes the line and column to uncaught().
import type { Loaded } from "./programs";
import type { Input } from "./protocol";
import { compile, LINE_BREAK, LINES_BEFORE, startRun } from "./snippet";

export interface Locating {
  code: string;
  // False if the error is a syntax error.
  compiled: boolean;
}

export function throwAgain(program: Loaded, input: Input, locating: Locating) {
  startRun(input, program.seeded);
  const snippet = compile(program.code, program.data);
  locating.compiled = true;
  snippet(input, program.data);
}

// The fields of a Place, as JSON.
export function placeOf({ code, compiled }: Locating, engineLine: number, column: number): string {
  const lines = code.trimEnd().split(LINE_BREAK);
  const line = engineLine - LINES_BEFORE;
  if (line > 0 && line <= lines.length) return `"line":${line},"column":${column}`;
  if (compiled) return "";
  if (line <= 0) return '"line":1,"column":1';
  // The engine noticed an unclosed bracket only in the text that wraps the snippet.
  const message = "SyntaxError: The snippet ends too soon. Is a bracket still open?";
  const end = lines[lines.length - 1].length + 1;
  return `"line":${lines.length},"column":${end},"message":"${message}"`;
}
