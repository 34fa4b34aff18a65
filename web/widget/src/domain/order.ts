// The order of values, as Python's `order_key` has it.
import {
  type Domain,
  type ListDomain,
  type Ordering,
  type Value,
  type Values,
  withoutNull,
} from "./domain";

type Key = number | Key[];

function key(domain: Domain, value: Value): Key {
  if (domain.kind === "nullable") return value === null ? [] : [key(domain.inner, value)];
  if (domain.kind === "list") return (value as Value[]).map((item) => key(domain.item, item));
  if (domain.kind === "record") {
    return domain.fields.map((field) => key(field.domain, (value as Values)[field.name]));
  }
  if (domain.kind === "complex") return [(value as Values).re, (value as Values).im] as number[];
  // By code points. JavaScript's own order of strings is by halves of them.
  return typeof value === "string"
    ? [...value].map((each) => each.codePointAt(0) ?? 0)
    : Number(value);
}

export function compareKeys(a: Key, b: Key): number {
  if (typeof a === "number") return Math.sign(a - (b as number));
  const other = b as Key[];
  for (let at = 0; at < Math.min(a.length, other.length); at++) {
    const order = compareKeys(a[at], other[at]);
    if (order) return order;
  }
  return a.length - other.length;
}

// For each item, what an ordering looks at.
export function orderKeys(list: ListDomain, { column }: Ordering, items: Value[]): Key[] {
  const row = withoutNull(list.item);
  const field = row.kind === "record" ? row.fields.find(({ name }) => name === column) : undefined;
  return items.map((item) =>
    field ? key(field.domain, (item as Values)[field.name]) : key(list.item, item),
  );
}

// The positions of the items, in the order in which the list must have them.
export function sortedPositions(list: ListDomain, items: Value[]): number[] {
  const ordering = list.orderings.find(({ sorted }) => sorted);
  const positions = items.map((_, index) => index);
  if (!ordering) return positions;
  const keys = orderKeys(list, ordering, items);
  return positions.sort((a, b) => compareKeys(keys[a], keys[b]));
}

// The position of the first item that repeats an earlier one, or -1.
export function firstRepeat(list: ListDomain, ordering: Ordering, items: Value[]): number {
  const seen = new Set<string>();
  return orderKeys(list, ordering, items).findIndex(
    (each) => seen.size === seen.add(JSON.stringify(each)).size,
  );
}
