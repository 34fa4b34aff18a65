// Any numeric result against any numeric input, with the other inputs held where they are.
import { find, h, options, row } from "../dom";
import { entries, toNumber } from "../format";
import type { State } from "../state";
import type { Input, Outcome, Values } from "../types";
import { faults } from "../validate";
import { chartHolder } from "./chart";
import { caption } from "./declared";

const POINTS = 100;
const MOST_ITEMS = 50;

// One number: a scalar, or an item of a list.
interface Place {
  label: string;
  path: (string | number)[];
}

function places(label: string, value: unknown, path: Place["path"]): Place[] {
  if (!Array.isArray(value)) return toNumber(value) === undefined ? [] : [{ label, path }];
  const inner = value
    .slice(0, MOST_ITEMS)
    .flatMap((item, i) => places(`${label} [${i + 1}]`, item, [...path, i]));
  return inner.slice(0, MOST_ITEMS);
}

const dig = (from: unknown, path: Place["path"]) =>
  path.reduce((value, key) => (value as Record<string, unknown> | undefined)?.[key], from);

function positions(spec: Input, now: number): number[] {
  if (spec.choices) return spec.choices as number[];
  const reach = Math.max(2 * Math.abs(now), 5);
  const low = spec.min ?? now - reach;
  const high = spec.max ?? (spec.sums_to || now + reach);
  const spread = Array.from({ length: POINTS + 1 }, (_, i) => {
    const value = low * (1 - i / POINTS) + high * (i / POINTS);
    return Math.min(
      Math.max(spec.type === "integer" ? Math.round(value) : +value.toPrecision(12), low),
      high,
    );
  });
  return [...new Set(spread)];
}

function withValue(input: Values, spec: Input, path: Place["path"], value: number): Values {
  const copy = structuredClone(input);
  const holder = dig(copy, path.slice(0, -1)) as number[];
  const at = path.at(-1) as number;
  if (spec.sums_to !== undefined) {
    // The other shares give way in proportion.
    const others = spec.sums_to - holder[at];
    const left = spec.sums_to - value;
    holder.forEach((share, i) => {
      holder[i] = others ? (share / others) * left : left / (holder.length - 1);
    });
  }
  holder[at] = value;
  return copy;
}

function picker(label: string): [HTMLElement, (found: Place[]) => Place | undefined] {
  const select = h("select");
  let listed = "";
  const pick = (found: Place[]) => {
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
    const results = (entries(result) ?? []).flatMap(([name, value]) =>
      places(
        caption(bundle.results.find((spec) => spec.name === name) ?? ({ name } as Input)),
        value,
        [name],
      ),
    );
    const y = pickResult(
      [...results, ...places("result", result, [])].sort((a, b) => a.path.length - b.path.length),
    );
    const x = pickInput(
      bundle.inputs.flatMap((spec) => places(caption(spec), state.input[spec.name], [spec.name])),
    );
    note.textContent = x && y ? "" : "This needs an input and a result that are numbers.";
    const spec = bundle.inputs.find(({ name }) => name === x?.path[0]);
    if (!x || !y || !spec) return show();
    const now = dig(state.input, x.path) as number;
    const xs = positions(spec, now).filter(
      (value) => !faults(bundle, withValue(state.input, spec, x.path, value)).some(Boolean),
    );
    const inputs = xs.map((value) => withValue(state.input, spec, x.path, value));
    // Dragging the input on the axis only moves the mark.
    const key = JSON.stringify([inputs[0], xs, x.path, state.code]);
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
      kind: spec.choices || (spec.type === "integer" && xs.length < 25) ? "scatter" : "line",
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
