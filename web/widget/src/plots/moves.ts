// The changes to inputs that moving, adding and removing a point stand for.
import type { ListDomain, Values } from "../domain/domain";
import { axisChanges, grown, withChanges } from "../domain/edits";
import { faults } from "../domain/validate";
import { number } from "../kinds/number";
import type { State } from "../state";
import { roundStep } from "./axis";
import type { Origin } from "./channels";
import type { Drawing } from "./drawing";
import { SIDES, type Side } from "./frame";
import type { Layer } from "./marks/kind";
import { dig, withValue } from "./quantities";

export const sidesOf = ({ mark, columns }: Layer) =>
  SIDES.filter((side) => columns[side] && (mark.drag === true || mark.drag === side));

const originOf = (layer: Layer, side: Side, index: number) =>
  layer.columns[side]?.origin(index) as Origin;

export const currentValue = (input: Values, layer: Layer, side: Side, index: number) =>
  dig(input, originOf(layer, side, index).place) as number;

const isValid = (state: State, input: Values) => !faults(state.bundle.inputs, input).some(Boolean);

function apply(state: State, input: Values) {
  const changed = Object.entries(input).filter(([name, value]) => value !== state.input[name]);
  if (isValid(state, input)) state.change(Object.fromEntries(changed));
}

// The least step that the input takes, and otherwise about this many pixels.
export function stepAt(drawing: Drawing, layer: Layer, side: Side, value: number, pixels: number) {
  const domain = layer.columns[side]?.path?.element;
  const rough = Math.abs(drawing.value(side, drawing.pixel(side, value) + pixels) - value);
  if (domain?.kind === "choice") {
    const gaps = domain.choices.map((choice) => Math.abs(Number(choice) - value));
    return Math.min(...gaps.filter(Boolean));
  }
  const { step, places = 300 } = (domain ?? {}) as { step?: number; places?: number };
  return step ?? Math.max(roundStep(rough), 10 ** -places);
}

// The nearest value that is on the axis and in the input's domain.
function snapped(drawing: Drawing, layer: Layer, side: Side, wanted: number, input: Values) {
  const domain = layer.columns[side]?.path?.element;
  const [low, high] = drawing.scene.fixed[side] ?? [-Infinity, Infinity];
  const value = Math.min(Math.max(wanted, low), high);
  if (domain?.kind === "choice") {
    const away = (choice: unknown) => Math.abs(Number(choice) - value);
    return Number(domain.choices.toSorted((a, b) => away(a) - away(b))[0]);
  }
  if (!domain || !("log" in domain)) return value;
  const step = stepAt(drawing, layer, side, value, 0.8);
  const start = domain.step ? (domain.min ?? 0) : 0;
  const round = +(start + Math.round((value - start) / step) * step).toPrecision(12);
  return number.clamp?.(domain, Math.abs(round) < step / 1e6 ? 0 : round, input) as number;
}

type Target = Partial<Record<Side, number>>;

// Each side moves if it can, so a point slides along a neighbour that it may not pass.
export function move(state: State, drawing: Drawing, layer: Layer, index: number, to: Target) {
  let { input } = state;
  for (const side of sidesOf(layer)) {
    const { path, place } = originOf(layer, side, index);
    if (to[side] === undefined || dig(input, place) === undefined) continue;
    const value = snapped(drawing, layer, side, to[side], input);
    const quantity = { label: "", path: place, lists: path.lists };
    const moved = withValue(state.bundle.inputs, input, quantity, value);
    if (isValid(state, moved)) input = moved;
  }
  apply(state, input);
}

// The list whose items are the layer's points, if its length may change.
export function listOf(layer: Layer): ListDomain | undefined {
  const lists = sidesOf(layer).map((side) => {
    const { path, single } = layer.columns[side] ?? {};
    if (!path || single || Array.isArray(layer.mark[side])) return undefined;
    const indexes = path.steps.filter((step) => typeof step !== "string");
    return path.lists[indexes.includes(null) ? indexes.indexOf(null) : indexes.length];
  });
  const [list] = lists;
  const shared = lists.every((each) => each?.length.axis === list?.length.axis);
  return shared && list?.length.min !== list?.length.max && !list?.sum ? list : undefined;
}

function edited(state: State, layer: Layer, edit: Parameters<typeof axisChanges>[3]) {
  const { inputs } = state.bundle;
  const axis = listOf(layer)?.length.axis ?? "";
  return withChanges(inputs, state.input, axisChanges(inputs, state.input, axis, edit));
}

export function add(state: State, drawing: Drawing, layer: Layer, to: Target) {
  const column = layer.columns[listOf(layer)?.orderings.length ? "x" : sidesOf(layer)[0]];
  const count = column?.values.length ?? 0;
  const sorted = listOf(layer)?.orderings.some((ordering) => ordering.sorted);
  const before = column?.values.filter((value) => Number(value) <= Number(to.x)).length ?? 0;
  const index = sorted ? before : count;
  let input = edited(state, layer, (items, list) =>
    items.toSpliced(index, 0, grown(list, items, items.length + 1, state.input)[items.length]),
  );
  // Both sides at once: the new item may be valid only when it is in its place.
  for (const side of sidesOf(layer)) {
    const { path, place } = originOf(layer, side, index);
    if (dig(input, place) === undefined) return;
    const value = snapped(drawing, layer, side, Number(to[side]), input);
    input = withValue(
      state.bundle.inputs,
      input,
      { label: "", path: place, lists: path.lists },
      value,
    );
  }
  apply(state, input);
}

export function remove(state: State, layer: Layer, index: number) {
  if (listOf(layer))
    apply(
      state,
      edited(state, layer, (items) => items.toSpliced(index, 1)),
    );
}
