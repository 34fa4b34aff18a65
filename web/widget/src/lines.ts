// The lines of the stored snippet that belong to a step of the flow.
import type { Bundle } from "./types";

export const splitLines = (code: string) => code.split(/\r\n?|[\n\u2028\u2029]/);

// The flow gives the line on which each statement starts. Its others are indented under that one.
export function linesOf({ flow, program }: Bundle, name: string): number[] {
  const step = flow.find((each) => each.name === name);
  if (!step || step.kind === "input" || step.kind === "data") return step?.lines ?? [];
  const lines = splitLines(program.code);
  const indent = (line: string) => line.search(/\S|$/);
  const found = new Set<number>();
  for (const first of step.lines) {
    found.add(first);
    const depth = indent(lines[first - 1] ?? "");
    for (let at = first; at < lines.length; at++) {
      if (!lines[at].trim()) continue;
      const closes = indent(lines[at]) === depth && /^\s*[)\]}]/.test(lines[at]);
      if (indent(lines[at]) <= depth && !closes) break;
      found.add(at + 1);
    }
  }
  return [...found].sort((a, b) => a - b);
}
