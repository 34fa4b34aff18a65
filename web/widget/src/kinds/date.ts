// A day of the calendar, as "2024-01-31", with the browser's own picker.
import { h } from "../dom";
import { type DateDomain, limits, type Value, type Values } from "../domain/domain";
import type { Kind } from "./kind";

const DAY_MILLISECONDS = 86_400_000;

const asText = (time: number) => new Date(time).toJSON()?.slice(0, 10);

function isDate(value: unknown): value is string {
  const shaped = typeof value === "string" && /^(?!0000)\d{4}-\d\d-\d\d$/.test(value);
  return shaped && asText(Date.parse(value)) === value;
}

function clamp(domain: DateDomain, value: Value, inputs: Values): Value {
  if (!isDate(value)) return value;
  const [low = value, high = value] = limits(domain, inputs);
  return value > high ? high : value < low ? low : value;
}

// 01/02/2024 is left as it is: it is January to some readers, and February to others.
function parse(_: DateDomain, text: string): Value {
  const [, ...parts] = /^(\d+)([-/.])(\d+)\2(\d+)$/.exec(text) ?? [];
  const [first = "", mark, second = "", third = ""] = parts;
  const iso = (year: string, month: string, day: string) =>
    `${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
  const readings =
    first.length === 4
      ? [iso(first, second, third)]
      : [iso(third, second, first), mark === "." ? "" : iso(third, first, second)];
  const dates = [...new Set(readings.filter(isDate))];
  return dates.length === 1 ? dates[0] : text;
}

export const date: Kind<DateDomain> = {
  control: ({ domain, value, label, set, form, emptyIsNull }) => {
    const [min = "", max = "9999-12-31"] = limits(domain, form.inputs);
    const picker = h("input", { type: "date", ariaLabel: label, min, max });
    picker.value = isDate(value) ? value : "";
    // The value is empty while a date is half typed, too.
    picker.oninput = () => picker.value && set(picker.value);
    picker.onblur = () => picker.value || set(emptyIsNull && !picker.validity.badInput ? null : "");
    return [picker];
  },
  fits: (domain, value, inputs) => isDate(value) && clamp(domain, value, inputs) === value,
  blank: (domain, inputs) => clamp(domain, "2000-01-01", inputs),
  parse,
  next: (domain, value, inputs) => {
    const [low = "2000-01-01", high] = limits(domain, inputs);
    return !isDate(value) || value === high ? low : asText(Date.parse(value) + DAY_MILLISECONDS);
  },
  clamp,
  hint: (_, text) =>
    /^\d\d?[-/]\d\d?[-/]\d+$/.test(text) ? `Write ${text} as YYYY-MM-DD.` : undefined,
  canBeEmpty: true,
};
