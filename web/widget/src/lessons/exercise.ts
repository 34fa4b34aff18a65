// Adds to an exercise the box for an answer, which is judged by running the example.
import { all, button, find, h } from "../dom";
import type { NumberDomain, Values } from "../domain/domain";
import { read, resolve } from "../domain/paths";
import { faults } from "../domain/validate";
import { toNumber } from "../format";
import { fillSlot } from "../slots";
import type { State } from "../state";
import type { Outcome } from "../types";
import { drawInputs } from "./drawing";
import { isRight, type Precision, precisionOf, readings, type Task } from "./judging";
import { sourcesOf } from "./values";
import { exerciseTextAt } from "./wording";

const MOST_DRAWS = 300;
const UNREADABLE = "That is not a number. Write one like 0.25, 1/4 or 2.5e-1.";

export function exercise(state: State, task: Task) {
  const { root, bundle } = state;
  const asked = resolve(bundle, task.ask);
  const precision = precisionOf(task, asked.element as NumberDomain | undefined);
  const start = state.completed(task.input);
  const answer = find<HTMLDetailsElement>(root, ".answer");
  const box = h("input", { autocomplete: "off", spellcheck: false });
  const verdict = h("p", { role: "status", className: "verdict" });
  let inputs = start;

  const run = async (input: Values) => (await state.run(state.source, { inputs: [input] }))[0];
  const resultOf = ({ error, result }: Outcome) =>
    error ? Number.NaN : (toNumber(read(asked, { result })) ?? Number.NaN);
  const say = (text: string, kind = "") => {
    verdict.textContent = text;
    verdict.dataset.kind = kind;
  };

  const judge = async () => {
    const [typed, judged] = [box.value, inputs];
    const { unit } = asked.field;
    const bare = unit && typed.trim().endsWith(unit) ? typed.trim().slice(0, -unit.length) : "";
    const meant = [...readings(typed), ...readings(bare)];
    if (!meant.length) return say(typed.trim() ? UNREADABLE : "Type an answer first.");
    const outcome = await run(judged);
    const usual = judged === start ? outcome : await run(start);
    if (typed !== box.value || judged !== inputs) return;
    if (outcome.error) return say(outcome.error.message);
    const [result, scale] = [resultOf(outcome), Math.abs(resultOf(usual)) || 0];
    const matches = (value: number, to = precision) => isRight(value, result, to, scale);
    if (meant.some((value) => matches(value))) say("Right.", "right");
    else if (precision.places !== 0 && meant.some((value) => matches(value, { digits: 2 })))
      say(`Close. Give it ${inWords(precision)}.`, "wrong");
    else if (meant.some((value) => matches(value / 100)))
      say("Not quite. If that is a percentage, add the % sign.", "wrong");
    else say("Not right. Try again, or show the answer.", "wrong");
  };

  const renew = async () => {
    for (let draws = 0; draws < MOST_DRAWS; draws++) {
      const input = drawInputs(bundle.inputs, start, task.vary);
      const isSame = JSON.stringify(input) === JSON.stringify(inputs);
      if (isSame || faults(bundle.inputs, input).some(Boolean)) continue;
      const outcome = await run(input);
      if (outcome.error && (outcome.outdated || outcome.status === "unavailable"))
        return say(outcome.error.message);
      if (!Number.isFinite(resultOf(outcome))) continue;
      inputs = input;
      const sources = sourcesOf(state, { source: { ...state.source, input }, outcome });
      for (const slot of all(root, "[data-val]:not([data-of])"))
        fillSlot(slot, exerciseTextAt(bundle, sources, slot.dataset.val ?? "", task));
      answer.open = false;
      box.value = "";
      return say("");
    }
    say("No other numbers were found that suit this example.");
  };

  box.oninput = () => say("");
  box.onkeydown = (event) => {
    // The page's own shortcuts, such as / for search, are not meant.
    event.stopPropagation();
    if (event.key === "Enter") judge();
  };
  const unit = asked.field.unit ? ` (${asked.field.unit})` : "";
  const controls = h(
    "div",
    { className: "row" },
    h("label", {}, `Your answer${unit}`, box),
    button("Check", judge),
    task.vary.length ? button("New numbers", renew) : "",
    h("small", {}, inWords(precision)),
  );
  find(root, ".attempt").replaceChildren(controls, verdict);
}

function inWords({ digits, places }: Precision): string {
  if (digits) return `to ${digits} significant digit${digits === 1 ? "" : "s"}`;
  return places ? `to ${places} decimal place${places === 1 ? "" : "s"}` : "a whole number";
}
