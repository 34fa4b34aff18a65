// A scene on screen, with its legend, tooltip and table. It is drawn again when its width changes.
import { all, h } from "../dom";
import { type Drawing, draw } from "./drawing";
import type { Ranges } from "./frame";
import { legend } from "./legend";
import { factsOf, hitAt, nameOf } from "./pointing";
import type { Scene } from "./scene";
import { tablesOf } from "./table";

export class Chart {
  drawing?: Drawing;
  // While a point is dragged, the axes must not move under it.
  frozen = false;
  onDraw?: () => void;
  #scene?: Scene;
  #explained = 0;
  #held?: Ranges;
  #width = 0;
  #drawn: Element[] = [];
  #tip = h("div", { className: "tip", hidden: true });
  #tables = h("div");
  #fold = h("details", {}, h("summary", {}, "As a table"), this.#tables);
  // Under the chart, for anything more that is said of it.
  notes = h("div", { className: "notes quiet" }, this.#fold);

  constructor(readonly holder: HTMLElement) {
    holder.append(this.#tip);
    holder.after(this.notes);
    this.#fold.ontoggle = () => this.#fillTables();
    holder.onpointermove = holder.onpointerdown = (event) => this.#point(event);
    holder.onpointerleave = ({ pointerType }) => {
      if (pointerType !== "touch") this.#tip.hidden = true;
    };
    new ResizeObserver(([{ contentRect }]) => {
      if (Math.floor(contentRect.width) === this.#width) return;
      this.#width = Math.floor(contentRect.width);
      requestAnimationFrame(() => this.redraw());
    }).observe(holder);
  }

  show(scene?: Scene, explained = 0) {
    [this.#scene, this.#explained] = [scene, explained];
    this.redraw();
  }

  // The next drawing fits its axes afresh.
  release() {
    this.#held = undefined;
  }

  redraw() {
    const room = { width: this.#width, held: this.#held, frozen: this.frozen };
    this.drawing = this.#scene && room.width ? draw(this.#scene, room, this.drawing) : undefined;
    this.#held = this.drawing?.frame.fitted ?? this.#held;
    const parts = this.drawing ? [this.drawing.svg, legend(this.drawing, this.#explained)] : [];
    const [svg, key] = this.#drawn;
    if (svg !== parts[0] || !key?.isEqualNode(parts[1])) {
      const stills = parts.length ? all(this.holder, ".still") : [];
      for (const element of [...this.#drawn, ...stills]) element.remove();
      this.holder.prepend(...parts);
      this.#drawn = parts;
    }
    this.#tip.hidden = true;
    this.#fillTables();
    this.onDraw?.();
  }

  // Gives a function from an event to the drawing's pixels, whatever the page has scaled it by.
  // A drag measures once, since each measuring forces a layout.
  measure() {
    const { left, top, width } = this.holder.getBoundingClientRect();
    const [x, y, scale] = [left + scrollX, top + scrollY, width / this.holder.offsetWidth];
    return ({ pageX, pageY }: MouseEvent): [number, number] => [
      (pageX - x) / scale,
      (pageY - y) / scale,
    ];
  }

  pointOf(event: MouseEvent) {
    return this.measure()(event);
  }

  #fillTables() {
    this.#tables.replaceChildren(...(this.#fold.open && this.#scene ? tablesOf(this.#scene) : []));
  }

  #point(event: PointerEvent) {
    const tip = this.#tip;
    tip.hidden = true;
    if (!this.drawing || this.frozen) return;
    const [x, y] = this.pointOf(event);
    const hit = hitAt(this.drawing, x, y);
    tip.hidden = !hit;
    this.holder.classList.toggle("pickable", Boolean(hit?.layer.mark.pick));
    if (!hit || !this.#scene) return;
    const facts = factsOf(this.#scene, hit).map(([name, fact]) => h("div", {}, `${name}: ${fact}`));
    tip.replaceChildren(h("b", {}, nameOf(hit)), ...facts);
    const left = x + 14 + tip.offsetWidth < this.#width ? x + 14 : x - 14 - tip.offsetWidth;
    tip.style.left = `${Math.max(left, 0)}px`;
    tip.style.top = `${Math.max(y - tip.offsetHeight - 8, 0)}px`;
  }
}
