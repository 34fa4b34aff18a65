// A number box, and a slider where the range is bounded.
import { h } from "../dom";
import type { Control } from "./control";

const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const UNFINISHED = /^[-+]?(\.|(\d+\.?\d*|\.\d+)e[-+]?)?$/i;
// One thousand to some readers, and one to others.
const AMBIGUOUS = /^[-+]?[1-9]\d{0,2},\d{3}$/;

export const numberBox: Control = (spec, value, label, set) => {
  const { min = -Infinity, max = Infinity, type } = spec;
  // Not type="number", which hides what was typed; and a phone's decimal keypad lacks - and e.
  const inputMode = type === "integer" && min >= 0 ? "numeric" : "text";
  const box = h("input", {
    value: String(value),
    ariaLabel: label,
    inputMode,
    className: "number",
  });
  box.autocomplete = box.autocapitalize = "off";
  const read = (finished: boolean) => {
    const typed = box.value.trim().replace(/[−–]/g, "-");
    const text = typed.replace(",", ".");
    if (UNFINISHED.test(text) && !finished) return;
    const unclear = AMBIGUOUS.test(typed);
    set(unclear ? typed : NUMBER.test(text) ? +text : Number.NaN);
  };
  box.oninput = () => read(false);
  box.onchange = () => read(true);
  box.onkeydown = (event) => {
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const next = +box.value.replace(",", ".") + (direction ?? Number.NaN) * (spec.step ?? 1);
    if (Number.isNaN(next)) return;
    event.preventDefault();
    box.value = String(Math.min(Math.max(+next.toPrecision(15), min), max));
    read(true);
  };
  return [box];
};

export const numberControl: Control = (spec, value, label, set) => {
  const { min, max, type } = spec;
  if (min === undefined || max === undefined || min === max)
    return numberBox(spec, value, label, set);
  const step =
    spec.step ?? (type === "integer" ? 1 : +`1e${Math.floor(Math.log10(max - min)) - 2}`);
  // Unless the author set the step, it counts from a round number, and the ends are clamped.
  const slider = h("input", {
    type: "range",
    ariaLabel: label,
    min: `${spec.step ? min : +(Math.floor(min / step + 1e-9) * step).toPrecision(15)}`,
    max: `${spec.step ? max : +(Math.ceil(max / step - 1e-9) * step).toPrecision(15)}`,
    step: `${step}`,
  });
  slider.value = String(value);
  const [box] = numberBox(spec, value, label, (typed) => {
    if (Number.isFinite(typed)) slider.value = String(typed);
    set(typed);
  }) as HTMLInputElement[];
  slider.oninput = () => {
    box.value = `${Math.min(Math.max(+slider.value, min), max)}`;
    set(+box.value);
  };
  return [slider, box];
};
