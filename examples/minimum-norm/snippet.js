import { dot, spaced } from "../lib/stats.js";

const [first, second] = input.X;

// Split the second row into a part along the first and a part across it. For rows that are
// nearly parallel, one pass leaves a trace of the first behind, so there are two.
const share = (part, row) => dot(part, row) / dot(part, part);
const less = (part, row) => row.map((value, j) => value - share(part, row) * part[j]);
const along = share(first, second);
const across = less(first, less(first, second));

// The first direction fits the first target. The second fits what is left of the other.
const a = input.y[0] / dot(first, first);
const b = (input.y[1] - along * input.y[0]) / dot(across, across);
const weights = first.map((value, j) => a * value + b * across[j]);
const norm = Math.hypot(...weights);

// A move at right angles to both rows changes no prediction. The axis that is least along them
// gives such a direction most accurately.
const axes = first.map((_, i) => first.map((_, j) => Number(i === j)));
const [free] = axes
  .map((axis) => less(across, less(first, axis)))
  .sort((u, v) => dot(v, v) - dot(u, u));
const other = weights.map((value, j) => value + (input.shift * free[j]) / Math.hypot(...free));

const turns = spaced(0, 2 * Math.PI, 49);
const circle = turns.map((turn) => ({ x: norm * Math.cos(turn), y: norm * Math.sin(turn) }));

return { weights, norm, other, otherNorm: Math.hypot(...other), circle };
