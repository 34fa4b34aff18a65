// One widget's inputs, code and last run. Controls change it; panels draw it through show.ts.

import type { Values } from "./domain/domain";
import { completed, withChanges } from "./domain/edits";
import { type Fault, faults } from "./domain/validate";
import { runSnippet } from "./engine/engine";
import { pause } from "./engine/retry";
import type { Site } from "./engine/site";
import { isRecord } from "./format";
import type { Bundle, Outcome, Run } from "./types";

// All that a result depends on. It is never altered: each change makes a new one, so `===` tells
// whether something came from the current one.
export interface Source {
  readonly input: Values;
  // Undefined for the stored snippet.
  readonly code?: string;
  // The version of the example.
  readonly fingerprint: string;
}

export interface Evaluation {
  readonly source: Source;
  readonly outcome: Outcome;
  // The variables that `outcome.values` holds.
  readonly watched: string[];
}

// current: it came from the inputs and the code on screen.
// running: it did not, and what will replace it is on its way.
// stale: it came from earlier inputs, and the present ones are invalid.
// obsolete: as stale, but it came from other code too, or there is nothing yet.
export type Status = "current" | "running" | "stale" | "obsolete";

// input: the source changed.  replace: the inputs changed from outside their controls.
// outcome: a run ended.  digits: "All digits" was switched.  code: the editor's text changed.
// select: a step of the flow was picked.  outdated: the site has a newer version of the example.
type Change = "input" | "replace" | "outcome" | "digits" | "code" | "select" | "outdated";

export class State {
  source: Source;
  faults: (Fault | undefined)[] = [];
  // The last run that ended. Its source may be an earlier one.
  evaluation?: Evaluation;
  // The text in the editor, which may be ahead of the code that runs.
  draft: string;
  // The last edit that was taken out of the editor.
  discarded?: string;
  fullDigits = false;
  outdated = false;
  // The name of the chosen step of the flow.
  selected = "";
  #watched: string[] = [];
  #listeners: [Change, () => void][] = [];
  // What the reader last chose for each input, before a bound or a length moved it.
  #wanted: Values = {};
  #busyWith?: object;
  #failures = 0;

  constructor(
    readonly site: Site,
    readonly id: string,
    readonly bundle: Bundle,
    readonly root: HTMLElement,
  ) {
    this.draft = bundle.program.code;
    this.source = { input: {}, fingerprint: bundle.fingerprint };
  }

  // For controls. Whatever is drawn beside a result takes its inputs from that result's source.
  get input() {
    return this.source.input;
  }

  get valid() {
    return !this.faults.some(Boolean);
  }

  // The editor's text, unless it is the stored snippet.
  get editedDraft() {
    return this.draft === this.bundle.program.code ? undefined : this.draft;
  }

  statusOf(source: Source | undefined): Status {
    if (source === this.source) return "current";
    if (this.valid) return "running";
    return source && source.code === this.source.code ? "stale" : "obsolete";
  }

  on(change: Change, listener: () => void) {
    this.#listeners.push([change, listener]);
  }

  emit(change: Change) {
    for (const [wanted, listener] of this.#listeners) if (wanted === change) listener();
  }

  // The inputs that differ from their defaults.
  get changed(): Values {
    const usual = this.completed({});
    return Object.fromEntries(
      Object.entries(this.input).filter(([name, value]) => !equal(value, usual[name])),
    );
  }

  // Inputs that are left out take their defaults.
  completed(given: Values): Values {
    const { inputs } = this.bundle;
    const whole = completed(inputs, given) as Values;
    return Object.fromEntries(inputs.fields.map(({ name }) => [name, whole[name]]));
  }

  load(given: Values) {
    this.#wanted = structuredClone(this.completed(given));
    this.#setSource({ input: this.#wanted }, "replace");
  }

  // Inputs that name a changed one as a bound or a length follow it.
  change(changes: Values) {
    this.#wanted = { ...this.#wanted, ...changes };
    const input = withChanges(this.bundle.inputs, this.input, changes, this.#wanted);
    // A box reports its value again when it loses the focus, which is no change.
    if (!equal(input, this.input)) this.#setSource({ input });
  }

  edit(text: string) {
    this.draft = text;
    this.emit("code");
  }

  // As `edit`, but an edit that this takes out of the editor is kept.
  replaceDraft(text: string) {
    if (this.editedDraft !== undefined && text !== this.draft) this.discarded = this.draft;
    this.edit(text);
  }

  runDraft() {
    // The code before may be in an endless loop, and is not waited for.
    this.#busyWith = undefined;
    this.#setSource({ code: this.editedDraft }, "code");
  }

  // Asks later runs for these variables' values too. Watching slows a snippet's loops.
  watch(names: string[]) {
    this.#watched = names;
    if (names.length) this.#evaluate();
  }

  select(step: string) {
    this.selected = step;
    this.emit("select");
  }

  markOutdated() {
    if (this.outdated) return;
    this.outdated = true;
    this.emit("outdated");
  }

  // Runs a source's code on other inputs. Gives outcomes for the first of them, and at least one.
  async run({ code }: Source, run: Omit<Run, "code">): Promise<Outcome[]> {
    const outcomes = await runSnippet(this.site, this.id, this.bundle, { ...run, code });
    if (outcomes[0].outdated) this.markOutdated();
    return outcomes;
  }

  #setSource(changes: Partial<Source>, cause?: Change) {
    this.source = { ...this.source, ...changes };
    this.faults = faults(this.bundle.inputs, this.input);
    if (cause) this.emit(cause);
    this.emit("input");
    this.#evaluate();
  }

  // One run at a time. Changes made meanwhile become a single run of the newest.
  async #evaluate() {
    if (this.#busyWith || !this.valid) return;
    const turn = {};
    this.#busyWith = turn;
    const { source } = this;
    const watched = this.#watched;
    const watch = watched.length ? watched : undefined;
    const [outcome] = await this.run(source, { inputs: [source.input], claims: true, watch });
    if (this.#busyWith !== turn) return;
    this.#busyWith = undefined;
    const evaluation = { source, outcome, watched };
    this.evaluation = evaluation;
    this.emit("outcome");
    const lacksValues = this.#watched.length > 0 && this.#watched !== watched;
    if (source !== this.source || lacksValues) this.#evaluate();
    else if (outcome.retrySeconds === undefined) this.#failures = 0;
    else {
      await pause(this.root, this.#failures++, outcome.retrySeconds);
      if (this.evaluation === evaluation) this.#evaluate();
    }
  }
}

function equal(a: unknown, b: unknown): boolean {
  const alike = (Array.isArray(a) && Array.isArray(b)) || (isRecord(a) && isRecord(b));
  if (!alike) return Object.is(a, b);
  const [ours, theirs] = [Object.entries(a as object), b as Record<string, unknown>];
  return (
    ours.length === Object.keys(theirs).length &&
    ours.every(([key, value]) => equal(value, theirs[key]))
  );
}
