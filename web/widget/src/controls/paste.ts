// Cells that were copied from a spreadsheet.
import { tsvParseRows } from "d3-dsv";
import { caption, type Domain, type Value, withoutNull } from "../domain/domain";
import { kindOf } from "../kinds/scalars";
import type { Column } from "./sheet";

// Undefined for a single cell, which the browser pastes as it would any text.
export function copiedCells(text: string, columns: Column[]): string[][] | undefined {
  const rows = tsvParseRows(text.replace(/[\r\n]+$/, "")).map((row) =>
    row.map((cell) => cell.trim()),
  );
  if (rows.flat().length < 2) return undefined;
  const isHeading = (cell: string, at: number) => {
    const heading = columns[at]?.heading;
    const forms = heading ? [heading.name, heading.label, caption(heading)] : [];
    return forms.some((form) => form?.toLowerCase() === cell.toLowerCase());
  };
  return rows.length > 1 && rows[0].every(isHeading) ? rows.slice(1) : rows;
}

export function cellValue(domain: Domain, text: string): Value {
  if (domain.kind === "nullable" && !text) return null;
  const inner = withoutNull(domain);
  return inner.kind === "list" || inner.kind === "record" ? text : kindOf(inner).parse(inner, text);
}
