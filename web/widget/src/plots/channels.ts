// Reads a mark's channels from the values of one run.
import { caption, type Place } from "../domain/domain";
import { type Declared, type Path, read, resolve, type Sources } from "../domain/paths";
import { toNumber } from "../format";
import { text } from "../view";
import type { Channel } from "./plot";

export interface Column {
  values: unknown[];
  // A single value stands for every item of its mark.
  single: boolean;
  // Where the first values come from, unless they are constants.
  path?: Path;
  // The headings of its items, where they are declared.
  names?: string[];
  at(index: number): unknown;
  text(index: number): string;
  origin(index: number): Origin | undefined;
}

export interface Origin {
  path: Path;
  place: Place;
}

export const numberOf = (value: unknown) =>
  typeof value === "boolean" ? +value : (toNumber(value) ?? Number.NaN);

export const numbersOf = (column?: Column) => column?.values.map(numberOf) ?? [];

export function columnOf(channel: Channel, declared: Declared, sources: Sources): Column {
  const parts = [channel].flat().map((part) => {
    const path = typeof part === "string" ? resolve(declared, part) : undefined;
    return { path, value: path ? read(path, sources) : part };
  });
  const [{ path, value }] = parts;
  const listed = Array.isArray(channel);
  const single = !listed && !Array.isArray(value);
  const values = listed ? parts.map((part) => part.value) : single ? [value] : (value as unknown[]);
  const pathAt = (index: number) => parts[listed ? index : 0]?.path;
  const at = (index: number) => values[single ? 0 : index];
  const origin = (index: number) => {
    const own = pathAt(index);
    if (!own) return undefined;
    const isList = !listed && !single;
    const steps = isList && !own.steps.includes(null) ? [...own.steps, null] : own.steps;
    return { path: own, place: steps.map((step) => step ?? index) };
  };
  const captions = parts.map((part) => (part.path ? caption(part.path.field) : ""));
  const names = listed || single ? captions : path?.lists.find((list) => list.names)?.names;
  return {
    values,
    single,
    path,
    names: names?.length === values.length && names.every(Boolean) ? names : undefined,
    at,
    text: (index) => text(pathAt(index)?.element, at(index), false),
    origin,
  };
}
