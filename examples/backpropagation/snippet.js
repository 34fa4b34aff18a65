import { dot, spaced } from "../lib/stats.js";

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

const loss = residual ** 2 / 2;

// For the figure: the loss along the first weight, and the line that its slope predicts.
const lossAt = (w) => (dot(v, [Math.tanh(w * x[0] + W[0][1] * x[1]), hidden[1]]) - y) ** 2 / 2;
const curve = spaced(-3, 3, 61).map((w) => ({ x: w, y: lossAt(w) }));
const tangent = [-0.6, 0.6].map((by) => ({ x: W[0][0] + by, y: loss + by * slopeW[0][0] }));

return { output, loss, slopeV, slopeW, curve, tangent };
