// Draws lines, bars and points as SVG.
import { type Child, h } from "../dom";
import { drawable, type Scale, scale, tickLabel } from "./scale";

export interface Series {
  name: string;
  x: number[];
  y: number[];
  // Drawn as a line, whatever the chart's kind.
  joined?: boolean;
}

export interface Chart {
  kind: "line" | "bar" | "scatter";
  series: Series[];
  xLabel: string;
  yLabel: string;
  log?: boolean;
  // Names along the horizontal axis of a bar chart.
  categories?: string[];
  // Each cell holds the index of a series. The first row is at the bottom.
  regions?: { cells: number[][]; extent: number[] };
  mark?: number[];
  // How many of the gaps the caller accounts for itself.
  explained?: number;
}

const COLOURS = 6;
// Series differ in dash or shape as well as in colour.
const DASHES = ["", "6 3", "2 3", "8 3 2 3"];
const SHAPES = [
  "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
  "m0-4l4 7h-8z",
  "m-3-3h6v6h-6z",
  "m0-4l4 4l-4 4l-4-4z",
];

function svg(tag: string, attributes: Record<string, string | number>, ...children: Child[]) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

const colour = (index: number) => `series-${index % COLOURS}`;
const label = (x: number, y: number, text: string, anchor = "middle") =>
  svg("text", { x, y, "text-anchor": anchor }, text);

function marks(chart: Chart, index: number, across: Scale, up: Scale, floor: number) {
  const { x, y, joined } = chart.series[index];
  const fits = (i: number) => drawable(x[i], false) && drawable(y[i], !!chart.log);
  const at = (i: number) => `${across.place(x[i]).toFixed(1)} ${up.place(y[i]).toFixed(1)}`;
  const path = (piece: (i: number) => string) =>
    y.map((_, i) => (fits(i) ? piece(i) : "")).join("");
  if (chart.kind === "bar" && !joined) {
    const width = Math.min(((across.place(1) - across.place(0)) * 0.8) / chart.series.length, 56);
    const shift = (index - chart.series.length / 2) * width;
    const base = chart.log ? floor : up.place(0);
    return svg("path", {
      class: colour(index),
      d: path((i) => `M${at(i)}m${shift} 0h${width}V${base}h${-width}z`),
    });
  }
  if (chart.kind === "scatter" && !joined) {
    return svg("path", {
      class: `${colour(index)} points`,
      d: path((i) => `M${at(i)}${SHAPES[index % SHAPES.length]}`),
    });
  }
  // A value that cannot be drawn breaks the line. A lone point still shows, as a dot.
  const d = path((i) => (fits(i - 1) ? `L${at(i)}` : `M${at(i)}h0`));
  return svg("path", {
    class: `${colour(index)} line`,
    d,
    "stroke-dasharray": DASHES[index % DASHES.length],
  });
}

function regions({ regions: painted, series }: Chart, across: Scale, up: Scale) {
  if (!painted) return [];
  const { cells, extent } = painted;
  const [left, right, bottom, top] = extent;
  const paths = series.map(() => "");
  cells.forEach((line, r) => {
    const [y0, y1] = [r, r + 1].map((n) => up.place(bottom + ((top - bottom) * n) / cells.length));
    line.forEach((group, c) => {
      const [x0, x1] = [c, c + 1].map((n) =>
        across.place(left + ((right - left) * n) / line.length),
      );
      paths[group] += `M${x0} ${y0}H${x1}V${y1}H${x0}z`;
    });
  });
  return paths.map((d, index) => svg("path", { class: `${colour(index)} region`, d }));
}

