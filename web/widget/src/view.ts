// A value as readers see it: a line of text, or a table. typesetter.py runs this too, for pages
// without JavaScript.
import { type Domain, type Field, type ListDomain, withoutNull } from "./domain/domain";
import { entries, format } from "./format";
import { kindOf } from "./kinds/scalars";

export type Heading = Omit<Field, "domain">;

export interface Table {
  // Either may be empty.
  columns: Heading[];
  rowNames: Heading[];
  rows: string[][];
  // For each column, whether it holds words, which line up on the left.
  words: boolean[];
}

// Edited code may give anything, and what does not have the declared form is shown plainly.
export function text(declared: Domain | undefined, value: unknown, allDigits: boolean): string {
  const domain = declared && withoutNull(declared);
  if (value === null && declared?.kind === "nullable") return "none";
  if (!domain) return format(value, allDigits);
  if (domain.kind === "list") {
    if (!Array.isArray(value)) return format(value, allDigits);
    const items = value.map((item) => text(domain.item, item, allDigits));
    return `[${items.join(items.some((item) => /\d,\d/.test(item)) ? "; " : ", ")}]`;
  }
  if (domain.kind !== "record")
    return kindOf(domain).text?.(domain, value, allDigits) ?? format(value, allDigits);
  const domainOf = (key: string) => domain.fields.find(({ name }) => name === key)?.domain;
  const parts = entries(value)?.map(
    ([key, item]) => `${key}: ${text(domainOf(key), item, allDigits)}`,
  );
  return parts ? `{${parts.join(", ")}}` : format(value, allDigits);
}

export function view(
  declared: Domain | undefined,
  value: unknown,
  allDigits: boolean,
): string | Table {
  const domain = declared && withoutNull(declared);
  let table: Table | undefined;
  if (domain?.kind === "record") {
    const cells = cellsOf(domain.fields, value, allDigits);
    table = cells && {
      columns: [],
      rowNames: domain.fields,
      rows: cells.map((cell) => [cell]),
      words: [false],
    };
  } else if (domain?.kind === "list" && Array.isArray(value) && value.length) {
    table = listTable(domain, value, allDigits);
  }
  return table ?? text(declared, value, allDigits);
}

function listTable(list: ListDomain, items: unknown[], allDigits: boolean): Table | undefined {
  const { item } = list;
  const rowNames = headings(list, items);
  if (item.kind === "record") {
    const rows = items.map((record) => cellsOf(item.fields, record, allDigits));
    if (!rows.every((row) => row !== undefined)) return undefined;
    return {
      columns: item.fields,
      rowNames,
      rows,
      words: item.fields.map(({ domain }) => isWords(domain)),
    };
  }
  if (item.kind === "list") {
    if (!items.every(Array.isArray)) return undefined;
    const rows = items.map((row) => row.map((cell) => text(item.item, cell, allDigits)));
    const even = rows.every((row) => row.length === rows[0].length);
    return {
      columns: even ? headings(item, rows[0]) : [],
      rowNames,
      rows,
      words: rows[0].map(() => isWords(item.item)),
    };
  }
  if (!rowNames.length) return undefined;
  return {
    columns: [],
    rowNames,
    rows: items.map((each) => [text(item, each, allDigits)]),
    words: [false],
  };
}

const headings = ({ names = [] }: ListDomain, items: unknown[]): Heading[] =>
  names.length === items.length ? names.map((name) => ({ name })) : [];

// Undefined unless the value has these fields and no others.
function cellsOf(fields: Field[], value: unknown, allDigits: boolean): string[] | undefined {
  const found = new Map(entries(value));
  if (found.size !== fields.length || !fields.every(({ name }) => found.has(name)))
    return undefined;
  return fields.map(({ name, domain }) => text(domain, found.get(name), allDigits));
}

function isWords(declared: Domain): boolean {
  const domain = withoutNull(declared);
  return domain.kind === "choice"
    ? isWords(domain.among)
    : ["string", "date"].includes(domain.kind);
}
