// The code under test. Running it costs work, and each input that does something new is kept.
import { reseed } from "../harness/random";
import { inputOf, isShort, type Point } from "./points";
import { OUT_OF_WORK, type Probes, TIE, type Trace } from "./probes";

export interface Code {
  snippet(input: unknown): unknown;
  requirements: ((input: unknown) => unknown)[];
  claims: ((input: unknown, result: unknown) => unknown)[];
  seeded: boolean;
}

export interface Run {
  point: Point;
  trace: Trace;
}

// What a run costs beyond its probes, in probes: this, and as much again for each of its numbers.
const WORK_OF_A_RUN = 30;
const WORK_OF_A_NUMBER = 3;
const KEPT_FOR_A_SIDE = 3;
const KEPT_FOR_A_COMBINATION = 2;

export class Subject {
  runs = 0;
  work = 0;
  mostWorkInARun = Infinity;
  // Inputs that first reached a side of a decision or an event; first met an edge on some turn of a
  // loop; and first reached a combination of sides.
  readonly kept: [Run[], Run[], Run[]] = [[], [], []];
  // Those from which the search has yet to set out.
  readonly #frontier = { side: [] as Run[], combination: [] as Run[] };
  #watcher?: ProxyHandler<object>;
  readonly #counts = new Map<string | number, number>();

  constructor(
    readonly code: Code,
    readonly probes: Probes,
    readonly mostWork: number,
    readonly mostRuns: number,
  ) {}

  get exhausted() {
    return this.work >= this.mostWork || this.runs >= this.mostRuns;
  }

  get keptCount() {
    return this.kept[0].length + this.kept[1].length + this.kept[2].length;
  }

  // Gives the names of the inputs that are read from now on.
  noteReads(): Set<string> {
    const read = new Set<string>();
    this.#watcher = {
      get(input, name) {
        if (typeof name === "string") read.add(name);
        return Reflect.get(input, name);
      },
    };
    return read;
  }

  nextFind(): Run | undefined {
    return this.#frontier.side.shift() ?? this.#frontier.combination.shift();
  }

  run(point: Point): Run {
    const { code, probes } = this;
    probes.start(this.mostWorkInARun);
    const { trace } = probes;
    const fresh = () => {
      const input = inputOf(point) as { seed: number };
      reseed(code.seeded ? input.seed : 0);
      return this.#watcher ? new Proxy(input, this.#watcher) : input;
    };
    try {
      if (code.requirements.every((holds) => holds(fresh()) === true)) {
        const result = code.snippet(fresh());
        noteOddValues(result, "", trace);
        code.claims.forEach((holds, index) => {
          if (holds(fresh(), result) !== true) trace.events.push(`claim ${index}`);
        });
      } else trace.events.push(UNMET);
    } catch (thrown) {
      const words = thrown === OUT_OF_WORK ? "endless" : `${(thrown as Error)?.message}`;
      trace.events.push(`threw ${words.replace(/[-\d.e+]*\d/g, "").slice(0, 40)}`);
    }
    this.runs++;
    this.work += trace.work + WORK_OF_A_RUN + WORK_OF_A_NUMBER * point.values.length;
    return { point, trace };
  }

  // Notes what a run did, and says whether any of it was new.
  note({ trace }: Run): "side" | "combination" | undefined {
    let novelty: "side" | "combination" | undefined;
    let combination = 0;
    for (const side of trace.sides) {
      if (this.#count(side) <= KEPT_FOR_A_SIDE) novelty = "side";
      // A sum of scrambled terms does not depend on their order.
      combination =
        (combination + Math.imul(Math.imul(side + 1, 0x9e3779b1) >>> 7, side + 0x85ebca6b)) | 0;
    }
    for (const event of trace.events) if (this.#count(event) <= KEPT_FOR_A_SIDE) novelty = "side";
    const together = `${combination} ${trace.events}`;
    return this.#count(together) <= KEPT_FOR_A_COMBINATION ? (novelty ?? "combination") : novelty;
  }

  // Keeps a run that did something new. `edge` names the edge that it was steered to, if any.
  consider(run: Run, edge?: string) {
    if (run.trace.events.includes(UNMET) || restsOnRounding(run)) return;
    const novelty = this.note(run);
    const isFirst = edge !== undefined && this.#count(edge) === 1;
    if (!novelty && !isFirst) return;
    this.kept[novelty === "side" ? 0 : isFirst ? 1 : 2].push(run);
    if (novelty) this.#frontier[novelty].push(run);
  }

  hasSeen(key: string | number) {
    return this.#counts.has(key);
  }

  markSeen(key: string) {
    this.#count(key);
  }

  #count(key: string | number): number {
    const count = (this.#counts.get(key) ?? 0) + 1;
    this.#counts.set(key, count);
    return count;
  }
}

export const UNMET = "unmet";

// An input of 17 digits that lands within a hair of an edge says nothing about the code: any
// other road to the same value may land on the other side. One that a person could type does.
function restsOnRounding({ point, trace }: Run): boolean {
  if (point.values.every(isShort)) return false;
  return [...trace.sides].some((side) => Math.abs((side % 8) - TIE) === 1);
}

function noteOddValues(value: unknown, name: string, trace: Trace, depth = 0) {
  if (typeof value === "object" && value !== null && depth < 8) {
    if (Array.isArray(value)) for (const item of value) noteOddValues(item, name, trace, depth + 1);
    else
      for (const [key, item] of Object.entries(value)) noteOddValues(item, key, trace, depth + 1);
    return;
  }
  trace.work++;
  const isOdd = value == null || (typeof value === "number" && !Number.isFinite(value));
  if (isOdd && !trace.events.includes(`${name} ${value}`)) trace.events.push(`${name} ${value}`);
}
