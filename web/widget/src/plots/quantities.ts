// The single numbers in inputs and results, which a sweep can vary or follow.
import {
  caption,
  type Domain,
  type Field,
  type ListDomain,
  limits,
  type Place,
  type RecordDomain,
  type Values,
  withoutNull,
} from "../domain/domain";
import { withChanges } from "../domain/edits";
import { entries, toNumber } from "../format";
import { number } from "../kinds/number";

const POINTS = 100;
const MOST_ITEMS = 50;

export interface Quantity {
  label: string;
  path: Place;
  domain?: Domain;
  // The lists around it, from the outside in.
  lists: ListDomain[];
}

export const quantities = (
  field: Partial<Field> & { name: string },
  value: unknown,
  path: Place = [field.name],
) => within({ label: caption(field), path, domain: field.domain, lists: [] }, value);

function within(outer: Quantity, value: unknown): Quantity[] {
  const domain = outer.domain && withoutNull(outer.domain);
  if (toNumber(value) !== undefined) return [{ ...outer, domain }];
  const part = (step: string | number, label: string, inner: Partial<Quantity>, item: unknown) =>
    within(
      { lists: outer.lists, label: outer.label + label, path: [...outer.path, step], ...inner },
      item,
    );
  if (Array.isArray(value)) {
    const list = domain?.kind === "list" ? domain : undefined;
    const inner = { domain: list?.item, lists: list ? [...outer.lists, list] : [] };
    const items = value.slice(0, MOST_ITEMS);
    return items
      .flatMap((item, i) => part(i, ` [${list?.names?.[i] ?? i + 1}]`, inner, item))
      .slice(0, MOST_ITEMS);
  }
  return (entries(value) ?? []).flatMap(([name, item]) => {
    const field =
      domain?.kind === "record" ? domain.fields.find((each) => each.name === name) : undefined;
    const inner = domain?.kind === "complex" ? domain.part : field?.domain;
    return part(name, `, ${caption(field ?? { name })}`, { domain: inner }, item);
  });
}

export const dig = (from: unknown, path: Place) =>
  path.reduce((value, key) => (value as Record<string, unknown> | undefined)?.[key], from);

export function sweptValues({ domain, lists }: Quantity, now: number, inputs: Values): number[] {
  if (domain?.kind === "choice") return domain.choices as number[];
  if (!domain || !("log" in domain)) return [];
  const reach = Math.max(2 * Math.abs(now), 5);
  const [low = now - reach, high = lists.at(-1)?.sum?.total || now + reach] = limits(
    domain,
    inputs,
  );
  const spread = Array.from({ length: POINTS + 1 }, (_, i) => {
    const share = i / POINTS;
    const value = domain.log ? low * (high / low) ** share : low * (1 - share) + high * share;
    return number.clamp?.(domain, +value.toPrecision(12), inputs) as number;
  });
  return [...new Set(spread)];
}

export function withValue(
  domain: RecordDomain,
  input: Values,
  { path, lists }: Quantity,
  value: number,
): Values {
  const [name] = path;
  // A new row may be the same object as its neighbour, and structuredClone would keep it so.
  const changes: Values = { [name]: JSON.parse(JSON.stringify(input[name])) };
  const holder = dig(changes, path.slice(0, -1)) as number[];
  const at = path.at(-1) as number;
  const total = lists.at(-1)?.sum?.total;
  if (total !== undefined) {
    // The other shares give way in proportion.
    const others = total - holder[at];
    const left = total - value;
    holder.forEach((share, i) => {
      holder[i] = others ? (share / others) * left : left / (holder.length - 1);
    });
  }
  holder[at] = value;
  if (lists.at(-2)?.symmetric)
    (dig(changes, [...path.slice(0, -2), at]) as number[])[path.at(-2) as number] = value;
  return withChanges(domain, input, changes);
}
