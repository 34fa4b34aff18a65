// Evaluates what an example requires of its input, before the snippet sees it.
import { clone } from "./clone";
import { failure } from "./errors";
import { freezeDeeply } from "./objects";
import { makeProbe, type Probe } from "./probes";
import type { Input, Program, Tables } from "./protocol";
import { restoreWithinRequest } from "./prototypes";
import { startRun } from "./snippet";

export interface Requirement {
  says: string;
  probe: Probe;
}

export function requirementsOf({ requirements, tolerance }: Program): Requirement[] {
  return freezeDeeply(
    requirements.map(({ says, holds }) => ({
      says,
      probe: makeProbe("input, data", holds, tolerance),
    })),
  );
}

// The outcome for the first requirement that is not met, as JSON. Those after it are not
// evaluated, so each may rely on the ones before.
export function firstUnmet(
  requirements: Requirement[],
  input: Input,
  data: Tables,
  seeded: boolean,
): string | undefined {
  for (let index = 0; index < requirements.length; index++) {
    const { says, probe } = requirements[index];
    startRun(input, seeded);
    const answer = probe(clone(input), data);
    const holds = restoreWithinRequest() ? answer : "It changed a built-in for good.";
    if (holds === true) continue;
    const path = `requires[${index}]`;
    const message = holds === false ? says : `${path} cannot be decided. ${holds}`;
    const fields = `,"fields":{"${path}":${JSON.stringify(message)}}`;
    return `{${failure("invalid_input", message, fields)},"undecided":${holds !== false}}`;
  }
}
