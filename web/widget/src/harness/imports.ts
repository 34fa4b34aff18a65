// The import statements at the start of a snippet. They are read here, and not ahead of time,
// because a reader's edit may change them.
import { freezeDeeply } from "./objects";

export interface Import {
  specifier: string;
  line: number;
  // For each: the export, or * for all of them, and the name that the snippet gives it.
  bindings: { exported: string; local: string }[];
}

const GAP = String.raw`(?:\s|//[^\n]*\n|/\*(?:[^*]|\*(?!/))*\*/)`;
const CLAUSE = String.raw`(?:[^"'\x60;/()=]|//[^\n]*\n|/\*(?:[^*]|\*(?!/))*\*/)*?`;
const STATEMENT = String.raw`^((?:${GAP}|["']use strict["'];?)*)import\b(?:(${CLAUSE})\bfrom)?\s*(["'])([^"'\n]+)\3(?:\s*with\s*\{[^}]*\})?[ \t]*;?`;
const BINDING = /^(?:(\*|[^\s*]+(?=\s))\s*as\s+)?([^\s*]+)$/;

// In `body` the statements are blanks, so that every line and column stays as it was.
export function readImports(code: string): { imports: Import[]; body: string } {
  const imports: Import[] = [];
  let head = "";
  for (;;) {
    const match = code.includes("import") && new RegExp(STATEMENT).exec(code.slice(head.length));
    const bindings = match && bindingsOf(match[2] ?? "");
    if (!match || !bindings) return freezeDeeply({ imports, body: head + code.slice(head.length) });
    const line = (head + match[1]).split("\n").length;
    imports.push({ specifier: match[4], line, bindings });
    head += match[0].replace(/[^\n]/g, " ");
  }
}

// Undefined if the clause is not well formed. The engine then reports it.
function bindingsOf(clause: string): Import["bindings"] | undefined {
  const [outside, named = ""] = clause.replace(/\/\/.*|\/\*[\s\S]*?\*\//g, " ").split(/[{}]/);
  const bindings = [];
  for (const [list, implied] of [
    [outside, "default"],
    [named, ""],
  ]) {
    for (const entry of list.split(",").filter((each) => each.trim())) {
      const match = BINDING.exec(entry.trim());
      if (!match) return undefined;
      bindings.push({ exported: match[1] ?? (implied || match[2]), local: match[2] });
    }
  }
  return bindings;
}
