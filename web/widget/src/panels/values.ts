// Shows one result in its cell: as text, folded away if it is a long list, or as a table.
import { button, find, h } from "../dom";
import type { Domain } from "../domain/domain";
import { heading } from "../headings";
import type { State } from "../state";
import { type Table, text, view } from "../view";

const MOST_UNFOLDED = 16;
// More would make a slider lag. The rest are a click away.
const FIRST_ROWS = 12;

export function showValue(
  state: State,
  cell: HTMLElement,
  domain: Domain | undefined,
  value: unknown,
) {
  const shown = view(domain, value, state.fullDigits);
  const count = Array.isArray(value) ? value.flat().length : 0;
  const hasHeadings = typeof shown !== "string" && shown.columns.length + shown.rowNames.length > 0;
  const content = () => (typeof shown === "string" ? [shown] : tableOf(state, cell, shown));
  cell.classList.toggle(
    "tabled",
    typeof shown !== "string" && (hasHeadings || count <= MOST_UNFOLDED),
  );
  cell.title = typeof shown === "string" && count <= MOST_UNFOLDED ? text(domain, value, true) : "";
  if (hasHeadings || count <= MOST_UNFOLDED) return replaceKeepingScroll(cell, content());
  // Kept from run to run, so that it stays open while the reader drags.
  if (cell.firstElementChild?.tagName !== "DETAILS") {
    cell.replaceChildren(h("details", {}, h("summary"), h("div", { tabIndex: 0 })));
  }
  const fold = cell.firstElementChild as HTMLDetailsElement;
  const [summary, body] = fold.children;
  const { length, 0: first } = value as unknown[];
  summary.textContent = `${length}${Array.isArray(first) ? ` × ${first.length}` : ""} values`;
  const fill = () => replaceKeepingScroll(body, fold.open ? content() : []);
  fold.ontoggle = fill;
  fill();
}

// A table keeps its box, and so its place. Reading that place would force a layout.
function replaceKeepingScroll(holder: Element, content: (HTMLElement | string)[]) {
  const [box, ...rest] = content;
  const kept = holder.querySelector(":scope > .table");
  if (typeof box === "string" && !holder.children.length && holder.textContent === box) return;
  if (!kept || typeof box !== "object") return holder.replaceChildren(...content);
  if (!kept.isEqualNode(box)) kept.replaceChildren(...box.children);
  kept.nextSibling?.remove();
  kept.after(...rest);
}

function tableOf(state: State, cell: HTMLElement, table: Table): HTMLElement[] {
  const { columns, rowNames, rows, words } = table;
  const whole = "whole" in cell.dataset || rows.length <= 2 * FIRST_ROWS;
  const alignment = (column: number) => (words[column] ? "words" : "");
  const lines = (whole ? rows : rows.slice(0, FIRST_ROWS)).map((cells, r) => {
    const name = rowNames[r] ? [h("th", { scope: "row" }, heading(state.root, rowNames[r]))] : [];
    return h(
      "tr",
      {},
      ...name,
      ...cells.map((each, c) => h("td", { className: alignment(c) }, each)),
    );
  });
  const titles = columns.map((column, c) =>
    h("th", { scope: "col", className: alignment(c) }, heading(state.root, column)),
  );
  const corner = rowNames.length ? [h("td")] : [];
  const head = titles.length ? [h("thead", {}, h("tr", {}, ...corner, ...titles))] : [];
  const box = h(
    "div",
    { className: "table", tabIndex: 0 },
    h("table", {}, ...head, h("tbody", {}, ...lines)),
  );
  if (whole) return [box];
  const more = button(`Show all ${rows.length.toLocaleString("en")} rows`, () => {
    cell.dataset.whole = "";
    replaceKeepingScroll(more.parentElement as Element, tableOf(state, cell, table));
    find(cell, ".table").focus();
  });
  return [box, more];
}
