import type { Control } from "../controls/control";
import { h } from "../dom";
import type { PlainDomain } from "../domain/domain";
import { isWellFormed } from "../harness/unicode";
import type { Kind } from "./kind";
import { widenAsTyped } from "./width";

export const textBox: Control<unknown> = ({ value, label, set }) => {
  const box = h("input", { value: String(value), ariaLabel: label });
  widenAsTyped(box);
  box.oninput = () => set(box.value);
  return [box];
};

export const text: Kind<PlainDomain> = {
  control: textBox,
  fits: (_, value) => typeof value === "string" && isWellFormed(value),
  blank: () => "",
  parse: (_, typed) => typed,
  next: (_, value) => String(value).replace(/\d*$/, (digits) => `${(+digits || 1) + 1}`),
};
