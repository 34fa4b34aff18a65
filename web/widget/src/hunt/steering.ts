// Sets out from one run, and steers to the edge of each decision that it met: on it and either side.
import { grainOf, isShort, moved, type Point } from "./points";
import { sideOf, TIE, TURNS } from "./probes";
import { gapOf, sizeOf, solve, stepped, type Target } from "./solving";
import type { Run, Subject } from "./subject";

const MOST_SLOTS = 12;
const MOST_TARGETS = 96;
const SLOTS_FOR_A_TARGET = 4;
const RESTARTS = 8;
// How far to either side of an edge to land, as a part of the operands' size. The second is still
// thousands of units in the last place, so that rounding cannot put a reference on the other side.
const OFFSETS = [1e-7, 2e-12];

export type Shuffle = <Item>(items: Item[]) => Item[];

export function steerFrom(subject: Subject, start: Run, shuffle: Shuffle) {
  const { point, trace } = start;
  const slots = shuffle(point.values.map((_, at) => at)).slice(0, MOST_SLOTS);
  const stepsOf = new Map(slots.map((at) => [at, subject.run(stepped(point, at))]));
  const moversOf = (target: Target) =>
    slots.filter(
      (at) => Math.abs(gapOf(stepsOf.get(at) as Run, target) - gapOf(start, target)) > 0,
    );
  const all = trace.keys.map((key, index) => ({ key, edge: trace.edges[index] }));
  const isTied = (index: number) =>
    Math.abs(sideOf(trace.gaps[index], trace.sizes[index]) - TIE) < 3;
  // Edges that this run is on or near, and that should be kept while another is sought.
  const held = all
    .filter((_, index) => isTied(index))
    .slice(-TURNS)
    .filter((each) => moversOf(each).length);
  const holding = new Set(held.flatMap(moversOf));
  const isNew = ({ key }: Target) => !subject.hasSeen(`sought ${key}`);
  const open = shuffle(all.filter((_, index) => trace.gaps[index] !== 0));
  // A later turn of a loop is sought once; a site's first turn, from every start.
  const targets = open.filter((each) => isNew(each) || each.key % TURNS === 0);
  for (const target of targets.slice(0, MOST_TARGETS)) {
    if (subject.exhausted) return;
    const movers = shuffle(moversOf(target));
    const free = movers.filter((at) => !holding.has(at));
    subject.markSeen(`sought ${target.key}`);
    if (free.length) approach(subject, start, free, target);
    if (free.length && free.length === movers.length) continue;
    if (movers.length) approach(subject, start, movers, target);
    const tie = held.findLast(({ key }) => key !== target.key);
    // A test behind a tie, as in a === b && c === d, is not reached once a number has moved.
    const isBehind = (at: number) => Number.isNaN(gapOf(stepsOf.get(at) as Run, target));
    const at = movers[0] ?? shuffle(slots.filter(isBehind))[0];
    if (tie && at !== undefined) approachHolding(subject, start, at, target, tie, moversOf(tie));
  }
}

// One number after another, for as long as each brings it nearer.
function approach(subject: Subject, start: Run, movers: number[], target: Target) {
  let run = start;
  const turns = [...movers, ...(movers.length > 1 ? movers : [])].slice(0, 2 * SLOTS_FOR_A_TARGET);
  for (const at of turns) {
    run = solve(subject, run, at, target);
    const side = sideOf(gapOf(run, target), sizeOf(run, target));
    const grain = grainOf(run.point.seed.slots[at]);
    if (grain || Math.abs(side - TIE) < 3) land(subject, run, at, target);
    if (grain ? side === TIE : Math.abs(side - TIE) < 3) return;
    if (grain && movers.length > 1) run = jiggled(subject, run, at, movers, target);
    if (grain && movers.length === 1) restarted(subject, run, at, target);
    if (gapOf(run, target) === 0) return;
  }
}