function legend({ series, kind, log, explained = 0 }: Chart) {
  const keys = series.map(({ name, joined }, index) => {
    const sample =
      kind === "line" || joined
        ? {
            class: `${colour(index)} line`,
            d: "M1 6h18",
            "stroke-dasharray": DASHES[index % DASHES.length],
          }
        : { class: colour(index), d: `M12 6${SHAPES[kind === "bar" ? 2 : index % SHAPES.length]}` };
    const swatch = svg(
      "svg",
      { width: 20, height: 12, "aria-hidden": "true" },
      svg("path", sample as Record<string, string>),
    );
    return h("span", {}, swatch, name);
  });
  const lost =
    series.flatMap(({ y }) => y).filter((value) => !drawable(value, !!log)).length - explained;
  const note = lost
    ? [
        h(
          "span",
          { className: "quiet" },
          `${lost} not drawn: no ${log ? "positive, " : ""}finite value`,
        ),
      ]
    : [];
  return h("div", { className: "legend" }, ...(series.length > 1 ? keys : []), ...note);
}

export function drawChart(chart: Chart, width: number): Element[] {
  const { series, kind, categories = [], mark = [], log = false } = chart;
  const height = Math.round(Math.min(Math.max(width * 0.55, 190), kind === "scatter" ? 320 : 240));
  const bottom = height - (chart.xLabel ? 38 : 22);
  const extent = chart.regions?.extent;
  const bars = kind === "bar";
  const ys = [
    ...series.flatMap(({ y }) => y),
    ...mark.slice(1),
    ...(bars ? [0] : []),
    ...(extent?.slice(2) ?? []),
  ];
  const up = scale(ys, bottom, chart.yLabel ? 24 : 8, log, !!extent || (log && !bars));
  const left = 10 + 7 * Math.max(2, ...up.ticks.map((tick) => tickLabel(tick).length));
  const xs = [...series.flatMap(({ x }) => x), ...mark.slice(0, 1), ...(extent?.slice(0, 2) ?? [])];
  const right = width - 14;
  const across = scale(
    bars ? [-0.5, categories.length - 0.5] : xs,
    left,
    right,
    false,
    kind !== "scatter" || !!extent,
  );
  const longest = Math.max(1, ...categories.slice(-200).map((name) => name.length));
  const every = Math.ceil((categories.length * (longest * 6.2 + 6)) / (right - left));
  // A few long names take turns on two lines; many are thinned out.
  const staggered = every > 1 && categories.length <= 8 && !chart.xLabel;
  const names = bars
    ? categories.flatMap((name, i) =>
        staggered || i % every === 0
          ? [label(across.place(i), bottom + 15 + (staggered ? (i % 2) * 13 : 0), name)]
          : [],
      )
    : across.ticks.map((tick) => label(across.place(tick), bottom + 15, tickLabel(tick)));
  const marked = mark.length === 2 && drawable(mark[0], false) && drawable(mark[1], log);
  const picture = svg(
    "svg",
    {
      viewBox: `0 0 ${width} ${height + (staggered ? 12 : 0)}`,
      role: "img",
      "aria-label": `${kind} plot of ${series.map(({ name }) => name).join(", ")}${chart.xLabel && ` against ${chart.xLabel}`}`,
    },
    ...regions(chart, across, up),
    svg("path", {
      class: "rules",
      d: up.ticks.map((tick) => `M${left} ${up.place(tick)}H${right}`).join(""),
    }),
    ...up.ticks.map((tick) => label(left - 6, up.place(tick) + 4, tickLabel(tick), "end")),
    ...names,
    label((left + right) / 2, height - 5, chart.xLabel),
    label(0, 12, chart.yLabel, "start"),
    ...series.map((_, index) => marks(chart, index, across, up, bottom)),
    marked
      ? svg("circle", { class: "mark", cx: across.place(mark[0]), cy: up.place(mark[1]), r: 6 })
      : "",
  );
  return [picture, legend(chart)];
}

// A box that shows a chart, and draws it again when its width changes.
export function chartHolder(): [HTMLElement, (chart?: Chart) => void] {
  const holder = h("div", { className: "chart" });
  let shown: Chart | undefined;
  let width = 0;
  const show = (chart?: Chart) => {
    shown = chart;
    holder.replaceChildren(...(chart && width ? drawChart(chart, width) : []));
  };
  new ResizeObserver(([{ contentRect }]) => {
    if (contentRect.width === width) return;
    width = contentRect.width;
    requestAnimationFrame(() => show(shown));
  }).observe(holder);
  return [holder, show];
}
