// The plots that the author declared.
import { find, h } from "../dom";
import { caption, type Domain, withoutNull } from "../domain/domain";
import { entries, format, toNumber } from "../format";
import { show } from "../show";
import type { Evaluation, State } from "../state";
import type { Bundle, Plot } from "../types";
import { type Chart, chartHolder } from "./chart";

function choicesOf(declared?: Domain): unknown[] {
  const domain = declared && withoutNull(declared);
  if (domain?.kind === "list") return choicesOf(domain.item);
  return domain?.kind === "choice" ? domain.choices : [];
}

function chartOf(plot: Plot, bundle: Bundle, { source, outcome }: Evaluation): Chart {
  const values = new Map([...Object.entries(source.input), ...(entries(outcome.result) ?? [])]);
  const specs = [...bundle.results.fields, ...bundle.inputs.fields];
  const title = (name?: string) => specs.filter((spec) => spec.name === name).map(caption)[0] ?? "";
  const list = (name = ""): unknown[] => (values.has(name) ? [values.get(name)].flat() : []);
  const numbers = (name?: string) => list(name).map((value) => toNumber(value) ?? Number.NaN);
  const chart: Chart = {
    kind: plot.kind,
    series: [],
    xLabel: plot.x_label ?? title(plot.x),
    yLabel: plot.y_label ?? (plot.y.length > 1 ? "" : title(plot.y[0])),
    log: plot.log_y,
    mark: numbers(plot.mark),
  };
  const positions = (items: unknown[]) => items.map((_, index) => index);
  if (plot.kind === "bar" && plot.y.every((name) => !Array.isArray(values.get(name)))) {
    chart.categories = plot.y.map(title);
    chart.series = [
      {
        name: chart.categories.join(", "),
        x: positions(plot.y),
        y: plot.y.map((name) => numbers(name)[0]),
      },
    ];
    return chart;
  }
  for (const name of plot.y) {
    const y = numbers(name);
    const counted = positions(y).map((index) => index + 1);
    const x = plot.kind === "bar" ? positions(y) : plot.x ? numbers(plot.x) : counted;
    if (plot.kind === "bar")
      chart.categories ??= (plot.x ? list(plot.x) : counted).map((v) => format(v));
    chart.series.push({ name: title(name), x, y });
  }
  if (plot.group) {
    const groups = list(plot.group).map((group) => format(group));
    const cells = list(plot.regions).map((line) => [line].flat().map((group) => format(group)));
    // In a fixed order, so that a group keeps its colour from run to run.
    const declared = choicesOf(specs.find(({ name }) => name === plot.group)?.domain);
    const present = [...groups, ...cells.flat()].sort();
    const names = [...new Set([...declared.map((choice) => format(choice)), ...present])];
    const [{ x, y }] = chart.series;
    chart.series = names.map((name) => {
      const member = (_: number, index: number) => groups[index] === name;
      return { name, x: x.filter(member), y: y.filter(member) };
    });
    const extent = numbers(plot.extent);
    if (extent.length === 4 && extent.every(Number.isFinite)) {
      chart.regions = {
        extent,
        cells: cells.map((line) => line.map((name) => names.indexOf(name))),
      };
    }
  }
  if (plot.line) {
    const [x, y] = [plot.x ? numbers(plot.x) : chart.series[0].x, numbers(plot.line)];
    const order = positions(y).sort((a, b) => x[a] - x[b]);
    const [across, up] = [x, y].map((items) => order.map((index) => items[index]));
    chart.series.push({ name: title(plot.line), x: across, y: up, joined: true });
  }
  return chart;
}

export function declaredPlots(state: State) {
  for (const plot of state.bundle.plots) {
    const [holder, draw] = chartHolder();
    const title = plot.title ? h("figcaption", {}, plot.title) : "";
    const figure = h("figure", { className: plot.kind }, title, holder);
    find(state.root, ".plots").append(figure);
    show(state, figure, (evaluation) =>
      draw(entries(evaluation.outcome.result) && chartOf(plot, state.bundle, evaluation)),
    );
  }
}
