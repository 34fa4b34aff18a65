// Numbers as people type them, and as spreadsheets copy them.

const PLAIN = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const GROUPED = /^([-+]?[1-9]\d{0,2}([,. '’\u00a0\u202f])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d*))?$/;
const ONE_MARK = /^[-+]?[1-9]\d{0,2}([,.])\d{3}$/;
export const UNFINISHED =
  /^[-+−]?([.,]|(\d+\.?\d*|\.\d+)e[-+]?|[\d,. ]*\d[,. ]\d{3}[,. ]\d{0,2})?$/i;

// 1,000 is a thousand to some readers, and one to others. With under three places it can only be
// a thousand, and then it is 1.000 that is in doubt.
export function isAmbiguous(text: string, places = Infinity): boolean {
  return ONE_MARK.exec(bare(text))?.[1] === (places < 3 ? "." : ",");
}

const bare = (text: string) =>
  text
    .replace(/[−–]/g, "-")
    .replace(/\s*\p{Sc}\s*/u, "")
    .trim();

export function readNumber(typed: string, places = Infinity): number | undefined {
  const text = bare(typed);
  if (isAmbiguous(text, places)) return undefined;
  if (PLAIN.test(text)) return +text;
  const [, whole, , fraction = ""] = GROUPED.exec(text) ?? [];
  if (whole) return +`${whole.replace(/[^-\d]/g, "")}.${fraction}`;
  const withPoint = text.replace(",", ".");
  return PLAIN.test(withPoint) ? +withPoint : undefined;
}
