// Paths into an example's values, such as `rows.paid`. format/paths.py has checked them.
import { isRecord } from "../format";
import { type Domain, type Field, type ListDomain, type RecordDomain, withoutNull } from "./domain";

// Null stands for each item of a list.
export type Step = string | number | null;
export type Sources = Partial<Record<"input" | "result" | "data", unknown>>;

export interface Declared {
  inputs: RecordDomain;
  results: RecordDomain;
}

export interface Path {
  source: keyof Sources;
  steps: Step[];
  // The innermost field on the way, which names it.
  field: Omit<Field, "domain">;
  // The lists on the way and within, from the outside in, and what is inside them.
  lists: ListDomain[];
  element?: Domain;
}

const startsWith = (path: string, name: string) =>
  path === name || path.startsWith(`${name}.`) || path.startsWith(`${name}[`);

const stepsOf = (tail: string): Step[] =>
  [...tail.matchAll(/\[(\d*)\]|\.([^.[]+)/g)].map(([, at, name]) => name ?? (at ? +at : null));

export function resolve({ inputs, results }: Declared, path: string): Path {
  const named = (prefixed: boolean) =>
    Object.entries({ result: results, input: inputs }).flatMap(([source, { fields }]) =>
      fields.map((field) => ({ source, field, head: (prefixed ? `${source}.` : "") + field.name })),
    );
  const [found] = [...named(false), ...named(true)]
    .filter(({ head }) => startsWith(path, head))
    .sort((a, b) => b.head.length - a.head.length);
  if (found)
    return intoField(found.source as Path["source"], found.field, path.slice(found.head.length));
  const steps = stepsOf(`.${path}`.replace(/^\.data(?=\.[^.[]+[.[])/, ""));
  const column = String(steps.at(-1));
  const row = steps.length > 2 ? steps[1] : null;
  return { source: "data", steps: [steps[0], row, column], field: { name: column }, lists: [] };
}

function intoField(source: Path["source"], top: Field, tail: string): Path {
  const path: Path = { source, steps: [top.name], field: top, lists: [] };
  let domain: Domain | undefined = withoutNull(top.domain);
  const enter = (list: ListDomain) => {
    path.lists.push(list);
    return withoutNull(list.item);
  };
  for (const step of stepsOf(tail)) {
    if (typeof step === "string") {
      for (; domain?.kind === "list"; domain = enter(domain)) path.steps.push(null);
      const field: Field | undefined =
        domain?.kind === "record" ? domain.fields.find(({ name }) => name === step) : undefined;
      path.field = field ?? path.field;
      domain = domain?.kind === "complex" ? domain.part : field && withoutNull(field.domain);
    } else if (domain?.kind === "list") domain = enter(domain);
    path.steps.push(step);
  }
  while (domain?.kind === "list") domain = enter(domain);
  return { ...path, element: domain };
}

function follow(value: unknown, [step, ...rest]: Step[]): unknown {
  if (step === undefined) return value;
  if (step === null)
    return Array.isArray(value) ? value.map((item) => follow(item, rest)) : undefined;
  const hasParts = Array.isArray(value) || isRecord(value);
  return hasParts && Object.hasOwn(value, step) ? follow((value as never)[step], rest) : undefined;
}

// Undefined if that part is not there, as may happen with edited code.
export const read = ({ source, steps }: Path, sources: Sources) => follow(sources[source], steps);
