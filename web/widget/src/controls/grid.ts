// A vector, a matrix or a table, which can grow and shrink as far as its shape allows.
import { button, h, row } from "../dom";
import type { ListDomain, Value } from "../domain/domain";
import { grown } from "../domain/edits";
import { sortedPositions } from "../domain/order";
import { isValid, sum } from "../domain/validate";
import type { Binding, Control, Form } from "./control";
import { cellValue, copiedCells } from "./paste";
import { anySheet, type Sheet, sheetOf } from "./sheet";

const grids = new WeakMap<Element, Grid>();

// Changes only the cells that differ, since making them all again would hold up a drag. Falsy if
// `holder` has no grid, or one of another shape.
export const updateGrid = (holder: Element, value: Value) =>
  grids.get(holder.children[0])?.update(value);

export const gridControl: Control<ListDomain> = (binding) => new Grid(binding).elements();

class Grid {
  readonly #binding: Binding<ListDomain>;
  readonly #form: Form;
  readonly #sheet: Sheet;
  readonly #holders: HTMLElement[][];
  readonly #note = h("small", { className: "refusal", role: "alert" });
  #rows: Value[][];

  constructor(binding: Binding<ListDomain>) {
    this.#binding = binding;
    this.#form = binding.form;
    this.#sheet = anySheet(binding.domain, binding.value as Value[]) as Sheet;
    this.#rows = this.#sheet.rows;
    const tag = this.#isTable ? "td" : "span";
    this.#holders = this.#rows.map((cells, r) => cells.map((_, c) => this.#holder(h(tag), r, c)));
  }

  get #isTable() {
    return Boolean(this.#sheet.down || this.#sheet.across?.names);
  }

