// One widget's inputs, code and outcome. Controls and panels change it, and listen to it.

import type { Values } from "./domain/domain";
import { completed, withChanges } from "./domain/edits";
import { type Fault, faults } from "./domain/validate";
import { runSnippet } from "./engine/engine";
import type { Bundle, Outcome, Run } from "./types";

// input: a value changed.  replace: it changed from outside its control.  outcome: a run ended.
// code: the editor's text changed.  select: a name in the flow was picked.
// outdated: the service has a newer version of the example.
type Change = "input" | "replace" | "outcome" | "code" | "select" | "outdated";

export class State {
  input: Values = {};
  faults: (Fault | undefined)[] = [];
  // The edited code that gives the results, and the text in the editor, which may be ahead of it.
  code?: string;
  draft: string;
  outcome: Outcome = {};
  watch?: string[];
  fullDigits = false;
  outdated = false;
  lines: number[] = [];
  // Counts changes to inputs and code, so that a late reply can be told from a current one.
  version = 0;
  #listeners: [Change, () => void][] = [];
  // What the reader last chose for each input, before a bound or a length moved it.
  #wanted: Values = {};
  #busyWith?: object;

  constructor(
    readonly id: string,
    readonly bundle: Bundle,
    readonly root: HTMLElement,
  ) {
    this.draft = bundle.program.code;
  }

  get valid() {
    return !this.faults.some(Boolean);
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
    const differs = ([name, value]: [string, unknown]) =>
      JSON.stringify(value) !== JSON.stringify(usual[name]);
    return Object.fromEntries(Object.entries(this.input).filter(differs));
  }

  // Inputs that are left out take their defaults.
  completed(given: Values): Values {
    const { inputs } = this.bundle;
    const whole = completed(inputs, given) as Values;
    return Object.fromEntries(inputs.fields.map(({ name }) => [name, whole[name]]));
  }

  load(given: Values) {
    this.input = this.#wanted = structuredClone(this.completed(given));
    this.emit("replace");
    this.update();
  }

  // Inputs that name a changed one as a bound or a length follow it.
  change(changes: Values) {
    this.#wanted = { ...this.#wanted, ...changes };
    this.input = withChanges(this.bundle.inputs, this.input, changes, this.#wanted);
    this.update();
  }

  edit(text: string) {
    this.draft = text;
    this.emit("code");
  }

  markOutdated() {
    if (this.outdated) return;
    this.outdated = true;
    this.emit("outdated");
  }

  runDraft() {
    this.code = this.draft === this.bundle.program.code ? undefined : this.draft;
    // The code before may be in an endless loop, and is not waited for.
    this.#busyWith = undefined;
    this.emit("code");
    this.update();
  }

  run(run: Run) {
    return runSnippet(this.id, this.bundle, { ...run, code: this.code });
  }

  // One run at a time. Changes made meanwhile become a single run of the newest.
  async update() {
    this.version++;
    this.faults = faults(this.bundle.inputs, this.input);
    this.emit("input");
    if (this.#busyWith) return;
    const turn = {};
    this.#busyWith = turn;
    for (let ran = 0; ran !== this.version && this.valid; ) {
      ran = this.version;
      const inputs = [structuredClone(this.input)];
      const [outcome] = await this.run({ inputs, claims: true, watch: this.watch });
      if (this.#busyWith !== turn) return;
      if (outcome.outdated) this.markOutdated();
      this.outcome = outcome;
      this.emit("outcome");
    }
    this.#busyWith = undefined;
  }
}
