// Numbers, integers and decimals: a box, and a slider where the range is bounded.
import { format as d3Format } from "d3-format";
import type { Control } from "../controls/control";
import { h } from "../dom";
import { limits, type NumberDomain, type Value, type Values } from "../domain/domain";
import { format } from "../format";
import type { Kind } from "./kind";
import { isAmbiguous, readNumber, UNFINISHED } from "./numerals";
import { track } from "./slider";
import { widen, widenAsTyped } from "./width";

const rounded = ({ places }: NumberDomain, value: number) =>
  places === undefined ? value : +value.toFixed(places);

function clamp(domain: NumberDomain, value: Value, inputs: Values): Value {
  if (typeof value !== "number") return value;
  const [low = -Infinity, high = Infinity] = limits(domain, inputs);
  const near = rounded(domain, Math.min(Math.max(value, low), high));
  // A bound that is another input's value may have more places than this one.
  const grain = 10 ** -(domain.places ?? 0);
  return rounded(domain, near < low ? near + grain : near > high ? near - grain : near);
}

function fits(domain: NumberDomain, value: unknown, inputs: Values): boolean {
  if (typeof value !== "number" || !Number.isFinite(value)) return false;
  const [low = -Infinity, high = Infinity] = limits(domain, inputs);
  const exact = Math.abs(value) <= (domain.largest ?? Infinity) && rounded(domain, value) === value;
  return exact && value >= low && value <= high;
}

function text(domain: NumberDomain, value: unknown, allDigits: boolean): string | undefined {
  if (typeof value !== "number") return undefined;
  if (domain.display && !allDigits) return d3Format(domain.display)(value);
  // Edited code may give a decimal more places, which must then show.
  const isMoney = domain.kind === "decimal" && rounded(domain, value) === value;
  return isMoney ? d3Format(`,.${domain.places}f`)(value) : undefined;
}

function parse(domain: NumberDomain, typed: string) {
  // What is shown as a percentage may be typed as one.
  const percent = /[%p]$/.test(domain.display ?? "") ? /^(.*)%\s*$/.exec(typed) : null;
  const share = percent ? readNumber(percent[1]) : undefined;
  if (share !== undefined) return +(share / 100).toPrecision(15);
  return readNumber(typed, domain.places) ?? typed;
}

// With separators only where the box can read them back one way.
const inBox = (domain: NumberDomain, value: Value) =>
  (domain.places === 1 || domain.places === 2 ? text(domain, value, true) : undefined) ??
  `${value ?? ""}`;

const numberBox: Control<NumberDomain> = ({ domain, value, label, set, form, emptyIsNull }) => {
  const [low = -Infinity] = limits(domain, form.inputs);
  // Not type="number", which hides what was typed; and a phone's decimal keypad lacks - and e.
  const inputMode = domain.kind === "integer" && low >= 0 ? "numeric" : "text";
  const box = h("input", { value: inBox(domain, value), ariaLabel: label, inputMode });
  box.className = "number";
  box.autocomplete = box.autocapitalize = "off";
  if (emptyIsNull) box.placeholder = "none";
  widenAsTyped(box);
  if (domain.kind === "decimal") widen(box, inBox(domain, domain.max ?? 1e5));
  const read = () => set(emptyIsNull && !box.value.trim() ? null : parse(domain, box.value));
  box.oninput = () => {
    const unfinished = UNFINISHED.test(box.value) && typeof parse(domain, box.value) === "string";
    if (!unfinished) read();
  };
  box.onchange = () => {
    read();
    if (domain.kind === "decimal" && box.value) box.value = inBox(domain, parse(domain, box.value));
    widen(box);
  };
  box.onkeydown = (event) => {
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const now = readNumber(box.value || "0", domain.places);
    if (!direction || now === undefined) return;
    event.preventDefault();
    const next =
      domain.log && !domain.step && domain.kind === "number"
        ? +(now * 1.25 ** direction).toPrecision(3)
        : now + direction * (domain.step ?? 1);
    box.value = inBox(domain, clamp(domain, +next.toPrecision(15), form.inputs));
    widen(box);
    read();
  };
  return [box];
};

const withSlider: Control<NumberDomain> = (binding) => {
  const { domain, label, form } = binding;
  const [low, high] = limits(domain, form.inputs);
  if (
    domain.min === undefined ||
    domain.max === undefined ||
    low === undefined ||
    high === undefined ||
    domain.min === domain.max
  ) {
    return numberBox(binding);
  }
  // Another input may have left it no room. It stays, so that the form does not jump.
  const {
    min,
    max,
    step,
    position,
    value: valueAt,
  } = track(domain, low, high > low ? high : low + 1);
  const slider = h("input", { type: "range", ariaLabel: label, disabled: !(high > low) });
  Object.assign(slider, { min, max, step });
  const follow = (value: Value) => {
    if (typeof value !== "number") return;
    slider.value = `${position(value)}`;
    slider.setAttribute("aria-valuetext", text(domain, value, false) ?? format(value));
  };
  follow(binding.value);
  const set = (typed: Value) => {
    follow(typed);
    binding.set(typed);
  };
  const [box] = numberBox({ ...binding, set }) as HTMLInputElement[];
  // Room is made now, since a box that grew would move the slider under the pointer.
  for (const at of [min, min + step, min + 3 * step, max - step, max]) {
    widen(box, inBox(domain, clamp(domain, valueAt(+at.toPrecision(15)), form.inputs)));
  }
  slider.oninput = () => {
    const value = clamp(domain, valueAt(+slider.value), form.inputs);
    box.value = inBox(domain, value);
    slider.setAttribute("aria-valuetext", text(domain, value, false) ?? format(value));
    binding.set(value);
  };
  return [slider, box];
};

export const number: Kind<NumberDomain> = {
  control: (binding) => (binding.inCell ? numberBox(binding) : withSlider(binding)),
  fits,
  blank: (domain, inputs) => clamp(domain, 0, inputs),
  parse,
  next: (domain, value, inputs) => {
    const [low = -Infinity, high = Infinity] = limits(domain, inputs);
    const tenth = 10 ** Math.floor(Math.log10((high - low) / 10));
    const step = domain.step ?? Math.max(Math.min(1, tenth), 10 ** -(domain.places ?? 300));
    const next = +(Number(value) + step).toPrecision(15);
    return clamp(domain, next <= high ? next : Math.max(low, next - 1000 * step), inputs);
  },
  clamp,
  text,
  hint: ({ places }, typed) => {
    if (!isAmbiguous(typed, places)) return undefined;
    return typed.includes(",")
      ? `Write ${typed} without the comma, or with a point.`
      : `Write ${typed} without the point, or with fewer digits after it.`;
  },
  canBeEmpty: true,
};
