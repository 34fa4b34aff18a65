// Fills the slots that `\val{path}` leaves in typeset maths. See typesetting/slots.py.
import { all, setText } from "./dom";
import { type Declared, read, resolve, type Sources } from "./domain/paths";
import { text } from "./view";

const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹";

// A path's value as results show it, or undefined if there is none.
export function textAt(declared: Declared, sources: Sources, written: string, allDigits = false) {
  const path = resolve(declared, written);
  const shown = (value: unknown): string =>
    Array.isArray(value)
      ? `[${value.map(shown).join(", ")}]`
      : text(path.element, value, allDigits);
  const value = read(path, sources);
  return value === undefined ? undefined : shown(value);
}

function inFormula(shown: string, role?: string): string {
  const power = /^(.*\d)e\+?(-?\d+)$/.exec(shown);
  const exponent = power?.[2].replace(/./g, (digit) => RAISED[+digit] ?? "⁻");
  const whole = power ? `${power[1]}×10${exponent}` : shown;
  const needsBrackets = (role && whole.startsWith("−")) || (role === "base" && power);
  return needsBrackets ? `(${whole})` : whole;
}

export function fillSlots(root: ParentNode, textOf: (path: string) => string | undefined) {
  for (const slot of all(root, "[data-val]")) fillSlot(slot, textOf(slot.dataset.val ?? ""));
}

export function fillSlot(slot: HTMLElement, shown = "?") {
  setText(slot, inFormula(shown, slot.dataset.role));
}
