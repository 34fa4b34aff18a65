// Any numeric result against any numeric input, with the other inputs held where they are.
import { find, h, options, row } from "../dom";
import { faults } from "../domain/validate";
import { entries, toNumber } from "../format";
import type { State } from "../state";
import type { Outcome } from "../types";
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
  const panel = find<HTMLDetailsElement>(state.root, "[data-panel=sweep]");
  const [resultMenu, pickResult] = picker("Plot");
  const [inputMenu, pickInput] = picker("against");
  const [holder, show] = chartHolder();
  const note = h("p", { className: "quiet" });
  panel.append(row(resultMenu, inputMenu), holder, note);
  let swept = { key: "", outcomes: [] as Outcome[] };
  let busy = false;
  let again = false;

  const draw = async () => {
    const { result } = state.outcome;
    const results = (entries(result) ?? []).flatMap(([name, value]) => {
      const field = bundle.results.fields.find((each) => each.name === name);
      return quantities(field ?? { name }, value);
    });
    const bare = entries(result) ? [] : quantities({ name: "result" }, result, []);
    const y = pickResult([...results, ...bare].sort((a, b) => a.path.length - b.path.length));
    const x = pickInput(
      bundle.inputs.fields.flatMap((field) => quantities(field, state.input[field.name])),
    );
    note.textContent = x && y ? "" : "This needs an input and a result that are numbers.";
    if (!x || !y) return show();
    const now = dig(state.input, x.path) as number;
    const inputs = sweptValues(x, now, state.input)
      .map((value) => withValue(bundle.inputs, state.input, x, value))
      .filter((input) => !faults(bundle.inputs, input).some(Boolean));
    const xs = inputs.map((input) => dig(input, x.path) as number);
    // Dragging the input on the axis only moves the mark.
    const key = JSON.stringify([inputs[0], inputs.at(-1), xs, x.path, state.code]);
    if (key !== swept.key) {
      const outcomes: Outcome[] = [];
      while (outcomes.length < xs.length && outcomes.at(-1)?.status !== "timeout") {
        outcomes.push(...(await state.run({ inputs: inputs.slice(outcomes.length) })));
        if (!panel.open) return;
      }
      swept = { key, outcomes };
    }
    const read = (from: unknown) => toNumber(dig(from, y.path)) ?? Number.NaN;
    show({
      kind:
        x.domain?.kind === "choice" || (x.domain?.kind === "integer" && xs.length < 25)
          ? "scatter"
          : "line",
      series: [{ name: y.label, x: xs, y: xs.map((_, i) => read(swept.outcomes[i]?.result)) }],
      xLabel: x.label,
      yLabel: y.label,
      mark: [now, read(result)],
    });
  };
  const refresh = async () => {
    again = true;
    if (busy) return;
    busy = true;
    while (again && panel.open && state.valid) {
      again = false;
      await draw();
    }
    busy = false;
  };
  panel.onchange = panel.ontoggle = refresh;
  state.on("outcome", refresh);
  refresh();
}
