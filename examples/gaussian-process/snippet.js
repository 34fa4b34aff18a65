import { dot, spaced, sum } from "../lib/stats.js";

const { points, length, noise } = input;
const kernelTo = (x) => points.map((point) => Math.exp(-((x - point.x) ** 2) / (2 * length ** 2)));

// The rows of the Cholesky factor L of K + σ²I. `solved` gives L⁻¹b for the rows so far.
const factor = [];
function solved(b) {
  const v = [];
  factor.forEach((row, i) => v.push((b[i] - dot(v, row)) / row[i]));
  return v;
}
for (const { x } of points) {
  const row = solved(kernelTo(x));
  factor.push([...row, Math.sqrt(1 + noise ** 2 - dot(row, row))]);
}

const whitened = solved(points.map(({ y }) => y));
const logRoot = sum(factor.map((row) => Math.log(row.at(-1))));

return {
  evidence: -dot(whitened, whitened) / 2 - logRoot - (points.length * Math.log(2 * Math.PI)) / 2,
  curve: spaced(0, 10, 81).map((x) => {
    const v = solved(kernelTo(x));
    const [mean, deviation] = [dot(v, whitened), Math.sqrt(1 - dot(v, v))];
    return { x, mean, low: mean - 2 * deviation, high: mean + 2 * deviation };
  }),
};
