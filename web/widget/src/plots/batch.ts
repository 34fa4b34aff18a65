// Runs many inputs for a plot, and accounts for those that gave no result.
import type { Values } from "../domain/domain";
import type { Source, State } from "../state";
import type { Outcome } from "../types";

// Each takes the whole time limit, and holds up the reader's own runs.
const MOST_STOPPED = 3;

const wasStopped = ({ status }: Outcome) => status === "timeout" || status === "memory";

// Outcomes in the inputs' order. There are fewer if it gave up.
export async function runAll(
  state: State,
  source: Source,
  inputs: Values[],
  isWanted: () => boolean,
): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  let size = inputs.length;
  while (outcomes.length < inputs.length && isWanted()) {
    const batch = inputs.slice(outcomes.length, outcomes.length + size);
    const part = await state.run(source, { inputs: batch });
    // A batch that is stopped does not say at which input.
    if (batch.length > 1 && wasStopped(part[0])) size = 1;
    else outcomes.push(...part);
    if (part[0].status === "unavailable") break;
    if (outcomes.filter(wasStopped).length >= MOST_STOPPED) break;
  }
  return outcomes;
}

export function gaps(outcomes: Outcome[], count: number): string {
  const counted = (test: (outcome: Outcome) => unknown) => outcomes.filter(test).length;
  const slow = counted(({ status }) => status === "timeout");
  const refused = counted(({ status, rejected }) => status === "invalid_input" || rejected);
  const reasons: [number, string][] = [
    [slow, "ran past the time limit"],
    [refused, "not allowed by the example"],
    [counted(({ error }) => error) - slow - refused, "gave an error"],
    [count - outcomes.length, "not tried"],
  ];
  const parts = reasons.filter(([many]) => many).map(([many, why]) => `${many} ${why}`);
  return parts.length ? `Of ${count} points: ${parts.join(", ")}.` : "";
}
