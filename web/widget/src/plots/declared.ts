// The plots that the author declared.
import { all, find, h } from "../dom";
import type { Value } from "../domain/domain";
import { show } from "../show";
import type { State } from "../state";
import { Chart } from "./chart";
import { dragging } from "./handles";
import { hitAt } from "./pointing";
import { sceneOf } from "./scene";

function picking(state: State, chart: Chart) {
  chart.notes.prepend(h("span", {}, "Click a point to choose it."));
  chart.holder.onclick = (event) => {
    const { drawing } = chart;
    const layers = drawing?.scene.layers.filter(({ mark }) => mark.pick);
    const hit = drawing && hitAt(drawing, ...chart.pointOf(event), layers);
    if (!hit) return;
    const { mark, columns } = hit.layer;
    const value = columns.id ? columns.id.at(hit.item.index) : hit.item.index;
    state.change({ [mark.pick as string]: value as Value });
  };
}

export function declaredPlots(state: State) {
  const { bundle } = state;
  for (const figure of all(state.root, "[data-figure]")) {
    const plot = bundle.plots[Number(figure.dataset.figure) - 1];
    const chart = new Chart(find(figure, ".chart"));
    const placings = plot.marks.flatMap((mark, at) =>
      mark.drag ? dragging(state, chart, at) : [],
    );
    chart.onDraw = () => {
      for (const place of placings) place();
    };
    if (plot.marks.some(({ pick }) => pick)) picking(state, chart);
    state.on("replace", () => chart.release());
    show(state, figure, ({ source, outcome }) => {
      const sources = { input: source.input, result: outcome.result, data: bundle.program.tables };
      // After an error, a point that can be dragged must stay, so that it can be dragged back.
      const isBlank = outcome.error && !placings.length;
      chart.show(isBlank ? undefined : sceneOf(plot, bundle, sources));
    });
  }
}
