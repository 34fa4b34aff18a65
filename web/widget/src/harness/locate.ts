// Finds the line of an error that has no stack: a syntax error, or a thrown value that is no Error.
// Only the host is told that line, and only if the error goes uncaught. So the host asks for the
// run again with `locate`, catches what it throws, and passes the line and column to uncaught().
import { MODULE_LINES_BEFORE, uncompilable } from "./modules";
import type { Loaded } from "./programs";
import type { Input } from "./protocol";
import { compile, LINE_BREAK, LINES_BEFORE, startRun } from "./snippet";

// Counted back from where the engine gave up. Each try parses the code again.
const MOST_BRACES_TRIED = 20;

export interface Locating {
  code: string;
  // False if the error is a syntax error.
  compiled: boolean;
  hasImports: boolean;
}

export function throwAgain(program: Loaded, input: Input, locating: Locating) {
  startRun(input, program.seeded);
  const snippet = compile(program);
  locating.compiled = true;
  snippet(input, program.data);
}

// The fields of a Place, as JSON.
export function placeOf(
  { code, compiled, hasImports }: Locating,
  engineLine: number,
  column: number,
): string {
  const file = compiled && uncompilable();
  if (file)
    return `"file":${JSON.stringify(file)},"line":${Math.max(engineLine - MODULE_LINES_BEFORE, 1)},"column":${column}`;
  const lines = code.trimEnd().split(LINE_BREAK);
  const line = engineLine - LINES_BEFORE;
  const extra = compiled ? undefined : extraBrace(line > 0 ? lines.slice(0, line) : lines);
  if (extra) return `${extra},"message":"SyntaxError: This } has no { to close."`;
  // The engine does not say whose line it is, and a module may have thrown.
  if (compiled && hasImports && !/\bthrow\b/.test(lines[line - 1] ?? "")) return "";
  if (line > 0 && line <= lines.length) return `"line":${line},"column":${column}`;
  if (compiled) return "";
  if (line <= 0) return '"line":1,"column":1';
  // The engine noticed an unclosed bracket only in the text that wraps the snippet.
  const message = "SyntaxError: The snippet ends too soon. Is a bracket still open?";
  const end = lines[lines.length - 1].length + 1;
  return `"line":${lines.length},"column":${end},"message":"${message}"`;
}

// An extra } ends the function that wraps the snippet, so the engine objects only to what follows.
// It is the one before which the code is complete, and which would close a { put at the start.
function extraBrace(lines: string[]): string | undefined {
  const code = lines.join("\n");
  let at = code.length;
  for (let tries = 0; tries < MOST_BRACES_TRIED && at > 0; tries++) {
    at = code.lastIndexOf("}", at - 1);
    const before = code.slice(0, at);
    if (at >= 0 && compiles(before) && compiles(`{${before}}`)) {
      const upTo = before.split("\n");
      return `"line":${upTo.length},"column":${upTo[upTo.length - 1].length + 1}`;
    }
  }
  return undefined;
}

function compiles(code: string): boolean {
  try {
    compile({ code, data: {}, linked: undefined });
    return true;
  } catch {
    return false;
  }
}
