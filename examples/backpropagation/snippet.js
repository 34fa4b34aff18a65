import { dot } from "../lib/stats.js";

const { x, W, v, y } = input;

// Forwards.
const sums = W.map((row) => dot(row, x));
const hidden = sums.map(Math.tanh);
const output = dot(v, hidden);
const residual = output - y;

// Backwards. The slope of tanh is 1/cosh², which unlike 1 − tanh² never rounds to 0.
const slopeV = hidden.map((h) => residual * h);
const slopeSums = sums.map((sum, i) => (residual * v[i]) / Math.cosh(sum) ** 2);
const slopeW = slopeSums.map((slope) => x.map((xj) => slope * xj));

return { output, loss: residual ** 2 / 2, slopeV, slopeW };