  elements(): HTMLElement[] {
    const grid = this.#isTable
      ? h("div", { className: "grid matrix" }, this.#table())
      : h("div", { className: "grid" }, row(...this.#holders[0]));
    // After the focus has moved on, so that it can be put back in the new grid.
    grid.onchange = () => setTimeout(() => this.#sort());
    grids.set(grid, this);
    return [grid, row(...this.#tools()), this.#note];
  }

  update(value: Value): boolean {
    const [before, rows] = [this.#rows, sheetOf(this.#binding.domain, value)?.rows];
    if (
      rows?.length !== before.length ||
      rows.some((cells, r) => cells.length !== before[r].length)
    )
      return false;
    this.#rows = rows;
    this.#note.textContent = "";
    rows.forEach((cells, r) => {
      cells.forEach((cell, c) => {
        if (!Object.is(cell, before[r][c])) this.#holder(this.#holders[r][c], r, c);
      });
    });
    return true;
  }

  #holder(holder: HTMLElement, r: number, c: number): HTMLElement {
    const { down, columns } = this.#sheet;
    const { domain, heading } = columns[c];
    const across = heading?.label ?? heading?.name ?? `${down ? "column" : "item"} ${c + 1}`;
    const where = down ? `${down.names?.[r] ?? `row ${r + 1}`}, ${across}` : across;
    const cell = this.#form.control({
      form: this.#form,
      domain,
      value: this.#rows[r][c],
      label: `${this.#binding.label}, ${where}`,
      place: [...this.#binding.place, ...this.#sheet.place(r, c)],
      inCell: true,
      set: (value) => this.#setCell(r, c, value),
    });
    holder.replaceChildren(...cell);
    holder.onpaste = (event) => this.#paste(event, r, c);
    return holder;
  }

  #setCell(r: number, c: number, value: Value) {
    this.#rows = this.#rows.with(r, this.#rows[r].with(c, value));
    if (this.#binding.domain.symmetric && r !== c && this.#holders[c]?.[r]) {
      this.#rows = this.#rows.with(c, this.#rows[c].with(r, value));
      this.#holder(this.#holders[c][r], c, r);
    }
    this.#note.textContent = "";
    this.#binding.set(this.#sheet.value(this.#rows));
  }

  #table(): HTMLElement {
    const { down, columns } = this.#sheet;
    const removable =
      down && (down.length.source !== "fixed" || this.#rows.length > down.length.min);
    const lines = this.#holders.map((cells, r) => {
      const name = down?.names ? [h("th", { scope: "row" }, down.names[r] ?? "")] : [];
      return h(
        "tr",
        {},
        ...name,
        ...cells,
        ...(removable ? [h("td", {}, this.#remover(down, r))] : []),
      );
    });
    const headings = columns.map(({ heading }) =>
      h(
        "th",
        { scope: "col", title: heading?.help ?? "" },
        heading ? this.#form.heading(heading) : "",
      ),
    );
    const corner = down?.names ? [h("td")] : [];
    const head = columns[0]?.heading ? [h("thead", {}, h("tr", {}, ...corner, ...headings))] : [];
    return h("table", { ariaLabel: this.#binding.label }, ...head, h("tbody", {}, ...lines));
  }

  #remover({ length }: ListDomain, r: number): HTMLElement {
    const remove = button("×", () =>
      this.#form.editAxis(length.axis, (items) => items.toSpliced(r, 1)),
    );
    remove.title = `${this.#binding.label}: remove row ${r + 1}`;
    remove.setAttribute("aria-label", remove.title);
    remove.className = "remove";
    remove.disabled = this.#rows.length <= length.min;
    return remove;
  }

  #resize({ length }: ListDomain, count: number) {
    this.#form.editAxis(length.axis, (items, list) => grown(list, items, count, this.#form.inputs));
  }

  #tools(): HTMLElement[] {
    const { down, across, columns } = this.#sheet;
    const tools: HTMLElement[] = [];
    const offer = (list: ListDomain | undefined, noun: string, count: number, change: 1 | -1) => {
      if (!list || list.length.source === "fixed") return;
      const { min, max = Infinity } = list.length;
      const tool = button(`${change > 0 ? "+" : "−"} ${noun}`, () =>
        this.#resize(list, count + change),
      );
      tool.title = `${this.#binding.label}: ${change > 0 ? "add" : "remove"} ${noun}`;
      tool.disabled = change > 0 ? count >= max : count <= min;
      tools.push(tool);
    };
    offer(down, "row", this.#rows.length, 1);
    if (across?.length.axis !== down?.length.axis) {
      for (const change of [1, -1] as const)
        offer(across, down ? "column" : "item", columns.length, change);
    }
    const total = across?.sum?.total;
    if (total && across.item.kind === "number" && !down?.symmetric) {
      tools.push(button(`Scale to ${total}`, () => this.#scale(total)));
    }
    return tools;
  }

  #scale(total: number) {
    const scaled = (cells: Value[]) => {
      const factor = total / sum(cells);
      return Number.isFinite(factor)
        ? cells.map((x) => +((x as number) * factor).toPrecision(12))
        : cells;
    };
    this.#binding.set(this.#sheet.value(this.#rows.map(scaled)));
    this.#form.redraw();
  }

  // Lists that share its length move with it, so that what belonged together still does.
  #sort(items = this.#sheet.value(this.#rows)) {
    const list = this.#binding.domain;
    if (!items.every((item) => isValid(list.item, item, this.#form.inputs))) return;
    const order = sortedPositions(list, items);
    if (order.every((from, to) => from === to)) return;
    this.#form.editAxis(list.length.axis, (others, other) => {
      const follows = other === list || !other.orderings.some(({ sorted }) => sorted);
      return follows && others.length === order.length ? order.map((from) => others[from]) : others;
    });
  }

  #paste(event: ClipboardEvent, top: number, left: number) {
    const { down, across, columns } = this.#sheet;
    const copied = copiedCells(
      event.clipboardData?.getData("text/plain") ?? "",
      columns.slice(left),
    );
    if (!copied) return;
    event.preventDefault();
    const block = down ? copied : [copied.flat()];
    let height = Math.max(this.#rows.length, top + block.length);
    let width = Math.max(columns.length, ...block.map((cells) => left + cells.length));
    if (down && down.length.axis === across?.length.axis) height = width = Math.max(height, width);
    const mostRows = down ? (down.length.max ?? Infinity) : 1;
    const mostColumns = across ? (across.length.max ?? Infinity) : columns.length;
    if (height > mostRows || width > mostColumns) {
      const room =
        height > mostRows ? `${mostRows} rows` : `${mostColumns} ${down ? "columns" : "items"}`;
      this.#note.textContent = `Nothing was pasted: there is room for ${room}.`;
      return;
    }
    if (across) this.#resize(across, width);
    if (down) this.#resize(down, height);
    this.#fill(block, top, left);
  }

  #fill(block: string[][], top: number, left: number) {
    const { domain, place } = this.#binding;
    const sheet = anySheet(domain, this.#form.valueAt(place) as Value[]) as Sheet;
    const rows = sheet.rows.map((cells) => [...cells]);
    const pasted = block.flatMap((cells, r) =>
      cells.map((text, c) => ({ r: top + r, c: left + c, text })),
    );
    const parsed = (c: number, text: string) => cellValue(sheet.columns[c].domain, text);
    // Mirror images go in first, so that a matrix that is not symmetric is shown as it was copied.
    if (domain.symmetric) for (const { r, c, text } of pasted) rows[c][r] = parsed(c, text);
    for (const { r, c, text } of pasted) rows[r][c] = parsed(c, text);
    this.#binding.set(sheet.value(rows));
    this.#form.redraw();
    this.#sort(sheet.value(rows));
  }
}
