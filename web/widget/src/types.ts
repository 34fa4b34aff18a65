// What the service, or a static build, sends. See publishing/widget.py.

import type { RecordDomain, Values } from "./domain/domain";
import type { Outcome as HarnessOutcome, Program } from "./harness/protocol";
import type { Plot } from "./plots/plot";

export interface Step {
  name: string;
  kind: "input" | "data" | "constant" | "function" | "calculated" | "result";
  uses: string[];
  lines: number[];
}

export interface Limits {
  seconds: number;
  messages: { timeout: string };
}

export interface Bundle {
  // The hash of the formulet.js that this bundle was made for.
  release: string;
  fingerprint: string;
  html: string;
  page: string;
  inputs: RecordDomain;
  results: RecordDomain;
  cases: { name: string; input: Values }[];
  plots: Plot[];
  flow: Step[];
  program: Program;
  limits: Limits;
  service: { edits: boolean } | null;
}

// Values stay as they travel, tags and all: format.ts reads them.
export interface Outcome extends HarnessOutcome {
  // The service now has another version of the example, and did not run this one.
  outdated?: boolean;
  // The snippet could not be run, and is worth trying again after this long.
  retrySeconds?: number;
  verdict?: Verdict;
}

export interface Difference {
  path: string;
  message: string;
  javascript?: unknown;
  python?: unknown;
}

export interface Verdict {
  agrees: boolean;
  // They differ by rounding, and by nothing else.
  rounding?: boolean;
  differences: Difference[];
}

export interface Run {
  inputs: Values[];
  code?: string;
  claims?: boolean;
  watch?: string[];
}

export interface Check {
  pending?: boolean;
  fingerprint: string;
  passed: boolean;
  compared: number;
  exhaustive: boolean;
  facts?: [label: string, text: string][];
  findings?: { lines: string[]; input: Values | null }[];
}
