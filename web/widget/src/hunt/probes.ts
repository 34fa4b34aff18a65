// What instrumented code calls. analysis/instrumenting.py writes those calls.

// A site in a loop is told apart for this many of its turns.
export const TURNS = 64;
// As parts of the operands' size: a gap that only rounding could leave, and one that is near.
const HAIR = 1e-14;
const NEAR = 1e-6;
export const OUT_OF_WORK = Object.freeze({});

// On which side of a decision a run fell: far, near or a hair below; on it; or likewise above.
export const TIE = 3;

// One run's record.
export class Trace {
  // For each turn of each site that was reached: its key, how far the value was from the edge, the
  // edge (which for floor() is the nearest whole number), and the size of the operands.
  keys: number[] = [];
  gaps: number[] = [];
  edges: number[] = [];
  sizes: number[] = [];
  // Each site with each side that it fell on, and other things that happened.
  sides = new Set<number>();
  events: string[] = [];
  work = 0;
}

export function sideOf(gap: number, size: number): number {
  const distance = Math.abs(gap);
  const rank = distance === 0 ? 0 : distance <= HAIR * size ? 1 : distance <= NEAR * size ? 2 : 3;
  return TIE + (gap < 0 ? -rank : rank);
}

const ISO_DATE = /^\d{4}-\d\d-\d\d$/;

function position(value: unknown): number {
  if (typeof value === "number") return value;
  if (typeof value === "bigint" || value instanceof Date) return Number(value);
  return typeof value === "string" && ISO_DATE.test(value) ? Date.parse(value) : Number.NaN;
}

export class Probes {
  trace = new Trace();
  mostWork = Infinity;
  readonly reached: Uint8Array;
  readonly #turns: Uint32Array;
  readonly #seenSides: Uint8Array;
  #switched: unknown;

  constructor(
    sites: number,
    marks: number,
    readonly random: () => number,
  ) {
    this.reached = new Uint8Array(marks);
    this.#turns = new Uint32Array(sites);
    this.#seenSides = new Uint8Array(sites);
  }

  start(mostWork: number) {
    this.trace = new Trace();
    this.mostWork = mostWork;
    this.#turns.fill(0);
    this.#seenSides.fill(0);
  }

  tick() {
    if (++this.trace.work > this.mostWork) throw OUT_OF_WORK;
  }

  reach(mark: number) {
    this.reached[mark] = 1;
    this.tick();
  }

  branch<Test>(firstMark: number, test: Test): Test {
    this.reach(test ? firstMark : firstMark + 1);
    return test;
  }

  #record(site: number, value: number, edge: number, size: number, movingEdge = false) {
    const { trace } = this;
    trace.work++;
    const gap = value - edge;
    if (!Number.isFinite(gap)) return;
    const side = sideOf(gap, size);
    if (!(this.#seenSides[site] & (1 << side))) {
      this.#seenSides[site] |= 1 << side;
      trace.sides.add(8 * site + side);
    }
    const turn = this.#turns[site]++;
    if (turn >= TURNS) return;
    trace.keys.push(site * TURNS + turn);
    trace.gaps.push(gap);
    trace.edges.push(movingEdge ? edge : 0);
    trace.sizes.push(size);
  }

  #compare(site: number, a: unknown, b: unknown) {
    const [x, y] = [position(a), position(b)];
    // Against a plain zero, nearness is judged as if the other side were of size 1.
    this.#record(site, x, y, x && y ? Math.max(Math.abs(x), Math.abs(y)) : 1);
  }

  lt(site: number, a: number, b: number) {
    this.#compare(site, a, b);
    return a < b;
  }

  le(site: number, a: number, b: number) {
    this.#compare(site, a, b);
    return a <= b;
  }

  gt(site: number, a: number, b: number) {
    this.#compare(site, a, b);
    return a > b;
  }

  ge(site: number, a: number, b: number) {
    this.#compare(site, a, b);
    return a >= b;
  }

  same(site: number, a: unknown, b: unknown) {
    this.#compare(site, a, b);
    return a === b;
  }

  notSame(site: number, a: unknown, b: unknown) {
    return !this.same(site, a, b);
  }

  equal(site: number, a: unknown, b: unknown) {
    this.#compare(site, a, b);
    // biome-ignore lint/suspicious/noDoubleEquals: it stands for the snippet's own ==.
    return a == b;
  }

  notEqual(site: number, a: unknown, b: unknown) {
    return !this.equal(site, a, b);
  }

  divide(site: number, a: number, b: number) {
    return a / this.atZero(site, b);
  }

  power(site: number, a: number, b: number) {
    // Only a root or a reciprocal has an edge.
    if (typeof b === "number" && (b < 1 || b % 1)) this.atZero(site, a);
    return a ** b;
  }

  remainder(site: number, a: number, b: number) {
    this.atWhole(site, position(a) / position(b));
    return a % b;
  }

  atZero<Value>(site: number, value: Value): Value {
    this.#record(site, position(value), 0, 1);
    return value;
  }

  atOne(site: number, value: unknown) {
    this.#record(site, Math.abs(position(value)), 1, 1);
  }

  atWhole(site: number, value: unknown) {
    const x = position(value);
    this.#record(site, x, Math.round(x), Math.max(Math.abs(x), 1), true);
  }

  atHalf(site: number, value: unknown) {
    const x = position(value);
    this.#record(site, x, Math.floor(x) + 0.5, Math.max(Math.abs(x), 1), true);
  }

  switching<Value>(value: Value): Value {
    this.#switched = value;
    return value;
  }

  label<Value>(site: number, value: Value): Value {
    this.#compare(site, this.#switched, value);
    return value;
  }

  // A function of Math whose first argument has an edge.
  first(site: number, edge: "atZero" | "atOne" | "atWhole" | "atHalf", call: Numeric): Numeric {
    return (value, ...rest) => {
      this[edge](site, value);
      return call(value, ...rest);
    };
  }

  // min(), max() or atMost(): each argument against the best of those before it.
  contest(site: number, call: Numeric): Numeric {
    return (...values) => {
      let best = values[0];
      for (let at = 1; at < Math.min(values.length, TURNS); at++) {
        this.#compare(site, best, values[at]);
        if (values.length > 2) best = call(best, values[at]);
      }
      return call(...values);
    };
  }
}

type Numeric = (...values: number[]) => number;
