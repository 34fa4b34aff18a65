// Any numeric result against any numeric input, with the other inputs held where they are.
import { h, options, panelOf, row } from "../dom";
import type { RecordDomain } from "../domain/domain";
import { faults } from "../domain/validate";
import { pause } from "../engine/retry";
import { entries, toNumber } from "../format";
import { show } from "../show";
import type { Evaluation, Source, State } from "../state";
import type { Outcome } from "../types";
import { gaps, runAll } from "./batch";
import { Chart } from "./chart";
import type { Mark } from "./plot";
import { dig, type Quantity, quantities, sweptValues, withValue } from "./quantities";
import { sceneOf } from "./scene";

// `chosen` takes the place of the reader's choice.
type Pick = (found: Quantity[], chosen?: Quantity) => Quantity | undefined;

// How many inputs are tried, in looking for a result that varies.
const MOST_PROBED = 8;
const NO_FIELDS: RecordDomain = { kind: "record", fields: [], wanted: "" };

function picker(label: string): [HTMLElement, Pick] {
  const select = h("select");
  let listed = "";
  const pick: Pick = (found, chosen) => {
    const labels = found.map((place) => place.label);
    if (labels.length && labels.join() !== listed) {
      const before = select.selectedOptions[0]?.textContent ?? "";
      select.replaceChildren(...options(labels));
      select.selectedIndex = Math.max(labels.indexOf(before), 0);
      listed = labels.join();
    }
    if (chosen) select.selectedIndex = found.indexOf(chosen);
    return found[select.selectedIndex];
  };
  return [h("label", {}, label, select), pick];
}

const sweptInputs = ({ bundle }: State, { input }: Source, x: Quantity) =>
  sweptValues(x, dig(input, x.path) as number, input)
    .map((value) => withValue(bundle.inputs, input, x, value))
    .filter((each) => !faults(bundle.inputs, each).some(Boolean));

// The first input that moves a result, and the first result that it moves.
async function varyingPair(state: State, source: Source, xs: Quantity[], ys: Quantity[]) {
  for (const x of xs.slice(0, MOST_PROBED)) {
    const inputs = sweptInputs(state, source, x);
    const few = new Set([0, 0.3, 0.6, 1].map((at) => Math.round(at * (inputs.length - 1))));
    const outcomes = await runAll(
      state,
      source,
      inputs.filter((_, i) => few.has(i)),
      () => true,
    );
    if (outcomes.some(({ status }) => status === "timeout" || status === "unavailable")) break;
    const y = ys.find(({ path }) => {
      const seen = outcomes.flatMap(({ result }) => toNumber(dig(result, path)) ?? []);
      return seen.some((value) => Math.abs(value - seen[0]) > 1e-9 * Math.abs(value));
    });
    if (y) return { x, y };
  }
  return undefined;
}

export function sweepPanel(state: State) {
  const { bundle } = state;
  const panel = panelOf(state.root, "sweep");
  const [resultMenu, pickResult] = picker("Plot");
  const [inputMenu, pickInput] = picker("against");
  const holder = h("div", { className: "chart" });
  const note = h("p", { className: "quiet" });
  panel.append(row(resultMenu, inputMenu), holder, note);
  const chart = new Chart(holder);
  let opened = false;
  let swept = { key: "", outcomes: [] as Outcome[] };
  const clear = (why = "") => {
    note.textContent = why;
    chart.show();
  };

  const draw = async ({ source, outcome: { result, error } }: Evaluation) => {
    if (!panel.open) return clear();
    if (error) return clear("There is no result to plot.");
    const results = (entries(result) ?? []).flatMap(([name, value]) => {
      const field = bundle.results.fields.find((each) => each.name === name);
      return quantities(field ?? { name }, value);
    });
    const bare = entries(result) ? [] : quantities({ name: "result" }, result, []);
    const across = bundle.inputs.fields.flatMap((field) =>
      quantities(field, source.input[field.name]),
    );
    const up = [...results, ...bare].sort((a, b) => a.path.length - b.path.length);
    const first = opened ? undefined : await varyingPair(state, source, across, up);
    opened = true;
    const [x, y] = [pickInput(across, first?.x), pickResult(up, first?.y)];
    if (!x || !y) return clear("This needs an input and a result that are numbers.");
    const now = dig(source.input, x.path) as number;
    const inputs = sweptInputs(state, source, x);
    const xs = inputs.map((input) => dig(input, x.path) as number);
    // Dragging the input on the axis only moves the mark.
    const key = JSON.stringify([inputs[0], inputs.at(-1), xs, x.path, source.code]);
    if (key !== swept.key) {
      const isWanted = () => panel.open && state.source.code === source.code;
      const outcomes = await runAll(state, source, inputs, isWanted);
      if (!isWanted()) return clear();
      const last = outcomes.at(-1);
      if (last?.status === "unavailable") {
        if (last.retrySeconds !== undefined)
          pause(panel, 3, last.retrySeconds).then(() => redraw());
        return clear(last.error?.message);
      }
      swept = { key, outcomes };
    }
    const read = (from: unknown) => toNumber(dig(from, y.path)) ?? Number.NaN;
    note.textContent = gaps(swept.outcomes, xs.length);
    const isDiscrete =
      x.domain?.kind === "choice" || (x.domain?.kind === "integer" && xs.length < 25);
    const points = xs.map((at, i) => ({ x: at, y: read(swept.outcomes[i]?.result) }));
    const here = { x: now, y: read(result) };
    // The curve goes through the current value, even if that is between two steps.
    const curve = xs.includes(now) ? points : [...points, here].sort((a, b) => a.x - b.x);
    const marks: Mark[] = [
      { kind: isDiscrete ? "points" : "line", x: "curve.x", y: "curve.y" },
      { kind: "points", x: "here.x", y: "here.y", shape: "ring" },
    ];
    const isLog = Boolean(x.domain && "log" in x.domain && x.domain.log);
    const plot = { marks, x_label: x.label, y_label: y.label, log_x: isLog };
    const declared = { inputs: NO_FIELDS, results: NO_FIELDS };
    const explained = xs.length - swept.outcomes.filter((each) => !each.error).length;
    chart.show(sceneOf(plot, declared, { data: { curve, here: [here] } }), explained);
  };
  const redraw = show(state, panel, draw);
  panel.ontoggle = redraw;
  panel.onchange = () => {
    chart.release();
    redraw();
  };
}
