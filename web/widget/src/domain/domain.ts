// The tree of kinds that Python parsed from the declaration. See `for_widget` in formulet/domain.

export type Value = null | number | boolean | string | Value[] | { [name: string]: Value };
export type Values = Record<string, Value>;
export type Place = (string | number)[];

interface Described {
  // The domain in words, such as "a number from 0 to 1".
  wanted: string;
}

export interface Bounded<Bound> extends Described {
  // Where a bound names an input, `min` or `max` is the furthest that it can reach.
  min?: Bound;
  max?: Bound;
  minInput?: string;
  maxInput?: string;
}

export interface NumberDomain extends Bounded<number> {
  kind: "number" | "integer" | "decimal";
  step?: number;
  log: boolean;
  display?: string;
  // For integers and decimals: the digits after the point, and the greatest size.
  places?: number;
  largest?: number;
}

export interface DateDomain extends Bounded<string> {
  kind: "date";
}

export interface ComplexDomain extends Described {
  kind: "complex";
  part: NumberDomain;
}

export interface ChoiceDomain extends Described {
  kind: "choice";
  choices: Value[];
  labels?: string[];
  among: ScalarDomain;
}

export interface PlainDomain extends Described {
  kind: "boolean" | "string";
}

export type ScalarDomain = NumberDomain | DateDomain | ComplexDomain | ChoiceDomain | PlainDomain;

export interface Field {
  name: string;
  domain: Domain;
  label?: string;
  symbol?: string;
  unit?: string;
  help?: string;
  play?: boolean;
  default?: Value;
}

export interface RecordDomain extends Described {
  kind: "record";
  fields: Field[];
}

export interface Ordering {
  // The field of each row that is ordered, if it is not the whole item.
  column?: string;
  sorted: boolean;
  distinct: boolean;
}

export interface ListDomain extends Described {
  kind: "list";
  item: Domain;
  // Lists on one axis have one length. With the source "input", the axis is that input's name.
  length: { source: "fixed" | "size" | "input" | "free"; axis: string; min: number; max?: number };
  sum?: { total: number; slack: number };
  orderings: Ordering[];
  symmetric: boolean;
  // It is a row of a symmetric matrix.
  mirrored?: boolean;
  names?: string[];
}

export interface NullableDomain extends Described {
  kind: "nullable";
  inner: Domain;
}

export type Domain = ScalarDomain | RecordDomain | ListDomain | NullableDomain;

export const withoutNull = (domain: Domain) =>
  (domain.kind === "nullable" ? domain.inner : domain) as Exclude<Domain, NullableDomain>;

export const caption = ({ name, label, unit }: Omit<Field, "domain">) =>
  (label ?? name) + (unit ? ` (${unit})` : "");

// The bounds, given the inputs.
export function limits<Bound>(domain: Bounded<Bound>, inputs: Values): [Bound?, Bound?] {
  const named = (name: string | undefined, furthest?: Bound) => {
    const value = name === undefined ? undefined : inputs[name];
    const usable =
      value !== undefined && (furthest === undefined || typeof value === typeof furthest);
    return usable ? (value as Bound) : furthest;
  };
  return [named(domain.minInput, domain.min), named(domain.maxInput, domain.max)];
}

// The inputs whose values bound this domain, or give it a length.
export function inputsNamed(domain: Domain): string[] {
  switch (domain.kind) {
    case "nullable":
      return inputsNamed(domain.inner);
    case "complex":
      return inputsNamed(domain.part);
    case "record":
      return domain.fields.flatMap((field) => inputsNamed(field.domain));
    case "list": {
      const { source, axis } = domain.length;
      return [...(source === "input" ? [axis] : []), ...inputsNamed(domain.item)];
    }
    default: {
      const { minInput, maxInput } = domain as Bounded<unknown>;
      return [minInput, maxInput].filter((name) => name !== undefined);
    }
  }
}
