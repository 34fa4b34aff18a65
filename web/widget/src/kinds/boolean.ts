import { h } from "../dom";
import type { PlainDomain } from "../domain/domain";
import type { Kind } from "./kind";

export const boolean: Kind<PlainDomain> = {
  control: ({ value, label, set }) => {
    const box = h("input", {
      type: "checkbox",
      role: "switch",
      ariaLabel: label,
      checked: !!value,
    });
    box.onchange = () => set(box.checked);
    return [box];
  },
  fits: (_, value) => typeof value === "boolean",
  blank: () => false,
  parse: (_, text) =>
    /^(true|yes|1)$/i.test(text) ? true : /^(false|no|0)$/i.test(text) ? false : text,
  next: (_, value) => !value,
};
