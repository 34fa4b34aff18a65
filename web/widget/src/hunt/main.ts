// The search for inputs worth showing to the reference. It runs as a program in the sandbox, around
// an instrumented copy of the snippet. checking/hunting.py is the other half.
import { comparisons } from "../harness/probes";
import { draw } from "../harness/random";
import { havoc } from "./havoc";
import { inputOf, pointOf, type Seed } from "./points";
import { Probes } from "./probes";
import { steerFrom } from "./steering";
import { type Code, type Run, Subject } from "./subject";

interface Request {
  seeds: Seed[];
  // Inputs that have been compared. They are run only to see what they reach.
  traced: unknown[];
  seed: number;
  tolerance: { rtol: number; atol: number };
  mostWork: number;
  mostRuns: number;
  mostFound: number;
}

type Instrumented = (helpers: ReturnType<typeof comparisons>) => Code;

// A run that takes this many times as long as any seed's is stopped, and kept as perhaps endless.
const SLOW_FACTOR = 50;
const HAVOC_RUNS = 200;
// Rounds of havoc that find nothing new, after which the search ends early.
const PATIENCE = 60;

export const newProbes = (sites: number, marks: number) => new Probes(sites, marks, draw);

export function hunt(request: Request, probes: Probes, instrumented: Instrumented) {
  const code = instrumented(comparisons(request.tolerance.rtol, request.tolerance.atol));
  const subject = new Subject(code, probes, request.mostWork, request.mostRuns);
  subject.mostWorkInARun = 20 * request.mostWork;
  const read = request.traced.length ? subject.noteReads() : new Set<string>();
  const names = Object.keys(request.traced[0] ?? {});
  const hasSeenAll = () => !probes.reached.includes(0) && names.every((name) => read.has(name));
  for (const input of request.traced) {
    if (subject.exhausted || hasSeenAll()) break;
    subject.run(pointOf({ input, slots: [] }));
  }
  const traced = subject.runs;
  const reached = Array.from(probes.reached);
  const starts: Run[] = [];
  for (const seed of request.seeds) {
    if (subject.work > request.mostWork / 4 && starts.length) break;
    starts.push(subject.run(pointOf(seed)));
  }
  if (starts.length) search(subject, starts, generator(request.seed));
  const found = subject.kept.flat().slice(0, request.mostFound);
  return {
    runs: subject.runs,
    traced,
    reached,
    isComplete: hasSeenAll(),
    read: [...read],
    found: found.map(({ point }) => inputOf(point)),
  };
}

const threw = ({ trace }: Run) => trace.events.some((event) => event.startsWith("threw"));

function search(subject: Subject, starts: Run[], random: () => number) {
  const shuffle = <Item>(items: Item[]) =>
    items
      .map((item) => ({ item, rank: random() }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ item }) => item);
  subject.mostWorkInARun = SLOW_FACTOR * Math.max(1000, ...starts.map(({ trace }) => trace.work));
  for (const run of starts) subject.note(run);
  // The search keeps an input's structure, so those that give a result go first.
  const movable = starts
    .filter(({ point }) => point.values.length)
    .sort((a, b) => Number(threw(a)) - Number(threw(b)));
  const waiting = [...movable];
  let idleRounds = 0;
  while (movable.length && !subject.exhausted && idleRounds < PATIENCE) {
    const [workBefore, keptBefore] = [subject.work, subject.keptCount];
    // New finds and untried seeds take turns, so that neither starves the other.
    for (const start of [subject.nextFind(), waiting.shift()]) {
      if (start) steerFrom(subject, start, shuffle);
    }
    // Havoc gets about a third of the work while there is steering to do, and then all of it.
    const steered = subject.work - workBefore;
    const until = subject.work + steered / 2;
    const bases = [...movable, ...subject.kept[0]];
    for (
      let runs = 0;
      (steered ? subject.work < until : runs < HAVOC_RUNS) && !subject.exhausted;
      runs++
    ) {
      subject.consider(
        subject.run(havoc(bases[Math.floor(random() * bases.length)].point, random)),
      );
    }
    idleRounds = steered || subject.keptCount > keptBefore ? 0 : idleRounds + 1;
  }
}

// A Weyl sequence, scrambled. The snippet's own stream must not be disturbed.
function generator(seed: number): () => number {
  let state = seed | 0;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    const again = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((again ^ (again >>> 16)) >>> 0) / 2 ** 32;
  };
}
