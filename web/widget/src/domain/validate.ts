// Holds inputs to their domains where there may be no Python. The bounds, the wording and the slack
// in a sum all come from Python, and a test compares the two verdicts.
import { isRecord } from "../format";
import { kindOf } from "../kinds/scalars";
import {
  type Domain,
  type ListDomain,
  type Place,
  type RecordDomain,
  type Value,
  type Values,
  withoutNull,
} from "./domain";
import { compareKeys, firstRepeat, orderKeys } from "./order";

export interface Fault {
  message: string;
  // Within its input.
  place: Place;
}

interface Scope {
  inputs: Values;
  // The length that the first list of each size has.
  lengths: Map<string, number>;
}

// For each input in order: what is wrong with it, if anything.
export function faults({ fields }: RecordDomain, inputs: Values): (Fault | undefined)[] {
  const scope = { inputs, lengths: new Map() };
  return fields.map(({ name, domain }) => faultOf(domain, inputs[name], scope));
}

export const isValid = (domain: Domain, value: Value, inputs: Values) =>
  !faultOf(domain, value, { inputs, lengths: new Map() });

const whole = (message: string): Fault => ({ message, place: [] });

const inside = (step: string | number, name: string, fault: Fault): Fault => ({
  message: `${name}: ${fault.message}`,
  place: [step, ...fault.place],
});

function faultOf(domain: Domain, value: unknown, scope: Scope): Fault | undefined {
  if (domain.kind === "nullable")
    return value === null ? undefined : faultOf(domain.inner, value, scope);
  if (domain.kind === "list") return listFault(domain, value, scope);
  if (domain.kind === "record") return recordFault(domain, value, scope);
  const kind = kindOf(domain);
  if (kind.fits(domain, value, scope.inputs)) return undefined;
  const hint = typeof value === "string" ? kind.hint?.(domain, value) : undefined;
  return whole(hint ?? `Enter ${domain.wanted}.`);
}

function recordFault({ fields, wanted }: RecordDomain, value: unknown, scope: Scope) {
  const isField = (key: string) => fields.some(({ name }) => name === key);
  if (!isRecord(value) || !Object.keys(value).every(isField)) return whole(`Give ${wanted}.`);
  for (const { name, label, domain } of fields) {
    const fault = faultOf(domain, Object.hasOwn(value, name) ? value[name] : undefined, scope);
    if (fault) return inside(name, label ?? name, fault);
  }
  return undefined;
}

function listFault(list: ListDomain, value: unknown, scope: Scope): Fault | undefined {
  if (!Array.isArray(value)) return whole("Give a list.");
  const noun = ["list", "record"].includes(withoutNull(list.item).kind) ? "Row" : "Item";
  const wanted = wantedLength(list, value.length, scope);
  if (value.length !== wanted)
    return whole(`Give ${wanted} ${noun.toLowerCase()}${wanted === 1 ? "" : "s"}.`);
  const nameOf = (index: number) => list.names?.[index] ?? `${noun} ${index + 1}`;
  for (const [index, item] of value.entries()) {
    const fault = faultOf(list.item, item, scope);
    if (fault) return inside(index, nameOf(index), fault);
  }
  for (const ordering of list.orderings) {
    const column = ordering.column === undefined ? [] : [ordering.column];
    const at = (index: number, message: string) =>
      inside(index, nameOf(index), { message, place: column });
    const keys = ordering.sorted ? orderKeys(list, ordering, value) : [];
    const fall = keys.findIndex((key, index) => index > 0 && compareKeys(keys[index - 1], key) > 0);
    if (fall >= 0) return at(fall, "This is less than the one before.");
    const repeat = ordering.distinct ? firstRepeat(list, ordering, value) : -1;
    if (repeat >= 0) return at(repeat, "This repeats an earlier one.");
  }
  if (list.symmetric && !isSymmetric(list, value)) return whole("Give a symmetric matrix.");
  return sumFault(list, value);
}

function wantedLength({ length }: ListDomain, count: number, { inputs, lengths }: Scope): number {
  const { source, axis, min, max = Infinity } = length;
  // If that input is no number, it has a fault of its own.
  if (source === "input") return typeof inputs[axis] === "number" ? inputs[axis] : count;
  const wanted = lengths.get(axis) ?? Math.min(Math.max(count, min), max);
  if (source === "size") lengths.set(axis, wanted);
  return wanted;
}

function isSymmetric(list: ListDomain, rows: Value[][]): boolean {
  const every = { sorted: false, distinct: false };
  const keys = rows.map((row) => orderKeys(list.item as ListDomain, every, row));
  return keys.every((row, i) => row.every((key, j) => compareKeys(key, keys[j][i]) === 0));
}

// From left to right, as Python's sums.py adds, so that the two agree to the last bit.
export const sum = (items: Value[]) => (items as number[]).reduce((total, x) => total + x, 0);

function sumFault({ sum: rule, item }: ListDomain, items: number[]): Fault | undefined {
  if (!rule) return undefined;
  const number = item.kind === "choice" ? item.among : item;
  const places = "places" in number ? number.places : undefined;
  const units = (x: number) => BigInt(x.toFixed(places).replace(".", ""));
  const right =
    places === undefined
      ? Math.abs(sum(items) - rule.total) <= rule.slack
      : items.reduce((total, x) => total + units(x), 0n) === units(rule.total);
  return right
    ? undefined
    : whole(`These add up to ${+sum(items).toPrecision(12)}, not ${rule.total}.`);
}
