// The programs and the data that this harness has been sent, by their keys.
import { claimsOf } from "./claims";
import { freezeDeeply, withoutPrototype } from "./objects";
import type { Probe } from "./probes";
import { mentionsPromises } from "./promises";
import type { Program, Request, Tables } from "./protocol";
import { type Requirement, requirementsOf } from "./requirements";
import type { Snippet } from "./snippet";

export interface Loaded {
  code: string;
  data: Tables;
  claims: Probe[];
  requirements: Requirement[];
  seeded: boolean;
  mentionsPromises: boolean;
  // Compiled on first use.
  snippet?: Snippet;
}

const programs = new Map<string, Loaded>();
const datasets = new Map<string, Tables>();

export function programFor({ key, program, forget }: Request): Loaded {
  if (program) {
    const data = freezeDeeply(program.tables) ?? (datasets.get(program.dataKey) as Tables);
    if (forget) {
      programs.clear();
      datasets.clear();
    }
    datasets.set(program.dataKey, data);
    programs.set(key, load(program, data));
  }
  return programs.get(key) as Loaded;
}

function load(program: Program, data: Tables): Loaded {
  const { code, claims, requirements, seeded } = program;
  return withoutPrototype({
    code,
    data,
    claims: claimsOf(program),
    requirements: requirementsOf(program),
    seeded,
    mentionsPromises: mentionsPromises(code + claims + requirements.map(({ holds }) => holds)),
  });
}
