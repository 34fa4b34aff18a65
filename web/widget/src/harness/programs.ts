// The programs, data and modules that this harness has been sent, by their keys.
import type { Linked } from "./binding";
import { claimsOf } from "./claims";
import { readImports } from "./imports";
import { freezeDeeply, withoutPrototype } from "./objects";
import type { Probe } from "./probes";
import { mentionsPromises } from "./promises";
import type { Module, Program, Request, Tables } from "./protocol";
import { type Requirement, requirementsOf } from "./requirements";
import type { Snippet } from "./snippet";

export interface Loaded {
  // Without its import statements.
  code: string;
  linked: Linked;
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
const chunks = new Map<string, Module[]>();

export function programFor({ key, program, forget }: Request): Loaded {
  if (program) {
    const data = freezeDeeply(program.tables) ?? (datasets.get(program.dataKey) as Tables);
    const used = program.chunkKeys.map(
      (key) => freezeDeeply(program.chunks?.[key]) ?? (chunks.get(key) as Module[]),
    );
    if (forget) {
      chunks.clear();
      programs.clear();
      datasets.clear();
    }
    datasets.set(program.dataKey, data);
    for (const [at, chunk] of used.entries()) chunks.set(program.chunkKeys[at], chunk);
    programs.set(key, load(program, data, used.flat()));
  }
  return programs.get(key) as Loaded;
}

function load(program: Program, data: Tables, used: Module[]): Loaded {
  const { claims, requirements, seeded } = program;
  const { imports, body: code } = readImports(program.code);
  const modules = new Map(used.map((module) => [module.id, module]));
  return withoutPrototype({
    code,
    linked: withoutPrototype({ imports, entries: freezeDeeply(program.imports), modules }),
    data,
    claims: claimsOf(program),
    requirements: requirementsOf(program),
    seeded,
    mentionsPromises: mentionsPromises(code + claims + requirements.map(({ holds }) => holds)),
  });
}
