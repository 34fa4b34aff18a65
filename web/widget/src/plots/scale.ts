// An axis: where a value falls, and which values to label.

export interface Scale {
  place(value: number): number;
  ticks: number[];
}

export const drawable = (value: number, log: boolean) =>
  Math.abs(value) < 1e300 && (!log || value > 0);

export function scale(
  values: number[],
  from: number,
  to: number,
  log = false,
  exact = false,
): Scale {
  const project = log ? Math.log10 : (value: number) => value;
  const shown = values.filter((value) => drawable(value, log)).map(project);
  let low = shown.reduce((a, b) => Math.min(a, b), shown[0] ?? 0);
  let high = shown.reduce((a, b) => Math.max(a, b), shown[0] ?? 1);
  // A constant, or one that differs only by rounding, is drawn as the flat line that it is.
  if (high - low <= 1e-12 * Math.abs(high) + 1e-300) {
    const margin = Math.abs(high) / 2 || 1;
    [low, high] = [low - margin, high + margin];
  }
  const rough = (high - low) / Math.max(2, Math.abs(to - from) / (to > from ? 80 : 45));
  const power = 10 ** Math.floor(Math.log10(rough));
  const whole = log || (shown.every(Number.isInteger) && high - low >= 1);
  const step = Math.max(([1, 2, 5].find((n) => n * power >= rough * 0.8) ?? 10) * power, +whole);
  if (!exact || (log && high - low < 2))
    [low, high] = [Math.floor(low / step) * step, Math.ceil(high / step) * step];
  const ticks = [];
  for (let n = Math.ceil(low / step - 1e-9); n <= high / step + 1e-9; n++) {
    ticks.push(log ? Number(`1e${n * step}`) : +(n * step).toPrecision(14));
  }
  return { ticks, place: (value) => from + ((project(value) - low) / (high - low)) * (to - from) };
}

export function tickLabel(value: number): string {
  const size = Math.abs(value);
  const text = size && (size < 1e-3 || size >= 1e6) ? value.toExponential() : String(value);
  return text.replace("e+", "e").replace(/^-/, "−");
}
