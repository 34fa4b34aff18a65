import { h } from "../dom";
import type { Control } from "./control";

export const textControl: Control = (_, value, label, set) => {
  const box = h("input", { value: String(value), ariaLabel: label });
  box.oninput = () => set(box.value);
  return [box];
};

// For a list too deep, too long or too misshapen for a grid.
export const jsonControl: Control = (spec, value, label, set) =>
  textControl(spec, JSON.stringify(value), `${label}, as JSON`, (text) => {
    try {
      set(JSON.parse(text as string));
    } catch {
      set(text);
    }
  });
