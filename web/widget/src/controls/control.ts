import type { Input, Value } from "../types";

// Makes the elements that edit one value. `set` is called with each new one.
export type Control = (
  spec: Input,
  value: Value,
  label: string,
  set: (value: Value) => void,
) => HTMLElement[];
