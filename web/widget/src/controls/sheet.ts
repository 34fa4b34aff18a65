// A vector, a matrix or a table, seen alike as rows of cells.
import type { Domain, Field, ListDomain, Place, Value, Values } from "../domain/domain";
import { isRecord } from "../format";

const MOST_CELLS = 2000;

export interface Column {
  domain: Domain;
  // A field's name or a position.
  key: string | number;
  heading?: Omit<Field, "domain">;
}

export interface Sheet {
  // The lists that hold the rows, and the cells of a row. A vector is one row; a record is no list.
  down?: ListDomain;
  across?: ListDomain;
  rows: Value[][];
  columns: Column[];
  place(row: number, column: number): Place;
  value(rows: Value[][]): Value[];
}

const columnsOf = ({ item, names }: ListDomain, count: number): Column[] =>
  Array.from({ length: count }, (_, key) => ({
    domain: item,
    key,
    heading: names?.[key] === undefined ? undefined : { name: names[key] },
  }));

// Undefined for a value that is too long for a grid, or not of the declared form.
export function sheetOf(list: ListDomain, value: Value): Sheet | undefined {
  const sheet = Array.isArray(value) ? anySheet(list, value) : undefined;
  return sheet && sheet.rows.flat().length <= MOST_CELLS ? sheet : undefined;
}

export function anySheet(list: ListDomain, items: Value[]): Sheet | undefined {
  const { item } = list;
  if (item.kind === "record") {
    if (!items.every(isRecord)) return undefined;
    const names = item.fields.map(({ name }) => name);
    return {
      down: list,
      rows: items.map((record) => names.map((name) => (record as Values)[name])),
      columns: item.fields.map((field) => ({
        domain: field.domain,
        key: field.name,
        heading: field,
      })),
      place: (row, column) => [row, names[column]],
      value: (rows) =>
        rows.map((row) => Object.fromEntries(names.map((name, at) => [name, row[at]]))),
    };
  }
  if (item.kind === "list") {
    if (!items.every(Array.isArray)) return undefined;
    const width = Math.max(item.length.min, ...items.map((row) => row.length));
    const columns = columnsOf(item, width);
    return {
      down: list,
      across: item,
      rows: items,
      columns,
      place: (...at) => at,
      value: (rows) => rows,
    };
  }
  const columns = columnsOf(list, items.length);
  return { across: list, rows: [items], columns, place: (_, at) => [at], value: ([row]) => row };
}
