import { dot, mean } from "../lib/stats.js";

const centre = [mean(input.points.map(({ x }) => x)), mean(input.points.map(({ y }) => y))];
const centred = input.points.map(({ x, y }) => [x - centre[0], y - centre[1]]);
const covariance = (i, j) => mean(centred.map((point) => point[i] * point[j]));

// The first eigenvector of a symmetric 2 × 2 matrix, in whichever form does not cancel.
const half = (covariance(0, 0) - covariance(1, 1)) / 2;
const cross = covariance(0, 1);
const longer = Math.abs(half) + Math.hypot(half, cross);
const along = half >= 0 ? [longer, cross] : [cross, longer];
const first = along.map((part) => part / Math.hypot(...along));

const directions = [first, [-first[1], first[0]]];
const variances = directions.map((v) => mean(centred.map((point) => dot(point, v) ** 2)));
const fromCentre = (v, distance) => centre.map((middle, j) => middle + distance * v[j]);

return {
  explained: variances[0] / (variances[0] + variances[1]),
  variances,
  directions,
  centre,
  tips: directions.map((v, i) => fromCentre(v, 2 * Math.sqrt(variances[i]))),
  projections: centred.map((point) => fromCentre(first, dot(point, first))),
};
