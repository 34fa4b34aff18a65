import type { Mark } from "../plot";
import { arrows } from "./arrows";
import { band } from "./band";
import { bars } from "./bars";
import { contour } from "./contour";
import { heatmap } from "./heatmap";
import { histogram } from "./histogram";
import type { Kind } from "./kind";
import { line } from "./line";
import { points } from "./points";
import { rule } from "./rule";
import { text } from "./text";

export const KINDS: Record<Mark["kind"], Kind> = {
  line,
  points,
  bars,
  band,
  histogram,
  heatmap,
  contour,
  arrows,
  rule,
  text,
};
