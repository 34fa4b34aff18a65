// Moves one number of an input until a decision's gap has a wanted value.
import { grainOf, moved, type Point } from "./points";
import type { Run, Subject } from "./subject";

const MOST_STEPS = 24;

// One turn of one site, and the edge that it was nearest to where the search set out.
export interface Target {
  key: number;
  edge: number;
}

// NaN if the run did not get there.
export function gapOf({ trace }: Run, { key, edge }: Target): number {
  const at = trace.keys.indexOf(key);
  return at < 0 ? Number.NaN : trace.gaps[at] + (trace.edges[at] - edge);
}

export const sizeOf = ({ trace }: Run, { key }: Target) => trace.sizes[trace.keys.indexOf(key)];

// So near that another road to the same value might land on the other side.
export const isOnEdge = (run: Run, target: Target) =>
  Math.abs(gapOf(run, target)) < 1e-9 * sizeOf(run, target);

// A small move, away from any bound.
export function stepped(point: Point, at: number): Point {
  const slot = point.seed.slots[at];
  const value = point.values[at];
  const step = grainOf(slot) || 1e-7 * (Math.abs(value) || Math.min(slot.high - slot.low, 1));
  const next = moved(point, at, value + step);
  return next.values[at] === value ? moved(point, at, value - step) : next;
}

// The nearest that secant steps come. Once the edge is bracketed they stay inside the bracket.
// `attempt` runs a point, and may first move another number to keep an earlier tie.
export function solve(
  subject: Subject,
  from: Run,
  at: number,
  target: Target,
  { wanted = 0, attempt = (point: Point) => subject.run(point) } = {},
): Run {
  const sample = (run: Run) => ({ run, x: run.point.values[at], y: gapOf(run, target) - wanted });
  let older = sample(from);
  let newer = sample(attempt(stepped(from.point, at)));
  let best = Math.abs(newer.y) < Math.abs(older.y) ? newer : older;
  let opposite = newer.y * older.y < 0 ? (best === newer ? older : newer) : undefined;
  const nearEnough = Math.abs(wanted) / 4;
  let failures = 0;
  for (let step = 0; step < MOST_STEPS && Math.abs(best.y) > nearEnough; step++) {
    let x = newer.x - (newer.y * (newer.x - older.x)) / (newer.y - older.y);
    if (opposite && (failures || !((x - best.x) * (x - opposite.x) < 0)))
      x = (best.x + opposite.x) / 2;
    else if (failures) x = (best.x + newer.x) / 2;
    const point = moved(best.run.point, at, x);
    if ([best, opposite, newer].some((each) => each?.x === point.values[at])) break;
    if (subject.exhausted || failures > (opposite ? MOST_STEPS : 2)) break;
    const next = sample(attempt(point));
    if (!isOnEdge(next.run, target)) subject.consider(next.run);
    const better = Math.abs(next.y) < Math.abs(best.y);
    failures = better ? 0 : failures + 1;
    if (next.y * best.y < 0) opposite = better ? best : next;
    [older, newer] = [best, next];
    if (better) best = next;
  }
  return best.run;
}
