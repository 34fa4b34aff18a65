// What the service, or a static build, sends. See publishing/widget.py.

export type Value = number | boolean | string | Value[];
export type Values = Record<string, Value>;

export interface Quantity {
  name: string;
  type: "number" | "integer" | "boolean" | "string";
  depth: number;
  label?: string;
  unit?: string;
  choices?: Value[];
}

export interface Input extends Quantity {
  default: Value;
  min?: number;
  max?: number;
  step?: number;
  choice_labels?: string[];
  shape?: (number | string)[];
  sums_to?: number;
  // One element's domain in words, and how far a sum may be off.
  wanted: string;
  slack: number;
}

export interface Plot {
  kind: "line" | "bar" | "scatter";
  y: string[];
  title?: string;
  x?: string;
  x_label?: string;
  y_label?: string;
  log_y: boolean;
  line?: string;
  group?: string;
  regions?: string;
  extent?: string;
  mark?: string;
}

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
  fingerprint: string;
  html: string;
  page: string;
  inputs: Input[];
  results: Quantity[];
  sizes: Record<string, { min: number; max: number }>;
  cases: { name: string; input: Values }[];
  plots: Plot[];
  flow: Step[];
  program: { code: string };
  limits: Limits;
  service: { edits: boolean } | null;
}

// Values stay as they travel, tags and all: format.ts reads them.
export interface Outcome {
  result?: unknown;
  logs?: string[];
  status?: string;
  error?: { message: string; line?: number | null; column?: number | null } | null;
  claims?: (boolean | string)[];
  // For each watched variable, its value as JSON.
  values?: (string | null)[];
  // The service now has another version of the example, and did not run this one.
  outdated?: boolean;
  verdict?: { agrees: boolean; differences: { path: string; message: string }[] };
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
  findings?: { lines: string[]; input: Values | null }[];
}
