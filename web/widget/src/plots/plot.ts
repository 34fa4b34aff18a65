// A plot as it is declared. format/plots.py has turned the short form into marks.

// A constant, a path, or a list of those.
export type Channel = number | string | (number | string)[];

export type ChannelName =
  | ("x" | "y" | "x2" | "y2" | "z" | "low" | "high")
  | ("group" | "text" | "where" | "id" | "extent" | "levels" | "bins");

export interface Mark extends Partial<Record<ChannelName, Channel>> {
  kind:
    | ("line" | "points" | "bars" | "band" | "histogram")
    | ("heatmap" | "contour" | "arrows" | "rule" | "text");
  label?: string;
  colour?: number | "ink" | "grey";
  names?: string[];
  shape?: "dot" | "small" | "large" | "ring" | "cross";
  arrow?: boolean;
  dashed?: boolean;
  fill?: boolean;
  sort?: boolean;
  stack?: boolean;
  density?: boolean;
  drag?: boolean | "x" | "y";
  pick?: string;
}

export interface Plot {
  marks: Mark[];
  title?: string;
  x_label?: string;
  y_label?: string;
  x_range?: Channel;
  y_range?: Channel;
  log_x?: boolean;
  log_y?: boolean;
  equal_axes?: boolean;
  categorical?: boolean;
}
