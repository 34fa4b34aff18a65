// Whether a reader's answer is the example's result.
import type { NumberDomain, Values } from "../domain/domain";
import { isAmbiguous, readNumber } from "../kinds/numerals";

const USUAL_DIGITS = 3;

// As `Exercise` in typesetting/embeds.py.
export interface Task {
  ask: string;
  vary: string[];
  digits?: number;
  input: Values;
}

export interface Precision {
  // Significant digits, or else places after the point.
  digits?: number;
  places?: number;
}

export function precisionOf({ digits }: Task, domain?: NumberDomain): Precision {
  const places = domain?.places;
  return digits || places === undefined ? { digits: digits ?? USUAL_DIGITS } : { places };
}

// Each number that the text could mean. 1,250 has two.
export function readings(typed: string): number[] {
  const text = typed
    .trim()
    .replace(/[⁻⁰¹²³⁴-⁹]+$/, (raised) => `^${raised.normalize("NFKC")}`)
    .replace(/\s*[×x*·]\s*10\s*\^\s*\(?([-+−]?\d+)\)?/, "e$1")
    .replace(/^([-+−])\s+/, "$1");
  if (text.endsWith("%")) return readings(text.slice(0, -1)).map((each) => each / 100);
  const parts = text.split(/[/÷]/).map(numerals);
  if (parts.length > 2) return [];
  const [tops, bottoms = [1]] = parts;
  return tops.flatMap((top) => bottoms.map((bottom) => top / bottom)).filter(Number.isFinite);
}

function numerals(text: string): number[] {
  const forms = isAmbiguous(text) ? [text.replace(",", ""), text.replace(",", ".")] : [text];
  return forms.map((form) => readNumber(form)).filter((value) => value !== undefined);
}

// `scale` is the size of a usual answer, beside which a result may be zero but for rounding.
export function isRight(answer: number, result: number, precision: Precision, scale: number) {
  const { digits, places } = precision;
  const leading = Math.floor(Math.log10(Math.abs(result)));
  const unit = 10 ** (digits ? leading + 1 - digits : -(places ?? 0));
  // A whole number is not got right by coming near it.
  const slack = !digits && !places ? 0 : unit / 2;
  const rounding = 1e-13 * Math.max(scale, Math.abs(result));
  return Math.abs(answer - result) <= slack + rounding;
}
