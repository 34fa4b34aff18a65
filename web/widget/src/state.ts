// One widget's inputs, code and outcome. Controls and panels change it, and listen to it.
import { runSnippet } from "./engine/engine";
import type { Bundle, Outcome, Run, Values } from "./types";
import { faults } from "./validate";

// input: a value changed.  replace: it changed from outside its control.  outcome: a run ended.
// code: the editor's text changed.  select: a name in the flow was picked.
// outdated: the service has a newer version of the example.
type Change = "input" | "replace" | "outcome" | "code" | "select" | "outdated";

export class State {
  input: Values = {};
  faults: string[] = [];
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
    const chosen = this.bundle.inputs.map(({ name, default: usual }) => [
      name,
      Object.hasOwn(given, name) ? given[name] : usual,
    ]);
    return Object.fromEntries(chosen);
  }

  load(given: Values) {
    this.input = structuredClone(this.completed(given));
    this.emit("replace");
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
    this.faults = faults(this.bundle, this.input);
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
