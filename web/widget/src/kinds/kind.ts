import type { Control } from "../controls/control";
import type { Value, Values } from "../domain/domain";

// What the widget needs to know about one kind of scalar. scalars.ts has the table of them.
export interface Kind<Of> {
  control: Control<Of>;
  fits(domain: Of, value: unknown, inputs: Values): boolean;
  // What a new cell holds.
  blank(domain: Of, inputs: Values): Value;
  // From a pasted cell. Text that fits nothing is passed on, for validation to refuse.
  parse(domain: Of, text: string): Value;
  // A further value, for a list that must not repeat.
  next(domain: Of, value: Value, inputs: Values): Value;
  // The nearest value within bounds that have moved.
  clamp?(domain: Of, value: Value, inputs: Values): Value;
  // As a reader sees it, or undefined where the plain form will do.
  text?(domain: Of, value: unknown, allDigits: boolean): string | undefined;
  // Why a text could not be read, where there is more to say than what is wanted.
  hint?(domain: Of, text: string): string | undefined;
  // Whether its box can be left empty to mean null.
  canBeEmpty?: boolean;
}
