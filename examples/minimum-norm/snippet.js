import { dot } from "../lib/stats.js";

const [first, second] = input.X;

// Split the second row into a part along the first and a part across it. For rows that are
// nearly parallel, one pass leaves a trace of the first behind, so there are two.
const shareOfFirst = (row) => dot(first, row) / dot(first, first);
const lessFirst = (row) => row.map((value, j) => value - shareOfFirst(row) * first[j]);
const along = shareOfFirst(second);
const across = lessFirst(lessFirst(second));

// The first direction fits the first target. The second fits what is left of the other.
const a = input.y[0] / dot(first, first);
const b = (input.y[1] - along * input.y[0]) / dot(across, across);
const weights = first.map((value, j) => a * value + b * across[j]);

return { weights, norm: Math.hypot(...weights) };
