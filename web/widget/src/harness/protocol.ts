// What a host and the harness say to each other. Python's side is in sandbox/protocol.py,
// sandbox/harness_source.py and program.py.

export interface Limits {
  resultBytes: number;
  logLines: number;
  // Built-ins are left open to change, and the host uses the realm for one request.
  ownRealm?: boolean;
  // Dates follow the host's time zone.
  localTime?: boolean;
  messages: { timeout: string; memory: string; result: string; logs: string };
}

export type Input = Record<string, unknown>;
export type Tables = Record<string, unknown[]>;

export interface Tolerance {
  rtol: number;
  atol: number;
}

export interface Module {
  id: string;
  code: string;
  // For each specifier: the module that it leads to, or why there is none.
  requires: Record<string, string>;
  missing: Record<string, string>;
  lazy: boolean;
  // One of the author's files, as it was written.
  source: string | null;
}

export interface Program {
  key: string;
  code: string;
  dataKey: string;
  // Left out for a harness that already has the tables under `dataKey`.
  tables?: Tables;
  // The module for each specifier that the code may import.
  imports: Record<string, string>;
  chunkKeys: string[];
  // Those that the harness does not have yet, by key.
  chunks?: Record<string, Module[]>;
  claims: string[];
  requirements: { says: string; holds: string }[];
  tolerance: Tolerance;
  seeded: boolean;
}

export interface Request {
  key: string;
  inputs: Input[];
  // What the key stands for, from now on.
  program?: Program;
  // Drop all earlier programs, and all data and modules but this program's.
  forget?: boolean;
  // Judge the program's claims.
  claims?: boolean;
  // Variables whose last values are to be reported.
  watch?: string[];
  // Find the place of the first input's error. See locate.ts.
  locate?: boolean;
  // The most outcomes in one reply.
  partSize?: number;
}

// Keys with their usual values are left out.
export interface Outcome {
  status?: string;
  result?: unknown;
  // A line of 0 means that the host should ask again with `locate`.
  error?: { message: string; fields?: Record<string, string> } & Place;
  // The snippet threw on purpose.
  rejected?: boolean;
  // A requirement gave neither true nor false.
  undecided?: boolean;
  // It may have failed only because built-ins are frozen, so the host tries it with `ownRealm`.
  wantsOwnRealm?: boolean;
  logs?: string[];
  claims?: (boolean | string)[];
  values?: (string | null)[];
}

// What to change in an error, once it has been located.
export interface Place {
  line?: number | null;
  column?: number;
  // The module that the line is in, if not the snippet.
  file?: string;
  message?: string;
}

export interface Reply {
  // ready: the harness takes another request.
  // more: so it does, but resume() would give further outcomes for this one.
  // discard: a run changed a built-in for good, so this realm must not be used again.
  next: "ready" | "more" | "discard";
  // For the next inputs, in order.
  outcomes: Outcome[];
  place?: Place;
}

// Given each line as JSON as soon as it is logged, since the run may never end.
export type LogListener = (line: string, isFirst: boolean) => void;

// Requests and replies cross as JSON. In place of a reply, null means that promise callbacks may
// be waiting: the host lets them run, and then takes the reply from settle().
export interface Harness {
  run(request: string): string | null;
  resume(): string | null;
  // The host calls this with the engine's line and column when run() throws.
  uncaught(line: number, column: number): string | null;
  settle(): string;
}