// A remainder comes round again, and on another round a whole number may land on the edge.
function restarted(subject: Subject, from: Run, at: number, target: Target) {
  const tie = 8 * Math.floor(target.key / TURNS) + TIE;
  const { low, high } = from.point.seed.slots[at];
  for (let turn = 1; turn <= RESTARTS && !subject.hasSeen(tie) && !subject.exhausted; turn++) {
    // Steps of the golden ratio spread evenly, from wherever they start.
    const share = ((from.point.values[at] - low) / (high - low) + turn * 0.618033988749895) % 1;
    const start = subject.run(moved(from.point, at, low + share * (high - low)));
    const run = solve(subject, start, at, target);
    if (gapOf(run, target) === 0) land(subject, run, at, target);
  }
}

// Whole numbers may step over an edge. Another value of a second one may let this one land on it.
function jiggled(subject: Subject, from: Run, at: number, movers: number[], target: Target): Run {
  const other = movers.find((each) => each !== at) as number;
  const grain = grainOf(from.point.seed.slots[other]);
  const crosses = (by: number) =>
    gapOf(from, target) * gapOf(subject.run(shifted(from.point, at, by)), target) < 0;
  if (!grain || !(crosses(1) || crosses(-1))) return from;
  for (let by = 1; by <= 16 && !subject.exhausted; by++) {
    const run = solve(
      subject,
      subject.run(shifted(from.point, other, by % 2 ? (by + 1) / 2 : -by / 2)),
      at,
      target,
    );
    if (gapOf(run, target) === 0) {
      land(subject, run, at, target);
      return run;
    }
  }
  return from;
}

const shifted = (point: Point, at: number, grains: number) =>
  moved(point, at, point.values[at] + grains * grainOf(point.seed.slots[at]));

// Two edges at once, where each number that moves one moves the other too.
function approachHolding(
  subject: Subject,
  start: Run,
  at: number,
  target: Target,
  tie: Target,
  tieMovers: number[],
) {
  const other = tieMovers.find((each) => each !== at);
  if (other === undefined) return;
  const wanted = gapOf(start, tie);
  const attempt = (point: Point) => solve(subject, subject.run(point), other, tie, { wanted });
  const run = solve(subject, start, at, target, { attempt });
  const typed = [at, other].reduce(
    (point, each) => moved(point, each, +point.values[each].toPrecision(10)),
    run.point,
  );
  subject.consider(subject.run(typed));
}

function land(subject: Subject, onEdge: Run, at: number, target: Target) {
  const { point } = onEdge;
  const keep = (run: Run) => {
    const side = sideOf(gapOf(run, target), sizeOf(run, target));
    if (Math.abs(side - TIE) !== 1 || run.point.values.every(isShort))
      subject.consider(run, `edge ${target.key} ${side}`);
  };
  if (grainOf(point.seed.slots[at])) {
    for (const by of [0, 1, -1]) keep(by ? subject.run(shifted(point, at, by)) : onEdge);
    return;
  }
  // A tie counts if a person could type it, or if it is two numbers being the same.
  const twin = point.values.find(
    (value, index) => index !== at && Math.abs(value - point.values[at]) <= 1e-12 * Math.abs(value),
  );
  for (const value of [
    twin ?? +point.values[at].toPrecision(10),
    +point.values[at].toPrecision(4),
    +point.values[at].toFixed(9),
  ]) {
    keep(subject.run(moved(point, at, value)));
  }
  const size = sizeOf(onEdge, target);
  for (const offset of OFFSETS) {
    for (const wanted of [offset * size, -offset * size]) {
      const run = solve(subject, onEdge, at, target, { wanted });
      const travelled = Math.abs(run.point.values[at] / point.values[at] - 1);
      if (gapOf(run, target) / wanted < 0.5 || travelled < OFFSETS[1] / 2) continue;
      if (offset === OFFSETS[0]) keep(run);
      else subject.consider(run);
    }
  }
}
