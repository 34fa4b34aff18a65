// A vector or a matrix, which can grow as far as its shape allows.
import { button, h, row } from "../dom";
import type { State } from "../state";
import type { Input, Value } from "../types";
import { sum } from "../validate";
import { menu } from "./choice";
import { numberBox } from "./number";
import { switchControl } from "./switch";
import { jsonControl, textControl } from "./text";

const MOST_CELLS = 1000;

function blank(state: State, spec: Input, level: number): Value {
  if (level < spec.depth) {
    const size = spec.shape?.[level] ?? 1;
    const length = typeof size === "string" ? state.bundle.sizes[size].min : size;
    return Array.from({ length }, () => blank(state, spec, level + 1));
  }
  const nearestZero = Math.min(Math.max(0, spec.min ?? 0), spec.max ?? Infinity);
  return spec.choices?.[0] ?? { string: "", boolean: false }[spec.type as string] ?? nearestZero;
}

// Lists that share a size grow and shrink together.
function resize(state: State, owner: Input, axis: number, grow: boolean) {
  const size = owner.shape?.[axis];
  const visit = (spec: Input, list: Value, level: number) => {
    if (!Array.isArray(list)) return;
    if (size ? spec.shape?.[level] === size : spec === owner && level === axis) {
      const share = spec.sums_to !== undefined && level + 1 === spec.depth;
      if (!grow) list.pop();
      else
        list.push(structuredClone((share ? null : list.at(-1)) ?? blank(state, spec, level + 1)));
    }
    for (const item of list) visit(spec, item, level + 1);
  };
  for (const spec of state.bundle.inputs) visit(spec, state.input[spec.name], 0);
  state.load(state.input);
}

export function gridControl(state: State, spec: Input, label: string): HTMLElement[] {
  const { name, depth, type, sums_to: total } = spec;
  const value = state.input[name];
  const rows = (depth > 1 ? value : [value]) as Value[][];
  if (
    depth > 2 ||
    !Array.isArray(rows) ||
    !rows.every(Array.isArray) ||
    rows.flat().length > MOST_CELLS
  ) {
    return jsonControl(spec, value, label, (typed) => {
      state.input[name] = typed;
      state.update();
    });
  }
  const plain = { boolean: switchControl, string: textControl }[type as string] ?? numberBox;
  const lines = rows.map((items, r) =>
    row(
      ...items.flatMap((item, c) => {
        const place = depth > 1 ? `row ${r + 1}, column` : "item";
        return (spec.choices ? menu : plain)(spec, item, `${label}, ${place} ${c + 1}`, (next) => {
          items[c] = next;
          state.update();
        });
      }),
    ),
  );
  const tools = (depth > 1 ? ["row", "column"] : ["item"]).flatMap((noun, axis) => {
    const size = spec.shape?.[axis];
    if (typeof size === "number") return [];
    const { min, max } = size ? state.bundle.sizes[size] : { min: 0, max: Infinity };
    const length = (axis + 1 < depth ? rows : (rows[0] ?? [])).length;
    return [true, false].map((grow) =>
      Object.assign(
        button(`${grow ? "+" : "−"} ${noun}`, () => resize(state, spec, axis, grow)),
        {
          disabled: grow ? length >= max : length <= min,
          title: `${label}: ${grow ? "add" : "remove"} ${noun}`,
        },
      ),
    );
  });
  if (total && type === "number" && !spec.choices) {
    const rescale = () => {
      for (const items of rows) {
        const factor = total / sum(items);
        const scaled = items.map((item) => +((item as number) * factor).toPrecision(12));
        if (Number.isFinite(factor)) items.splice(0, items.length, ...scaled);
      }
      state.load(state.input);
    };
    tools.push(button(`Scale to ${total}`, rescale));
  }
  return [h("div", { className: depth > 1 ? "grid matrix" : "grid" }, ...lines), row(...tools)];
}
