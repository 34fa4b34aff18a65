// Any value as text, whatever its domain.

const DIGITS = 6;

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  Object(value) === value && !Array.isArray(value);

// The number that a value stands for, tagged or not; otherwise undefined.
export function toNumber(value: unknown): number | undefined {
  const plain = isRecord(value) ? (value.$number ?? value.$bigint) : undefined;
  return plain ? Number(plain) : typeof value === "number" ? value : undefined;
}

// An object's own keys and values, or undefined for a tagged value or anything else.
export function entries(value: unknown): [string, unknown][] | undefined {
  if (!isRecord(value) || toNumber(value) !== undefined || value.$undefined) return undefined;
  const unescaped = (key: string) => key.replace(/^\$(\$+(number|bigint|undefined))$/, "$1");
  return Object.entries(value).map(([key, item]) => [unescaped(key), item]);
}

function formatNumber(value: number, full: boolean): string {
  let text = String(value);
  if (!full && Number.isFinite(value) && (value % 1 || Math.abs(value) >= 1e15)) {
    const size = Math.abs(value);
    text = size < 1e-4 ? value.toExponential(DIGITS - 1) : value.toPrecision(DIGITS);
    // Trailing zeros stay where they show that 1.00000 is not quite 1.
    if (Math.abs(+text - value) <= 1e-14 * size && text.includes(".")) {
      text = text.replace(/\.?0+(?=e|$)(?<!e.*)/, "");
    }
  }
  return text.replace("Infinity", "∞").replace("e+", "e").replace(/^-/, "−");
}

export function format(value: unknown, full = false): string {
  if (Array.isArray(value)) return `[${value.map((item) => format(item, full)).join(", ")}]`;
  const pairs = entries(value);
  if (pairs) return `{${pairs.map(([key, item]) => `${key}: ${format(item, full)}`).join(", ")}}`;
  if (isRecord(value) && !value.$number) return String(value.$bigint).replace("-", "−");
  const number = toNumber(value);
  return number === undefined ? String(value) : formatNumber(number, full);
}
