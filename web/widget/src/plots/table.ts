// A figure's values as tables, for readers who cannot see it or want the numbers.
import { h } from "../dom";
import { factsOf } from "./pointing";
import type { Scene } from "./scene";

const MOST_ROWS = 500;

export function tablesOf(scene: Scene): HTMLElement[] {
  return scene.layers.flatMap((layer) => {
    const items = layer.items.filter(({ facts }) => facts);
    if (!items.length) return [];
    const rows = items
      .slice(0, MOST_ROWS)
      .map((item) => [
        ...factsOf(scene, { layer, item }),
        ...(item.group === undefined ? [] : [["Group", item.group]]),
      ]);
    const cut = items.length > MOST_ROWS ? ` (the first ${MOST_ROWS} of ${items.length})` : "";
    const table = h(
      "table",
      {},
      h("caption", {}, (layer.mark.label ?? "") + cut),
      h("thead", {}, h("tr", {}, ...rows[0].map(([name]) => h("th", { scope: "col" }, name)))),
      h("tbody", {}, ...rows.map((row) => h("tr", {}, ...row.map(([, at]) => h("td", {}, at))))),
    );
    return [h("div", { className: "table", tabIndex: 0 }, table)];
  });
}
