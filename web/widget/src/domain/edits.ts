// Changes to inputs that keep their bounds, lengths and structure.
import { isRecord } from "../format";
import { kindOf } from "../kinds/scalars";
import {
  type Domain,
  inputsNamed,
  type ListDomain,
  type RecordDomain,
  type Value,
  type Values,
  withoutNull,
} from "./domain";
import { firstRepeat, sortedPositions } from "./order";
import { isValid } from "./validate";

const MOST_TRIES = 1000;

// With `change` applied to each direct part. A value of the wrong form is left as it is.
function withParts(
  domain: Domain,
  value: Value,
  change: (domain: Domain, part: Value) => Value,
): Value {
  if (domain.kind === "nullable") return value === null ? null : change(domain.inner, value);
  if (domain.kind === "list" && Array.isArray(value))
    return value.map((item) => change(domain.item, item));
  if (domain.kind !== "record" || !isRecord(value)) return value;
  const present = domain.fields.filter(({ name }) => Object.hasOwn(value, name));
  const changed = present.map((field) => [field.name, change(field.domain, value[field.name])]);
  return { ...value, ...Object.fromEntries(changed) };
}

// Fields that are left out take their defaults.
export function completed(domain: Domain, value: Value): Value {
  if (domain.kind !== "record" || !isRecord(value)) return withParts(domain, value, completed);
  const usual = domain.fields.filter((field) => field.default !== undefined);
  const defaults = Object.fromEntries(usual.map((field) => [field.name, field.default]));
  return withParts(domain, { ...defaults, ...value } as Values, completed);
}

export function blank(domain: Domain, inputs: Values): Value {
  if (domain.kind === "nullable") return blank(domain.inner, inputs);
  if (domain.kind === "record") {
    const start = domain.fields.map((field) => [
      field.name,
      field.default ?? blank(field.domain, inputs),
    ]);
    return Object.fromEntries(start);
  }
  if (domain.kind !== "list") return kindOf(domain).blank(domain, inputs);
  const { source, axis, min } = domain.length;
  return grown(domain, [], source === "input" ? Number(inputs[axis]) : min, inputs);
}

// Cut or extended to a length. A new item is like the last, unless the list's rules forbid that.
export function grown(list: ListDomain, items: Value[], length: number, inputs: Values): Value[] {
  const result = items.slice(0, length);
  while (result.length < length) {
    const last = list.sum || list.symmetric || list.mirrored ? undefined : result.at(-1);
    result.push(last ?? blank(list.item, inputs));
    for (const ordering of list.orderings.filter(({ distinct }) => distinct)) {
      const repeats = () =>
        isValid(list.item, result[result.length - 1], inputs) &&
        firstRepeat(list, ordering, result) === result.length - 1;
      for (let tries = 0; tries < MOST_TRIES && repeats(); tries++) {
        result.push(next(list.item, result.pop() as Value, inputs, ordering.column));
      }
    }
  }
  return result;
}

function next(domain: Domain, value: Value, inputs: Values, column?: string): Value {
  const inner = withoutNull(domain);
  if (inner.kind === "list") {
    return (value as Value[]).map((item, index) => (index ? item : next(inner.item, item, inputs)));
  }
  if (inner.kind !== "record") return kindOf(inner).next(inner, value, inputs);
  const field = inner.fields.find(({ name }) => name === column) ?? inner.fields[0];
  const row = value as Values;
  return { ...row, [field.name]: next(field.domain, row[field.name], inputs) };
}

// The value, moved into the bounds and to the lengths that other inputs now give it.
export function fitted(domain: Domain, value: Value, inputs: Values): Value {
  if (domain.kind === "list" && Array.isArray(value)) {
    const { source, axis } = domain.length;
    const length = source === "input" ? Number(inputs[axis]) : value.length;
    const items = value.map((item) => fitted(domain.item, item, inputs));
    return structured(domain, grown(domain, items, length, inputs), inputs);
  }
  if (domain.kind === "list" || domain.kind === "record" || domain.kind === "nullable") {
    return withParts(domain, value, (inner, part) => fitted(inner, part, inputs));
  }
  return kindOf(domain).clamp?.(domain, value, inputs) ?? value;
}

function structured(list: ListDomain, items: Value[], inputs: Values): Value[] {
  if (list.symmetric) return mirrored(items as Value[][]);
  const sortable = items.every((item) => isValid(list.item, item, inputs));
  return sortable ? sortedPositions(list, items).map((index) => items[index]) : items;
}

// The upper triangle, copied onto the lower.
export const mirrored = (rows: Value[][]) =>
  rows.map((row, i) => rows.map((other, j) => (j < i ? other[i] : row[j]) ?? rows[i][i] ?? row[0]));

// `changes` made, and each input that names a changed one fitted to it. `wanted` holds what the
// reader last chose, so that a bound that tightens and loosens again loses nothing.
export function withChanges(
  domain: RecordDomain,
  now: Values,
  changes: Values,
  wanted = now,
): Values {
  let values = { ...now, ...changes };
  const listsLast = domain.fields.toSorted(
    (a, b) =>
      Number(withoutNull(a.domain).kind === "list") - Number(withoutNull(b.domain).kind === "list"),
  );
  const domainOf = (name: string) =>
    domain.fields.find((field) => field.name === name)?.domain as Domain;
  for (const { name, domain: own } of listsLast) {
    const named = inputsNamed(own);
    const moved =
      !Object.hasOwn(changes, name) && named.some((other) => values[other] !== now[other]);
    if (moved && named.every((other) => isValid(domainOf(other), values[other], values))) {
      values = { ...values, [name]: fitted(own, wanted[name], values) };
    }
  }
  return values;
}

// The inputs that change when every list on an axis is edited alike.
export function axisChanges(
  domain: RecordDomain,
  inputs: Values,
  axis: string,
  edit: (items: Value[], list: ListDomain) => Value[],
): Values {
  const changes: [string, Value][] = [];
  const visit = (part: Domain, value: Value): Value => {
    const inner = withParts(part, value, visit);
    if (part.kind !== "list" || part.length.axis !== axis || !Array.isArray(inner)) return inner;
    const items = edit(inner, part);
    if (part.length.source === "input") changes.push([axis, items.length]);
    return part.symmetric ? mirrored(items as Value[][]) : items;
  };
  for (const { name, domain: own } of domain.fields) {
    const value = visit(own, inputs[name]);
    if (JSON.stringify(value) !== JSON.stringify(inputs[name])) changes.push([name, value]);
  }
  return Object.fromEntries(changes);
}
