// Buttons laid over the points that can be dragged. They outlive each drawing, and so does the focus.
import { h, setText } from "../dom";
import type { State } from "../state";
import type { Chart } from "./chart";
import type { Drawing } from "./drawing";
import type { Side } from "./frame";
import type { Item } from "./marks/kind";
import { add, currentValue, listOf, move, remove, sidesOf, stepAt } from "./moves";
import { factsOf } from "./pointing";

const KEYS: Record<string, [Side, number]> = {
  ArrowLeft: ["x", -1],
  ArrowRight: ["x", 1],
  ArrowDown: ["y", -1],
  ArrowUp: ["y", 1],
};
const PIXELS_A_PRESS = 5;
const CURSORS: Record<string, string> = { x: "ew-resize", y: "ns-resize" };

const between = (low: number, value: number, high: number) => Math.min(Math.max(value, low), high);

// A point that is beyond the axes keeps its handle at their edge, so it can be brought back.
function positionOf({ pixel, frame }: Drawing, { x, y }: Item): [number, number] {
  const { left, right, top, bottom } = frame;
  return [
    x === undefined ? right - 14 : between(left, pixel("x", x), right),
    y === undefined ? top + 14 : between(top, pixel("y", y), bottom),
  ];
}

// `at` is the mark's position in its plot.
export function dragging(state: State, chart: Chart, at: number): () => void {
  const handles: HTMLButtonElement[] = [];
  const group = h("div", { className: "handles" });
  const hint = h("span");
  chart.holder.append(group);
  if (!chart.notes.querySelector("span")) chart.notes.prepend(hint);
  const now = () => {
    const drawing = chart.drawing as Drawing;
    return { drawing, layer: drawing.scene.layers[at] };
  };
  const valuesAt = (x: number, y: number) => {
    const { value, frame } = now().drawing;
    const { left, right, top, bottom } = frame;
    return { x: value("x", between(left, x, right)), y: value("y", between(top, y, bottom)) };
  };

  const makeHandle = (slot: number) => {
    const handle = h("button", { type: "button", className: "handle" });
    const item = () => now().layer.items[slot];
    let follow: ((event: PointerEvent) => void) | undefined;
    handle.onpointerdown = (event) => {
      if (event.button !== 0) return;
      const pointOf = chart.measure();
      const [fromX, fromY] = pointOf(event);
      const [px, py] = positionOf(now().drawing, item());
      follow = (moved) => {
        const [x, y] = pointOf(moved);
        const to = valuesAt(px + x - fromX, py + y - fromY);
        move(state, now().drawing, now().layer, item().index, to);
      };
      chart.frozen = true;
      handle.setPointerCapture(event.pointerId);
    };
    handle.onpointermove = (event) => {
      if (chart.drawing) follow?.(event);
    };
    handle.onlostpointercapture = () => {
      follow = undefined;
      chart.frozen = false;
      chart.redraw();
    };
    handle.ondblclick = (event) => {
      event.stopPropagation();
      remove(state, now().layer, item().index);
    };
    handle.onkeydown = (event) => {
      const { drawing, layer } = now();
      const { index } = item();
      if (event.key === "Delete" || event.key === "Backspace") remove(state, layer, index);
      if (!Object.hasOwn(KEYS, event.key)) return;
      event.preventDefault();
      const [asked, direction] = KEYS[event.key];
      const side = sidesOf(layer).includes(asked) ? asked : sidesOf(layer)[0];
      const value = currentValue(state.input, layer, side, index);
      const step = stepAt(drawing, layer, side, value, PIXELS_A_PRESS) * (event.shiftKey ? 10 : 1);
      move(state, drawing, layer, index, { [side]: value + direction * step });
    };
    return group.appendChild(handle);
  };

  chart.holder.addEventListener("dblclick", (event) => {
    if (!chart.drawing || !hint.isConnected) return;
    const { drawing, layer } = now();
    if (listOf(layer) && event.target instanceof SVGElement)
      add(state, drawing, layer, valuesAt(...chart.pointOf(event)));
  });

  return () => {
    const items = chart.drawing ? now().layer.items : [];
    const hadFocus = group.matches(":focus-within");
    for (const spare of handles.splice(items.length)) spare.remove();
    if (hadFocus && !group.matches(":focus-within")) handles.at(-1)?.focus();
    if (!chart.drawing) return;
    const { drawing, layer } = now();
    const words = listOf(layer) ? "Drag. Double-click adds or removes." : "Drag a circled point.";
    setText(hint, words);
    items.forEach((item, slot) => {
      handles[slot] ??= makeHandle(slot);
      const [x, y] = positionOf(drawing, item);
      const { style } = handles[slot];
      handles[slot].hidden = !Number.isFinite(x + y);
      style.translate = `${x}px ${y}px`;
      style.color = layer.colour(item);
      style.cursor = CURSORS[sidesOf(layer).join("")] ?? "";
      const name = (layer.mark.label ?? "Point") + (items.length > 1 ? ` ${slot + 1}` : "");
      const where = factsOf(drawing.scene, { layer, item }).map((fact) => fact.join(" "));
      const label = `${name}: ${where.join(", ")}. Move with the arrow keys.`;
      handles[slot].setAttribute("aria-label", label);
    });
  };
}
