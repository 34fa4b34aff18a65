// Any numeric result against any numeric input, with the other inputs held where they are.
import { h, options, panelOf, row } from "../dom";
import { faults } from "../domain/validate";
import { pause } from "../engine/retry";
import { entries, toNumber } from "../format";
import { show } from "../show";
import type { Evaluation, State } from "../state";
import type { Outcome } from "../types";
import { gaps, runAll } from "./batch";
import { chartHolder } from "./chart";
import { dig, type Quantity, quantities, sweptValues, withValue } from "./quantities";

function picker(label: string): [HTMLElement, (found: Quantity[]) => Quantity | undefined] {
  const select = h("select");
  let listed = "";
  const pick = (found: Quantity[]) => {
    const labels = found.map((place) => place.label);
    if (labels.length && labels.join() !== listed) {
      const before = select.selectedOptions[0]?.textContent ?? "";
      select.replaceChildren(...options(labels));
      select.selectedIndex = Math.max(labels.indexOf(before), 0);
      listed = labels.join();
    }
    return found[select.selectedIndex];
  };
  return [h("label", {}, label, select), pick];
}

export function sweepPanel(state: State) {
  const { bundle } = state;
  const panel = panelOf(state.root, "sweep");
  const [resultMenu, pickResult] = picker("Plot");
  const [inputMenu, pickInput] = picker("against");
  const [holder, drawChart] = chartHolder();
  const note = h("p", { className: "quiet" });
  panel.append(row(resultMenu, inputMenu), holder, note);
  let swept = { key: "", outcomes: [] as Outcome[] };
  const clear = (why = "") => {
    note.textContent = why;
    drawChart();
  };

  const draw = async ({ source, outcome: { result, error } }: Evaluation) => {
    if (!panel.open) return clear();
    if (error) return clear("There is no result to plot.");
    const results = (entries(result) ?? []).flatMap(([name, value]) => {
      const field = bundle.results.fields.find((each) => each.name === name);
      return quantities(field ?? { name }, value);
    });
    const bare = entries(result) ? [] : quantities({ name: "result" }, result, []);
    const y = pickResult([...results, ...bare].sort((a, b) => a.path.length - b.path.length));
    const x = pickInput(
      bundle.inputs.fields.flatMap((field) => quantities(field, source.input[field.name])),
    );
    if (!x || !y) return clear("This needs an input and a result that are numbers.");
    const now = dig(source.input, x.path) as number;
    const inputs = sweptValues(x, now, source.input)
      .map((value) => withValue(bundle.inputs, source.input, x, value))
      .filter((input) => !faults(bundle.inputs, input).some(Boolean));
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
    drawChart({
      kind:
        x.domain?.kind === "choice" || (x.domain?.kind === "integer" && xs.length < 25)
          ? "scatter"
          : "line",
      series: [{ name: y.label, x: xs, y: xs.map((_, i) => read(swept.outcomes[i]?.result)) }],
      xLabel: x.label,
      yLabel: y.label,
      mark: [now, read(result)],
      explained: xs.length - swept.outcomes.filter((each) => !each.error).length,
    });
  };
  const redraw = show(state, panel, draw);
  panel.onchange = panel.ontoggle = redraw;
}
