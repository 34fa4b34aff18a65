// Inputs that come from outside: the page's `input`, or a link.
import type { Values } from "./domain/domain";
import { isRecord } from "./format";
import { notice } from "./notices";
import type { State } from "./state";

// An object, or JSON for one. Undefined if it is neither.
export function readGiven(given: unknown): Values | undefined {
  try {
    const value = (typeof given === "string" ? JSON.parse(given.trim() || "{}") : given) ?? {};
    return isRecord(value) ? (value as Values) : undefined;
  } catch {
    return undefined;
  }
}

// What cannot be used is left at its default, and the reader is told.
export function loadGiven(state: State, given: unknown) {
  const input = readGiven(given);
  const names = state.bundle.inputs.fields.map(({ name }) => name);
  const unknown = Object.keys(input ?? {}).filter((name) => !names.includes(name));
  if (!input) {
    const shown = (typeof given === "string" ? given : JSON.stringify(given)).slice(0, 80);
    notice(
      state,
      "input",
      `The starting input, ${shown}, is not a JSON object. These are the defaults.`,
    );
  } else if (unknown.length) {
    const known = names.length ? `Its inputs are: ${names.join(", ")}.` : "It has none at all.";
    notice(state, "input", `This example has no input “${unknown.join("” or “")}”. ${known}`);
  } else notice(state, "input");
  state.load(input ?? {});
}
