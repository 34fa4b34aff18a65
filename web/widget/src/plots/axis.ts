// An axis: where words, dates and numbers fall on it, and the range that it shows.
import { type Column, numberOf } from "./channels";

export type Range = [number, number];

// An axis keeps its range while the data fits in it, and fills at least this share of it.
const LEAST_FILLED = 0.3;

export class Axis {
  // Words take the positions 0, 1, 2… in the order in which they are first met.
  names: string[] = [];
  dates = false;
  #positions = new Map<string, number>();

  constructor(
    readonly log = false,
    readonly categorical = false,
  ) {}

  drawable = (value: number) => Math.abs(value) < 1e300 && (!this.log || value > 0);

  // With `apart`, a word that comes again takes a position of its own.
  named(words: string[], apart = true): number[] {
    const seen = new Map<string, number>();
    return words.map((word) => {
      const count = apart ? (seen.get(word) ?? 0) : 0;
      seen.set(word, count + 1);
      const key = `${count} ${word}`;
      if (!this.#positions.has(key)) this.#positions.set(key, this.names.push(word) - 1);
      return this.#positions.get(key) as number;
    });
  }

  // The positions of a column's values, or without one, of 1, 2, 3…
  place(column: Column | undefined, count: number, apart = false): number[] {
    const each = <Item>(item: (index: number) => Item) =>
      Array.from({ length: count }, (_, index) => item(index));
    if (!column)
      return this.categorical ? this.named(each((i) => `${i + 1}`)) : each((index) => index + 1);
    if (column.path?.element?.kind === "date" && !this.categorical) {
      this.dates = true;
      return each((index) => Date.parse(String(column.at(index))));
    }
    const { element } = column.path ?? {};
    const wordy = element
      ? (element.kind === "choice" ? element.among : element).kind === "string"
      : column.values.some((value) => typeof value === "string");
    if (this.categorical || wordy) return this.named(each(column.text), apart && !column.single);
    return each((index) => numberOf(column.at(index)));
  }

  // `margin` is the share of the range to leave at each end. Without one, the ends are round.
  fit(values: number[], margin: number | undefined, held?: Range): Range {
    if (this.names.length) return [-0.5, this.names.length - 0.5];
    const project = this.log ? Math.log10 : (value: number) => value;
    const shown = values.filter(this.drawable).map(project);
    if (!shown.length) return held ?? (this.log ? [1, 10] : [0, 1]);
    let low = shown.reduce((a, b) => Math.min(a, b));
    let high = shown.reduce((a, b) => Math.max(a, b));
    // A constant, or one that differs only by rounding, is drawn as the flat line that it is.
    const flat = high - low <= 1e-12 * Math.abs(high) + 1e-300;
    if (held) {
      const [from, to] = held.map(project);
      if (from <= low && high <= to && (flat || high - low >= LEAST_FILLED * (to - from)))
        return held;
    }
    const spare = flat ? Math.abs(high) / 2 || 1 : (high - low) * (margin ?? 0);
    [low, high] = [low - spare, high + spare];
    if (margin === undefined) {
      const step = this.log ? 1 : roundStep((high - low) / 8);
      [low, high] = [Math.floor(low / step) * step, Math.ceil(high / step) * step];
    }
    return this.log ? [Math.max(10 ** low, 5e-324), 10 ** high] : [low, high];
  }

  ticks([low, high]: Range, count: number, whole: boolean): number[] {
    const [from, to] = this.log ? [Math.log10(low), Math.log10(high)] : [low, high];
    const decades = this.log && to - from >= 1;
    if (this.log && !decades) return new Axis().ticks([low, high], count, whole);
    const step = Math.max(roundStep((to - from) / count), whole || decades ? 1 : 0);
    const first = Math.ceil(from / step - 1e-9);
    const length = Math.floor(to / step + 1e-9) - first + 1;
    return Array.from({ length: length < 100 ? length : 0 }, (_, i) =>
      decades ? Number(`1e${(first + i) * step}`) : +((first + i) * step).toPrecision(14),
    );
  }
}

// 1, 2 or 5 times a power of ten.
export function roundStep(rough: number): number {
  const power = 10 ** Math.floor(Math.log10(rough));
  return ([1, 2, 5].find((n) => n * power >= rough * 0.8) ?? 10) * power;
}

// Gives the function that writes these ticks, all in one style. 0 and 1 are never powers.
export function tickLabels(ticks: number[]): (value: number) => string {
  const sizes = ticks.filter(Boolean).map(Math.abs);
  const hasPowers = sizes.some((size) => size < 1e-4 || size >= 1e7);
  const isGrouped = sizes.some((size) => size >= 1e4);
  return (value) => {
    const text = hasPowers && value && value !== 1 ? value.toExponential() : String(value);
    const grouped = isGrouped ? text.replace(/(?<!\.\d*)\B(?=(\d{3})+(\.|$))/g, ",") : text;
    return grouped.replace("e+", "e").replace(/^-/, "−");
  };
}
