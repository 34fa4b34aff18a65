import { h } from "../dom";
import type { Control } from "./control";

export const switchControl: Control = (_, value, label, set) => {
  const box = h("input", { type: "checkbox", role: "switch", ariaLabel: label, checked: !!value });
  box.onchange = () => set(box.checked);
  return [box];
};
