// A complex number, typed and shown as 3 + 4i.
import type { ComplexDomain, Value, Values } from "../domain/domain";
import { format, isRecord, toNumber } from "../format";
import type { Kind } from "./kind";
import { number } from "./number";
import { readNumber } from "./numerals";
import { textBox } from "./text";

// The sign between the parts, and not that of an exponent.
const BETWEEN_PARTS = /(?<=[\d.])(?=[-+−])/;

function parse(_: ComplexDomain, typed: string): Value {
  const terms = typed.replace(/\s/g, "").split(BETWEEN_PARTS);
  const imaginary = /[ij]$/.test(terms[terms.length - 1]) ? terms.pop() : "0i";
  const factor = imaginary?.slice(0, -1).replace(/^[-+−]?$/, "$&1") ?? "";
  const [re, im] = [terms[0] ?? "0", factor].map((part) => readNumber(part));
  return re === undefined || im === undefined || terms.length > 1 ? typed : { re, im };
}

const hasParts = (value: unknown): value is Values =>
  isRecord(value) && Object.keys(value).sort().join() === "im,re";

function text({ part }: ComplexDomain, value: unknown, allDigits: boolean): string | undefined {
  if (!hasParts(value)) return undefined;
  const [re, im] = [toNumber(value.re), toNumber(value.im)];
  if (re === undefined || im === undefined) return undefined;
  const written = (x: number) =>
    (Number.isFinite(x) ? number.text?.(part, x, allDigits) : undefined) ?? format(x, allDigits);
  return `${written(re)}\u00a0${im < 0 ? "−" : "+"}\u00a0${written(Math.abs(im))}i`;
}

const eachPart = (value: Value, change: (part: Value) => Value): Value =>
  hasParts(value) ? { re: change(value.re), im: change(value.im) } : value;

export const complex: Kind<ComplexDomain> = {
  control: (binding) => {
    const { domain, value, set } = binding;
    const shown = text(domain, value, true) ?? value;
    return textBox({ ...binding, value: shown, set: (typed) => set(parse(domain, `${typed}`)) });
  },
  fits: ({ part }, value, inputs) =>
    hasParts(value) && [value.re, value.im].every((each) => number.fits(part, each, inputs)),
  blank: ({ part }, inputs) => eachPart({ re: 0, im: 0 }, () => number.blank(part, inputs)),
  parse,
  next: ({ part }, value, inputs) => eachPart(value, (each) => number.next(part, each, inputs)),
  clamp: ({ part }, value, inputs) => eachPart(value, (x) => number.clamp?.(part, x, inputs) ?? x),
  text,
};
